/** One node's comparison, with as few compiles as the stored results allow. */
import type { EditPlace, NodeDiff } from '../../../src-shared/diff/change';
import type { OctocatalogEntry } from '../../../src-shared/diff/octocatalog';
import type { Ignoring } from '../../../src-shared/diff/options';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import {
  ABSENT_NODE,
  bystanderOf,
  compareNode,
  octocatalogEntries,
  useFromAfar,
  useOfEdits,
  type Bystander,
  type ComparedNode,
  type Edit,
  type Sides,
} from '../../analysis/diff';
import { isPreset } from '../../project';
import { stillValid } from '../../source';
import { discoveryOf } from '../compile/discovery-of';
import { prepareTarget, type AboutNode, type PreparedNode } from '../compile/prepare';
import { lastingAnswer, type NodeCompile, type NodeRecipe, type Recipe } from '../lasting/lasting';
import type { TaskContext } from '../workers/task-context';
import type { Plan, SidePlan } from './plan-types';
import { isAbsence, sideFrom, sidesOf } from './sides';

export interface NodeResult extends ComparedNode {
  /** Only where they were asked for. */
  entries?: OctocatalogEntry[];
}

interface NodeJob {
  plan: Plan;
  node: string;
  edits: Edit[];
  salt?: string | undefined;
  asOctocatalog?: boolean | undefined;
}

interface Question extends Omit<NodeJob, 'plan'> {
  ignoring: Ignoring;
  showSensitive: boolean;
}

/** `about` has each side that is compiled and knows the node. */
function resultOf(sides: Sides, about: Partial<Sides<AboutNode>>, question: Question): NodeResult {
  const { node, edits, asOctocatalog, ignoring, showSensitive } = question;
  const traits = {
    mayBeEmpty: [about.from, about.to].some((each) => each?.mayBeEmpty),
    hasMadeUpFacts: about.to !== undefined && isPreset(about.to.factsSource),
  };
  return {
    diff: compareNode(node, sides, question),
    use: useOfEdits(edits, sides, traits),
    ...(asOctocatalog && { entries: octocatalogEntries(sides, ignoring, showSensitive) }),
  };
}

const BOTH_SIDES: Recipe<readonly [NodeCompile, NodeCompile], Question, NodeResult> = {
  name: 'comparison',
  answer: ([from, to], question) =>
    resultOf({ from: sideFrom(from), to: sideFrom(to) }, { from, to }, question),
};

/** It knows of no edit, and so serves every branch that leaves the node alone. */
const UNTOUCHED: NodeRecipe<{ diff: NodeDiff; bystander: Bystander }, Omit<Question, 'edits'>> = {
  name: 'untouched',
  answer([compile], question) {
    const side = sideFrom(compile);
    const traits = { mayBeEmpty: compile.mayBeEmpty, hasMadeUpFacts: isPreset(compile.factsSource) };
    return {
      diff: compareNode(question.node, { from: side, to: side }, question),
      bystander: bystanderOf(side, side.code, traits),
    };
  },
};

async function ifUntouched(
  { from, to }: Sides<PreparedNode>,
  { edits, asOctocatalog, ...question }: Question,
  context: TaskContext,
): Promise<NodeResult | undefined> {
  if (from.inputs !== to.inputs || JSON.stringify(from.about) !== JSON.stringify(to.about)) return undefined;
  const { answer, reads } = await lastingAnswer(UNTOUCHED, [from], question, context);
  const use = useFromAfar(edits, answer.bystander, reads.flat());
  if (!use || !reads.flat().every((each) => stillValid(each, to.opened.tree))) return undefined;
  return { diff: answer.diff, use, ...(asOctocatalog && { entries: [] }) };
}

export async function compareOneNode(job: NodeJob, context: TaskContext): Promise<NodeResult> {
  const { plan, ...asked } = job;
  const { showSensitive, fresh } = plan.to.snapshot;
  const question = { ...asked, ignoring: plan.ignoring, showSensitive };
  const prepared = async ({
    snapshot,
    node = job.node,
    catalog,
  }: SidePlan): Promise<PreparedNode | undefined> =>
    catalog
      ? undefined
      : prepareTarget({ ...snapshot, node }, context).catch((error: unknown) => {
          if (isAbsence(error)) return undefined;
          throw error;
        });
  const [from, to] = [await prepared(plan.from), await prepared(plan.to)];
  if (from && to) {
    const untouched =
      context.results && !fresh && !showSensitive && (await ifUntouched({ from, to }, question, context));
    return untouched || (await lastingAnswer(BOTH_SIDES, [from, to], question, context)).answer;
  }
  const sides = await sidesOf(job, context);
  const result = resultOf(sides, { from: from?.about, to: to?.about }, question);
  return { ...result, diff: await withArrival(result.diff, job, sides, context) };
}

/** A node that only one side knows has no origins to follow. It comes or goes with the edit that makes it known. */
async function withArrival(
  diff: NodeDiff,
  { plan, node, edits }: NodeJob,
  sides: Sides,
  context: TaskContext,
): Promise<NodeDiff> {
  if (sides.from !== ABSENT_NODE && sides.to !== ABSENT_NODE) return diff;
  const side = sides.from === ABSENT_NODE ? 'to' : 'from';
  const known = (await discoveryOf(plan[side].snapshot, context)).nodes().find(({ name }) => name === node);
  const { file = TEAM_SETTINGS_FILE, line } = known?.place ?? {};
  if (!edits.some((edit) => edit.file === file)) return diff;
  const causes: EditPlace[] = [{ file, line, ...(side === 'from' && { side }) }];
  return { ...diff, findings: diff.findings.map((finding) => ({ ...finding, causes })) };
}
