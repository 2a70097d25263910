import type { FleetGap } from '../../../src-shared/basis';
import { uniqueBy } from '../../../src-shared/collections';
import type { EditPlace, NodeDiff } from '../../../src-shared/diff/change';
import type { OctocatalogEntry } from '../../../src-shared/diff/octocatalog';
import { FailureError } from '../../../src-shared/failure';
import { buildGraph, type Graph } from '../../../src-shared/graph/graph';
import { mergeGraphs } from '../../../src-shared/graph/merge';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import {
  ABSENT_NODE,
  compareNode,
  fileChanges,
  octocatalogEntries,
  readSavedCatalog,
  surveyEdits,
  useOfEdits,
  type ComparedNode,
  type Edit,
  type Side,
  type Sides,
  type SurveyedSide,
} from '../../analysis/diff';
import { holdsSecrets } from '../../analysis/secrets';
import { DIALECTS } from '../../compiler/settings';
import { isPreset } from '../../project';
import { filesBelow } from '../../source';
import { digestOf } from '../../storage/store';
import { discoveryOf } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import { graphOf } from '../graph/graph-of';
import type { TreeSpec } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import type { Plan, SidePlan } from './plan-types';
import { sidesOf } from './sides';

export { setUpComparison } from './set-up';

interface NodeJob {
  plan: Plan;
  node: string;
  salt?: string;
}

export interface NodeResult extends ComparedNode {
  /** Only where they were asked for. */
  entries?: OctocatalogEntry[];
}

/** What is known of a comparison before any node is compiled. */
export interface EditSurvey {
  edits: Edit[];
  gaps: FleetGap[];
  knownNodes: string[];
}

const CONFLICT_MARKERS = /^<{7} .*\n[^]*?^={7}\r?\n[^]*?^>{7} /m;

export async function listNodes({ from, to }: Plan, context: TaskContext): Promise<string[]> {
  const saved = [to, from].flatMap(({ catalog }) =>
    catalog ? [readSavedCatalog(catalog.name, catalog.text).node] : [],
  );
  // A stand-in on the new side alone is compared with every node, like one on the old side.
  const only = ((from.node ?? from.catalog) && to.node) ?? saved.find(Boolean);
  if (only !== undefined) return [only];
  if (saved.length > 0)
    throw new FailureError('usage', 'The saved catalog does not say which node it is for. Name the node.');
  const discoveries = await Promise.all([to, from].map(({ snapshot }) => discoveryOf(snapshot, context)));
  if (!discoveries.some(({ hasPuppetCode }) => hasPuppetCode)) {
    throw new FailureError(
      'no-puppet-code',
      `There is no Puppet code in ${to.snapshot.tree.root}, on either side.`,
    );
  }
  const nodes = new Set(
    discoveries.flatMap((discovery) => (discovery.hasPuppetCode ? discovery.nodeNames() : [])),
  );
  if (nodes.size === 0) throw new FailureError('usage', 'No node is known in this codebase. Name one.');
  return [...nodes].sort();
}

async function surveyed({ snapshot }: SidePlan, context: TaskContext): Promise<SurveyedSide> {
  const discovery = await discoveryOf(snapshot, context);
  const { layout, puppet } = discovery;
  const { tree, placements } = openTree(snapshot.tree, context);
  return {
    tree,
    layout,
    grammar: DIALECTS[puppet].grammar,
    unknownNodes: discovery.hasPuppetCode ? discovery.unknownNodesWithData() : new Map(),
    placements: placements.map(({ pin, state, stale }) => ({ pin, isAtHand: state !== 'missing' && !stale })),
  };
}

export async function survey({ from, to }: Plan, context: TaskContext): Promise<EditSurvey> {
  if (from.catalog ?? to.catalog) return { edits: [], gaps: [], knownNodes: [] };
  const discoveries = await Promise.all([to, from].map(({ snapshot }) => discoveryOf(snapshot, context)));
  const withCode = discoveries.filter(({ hasPuppetCode }) => hasPuppetCode);
  return {
    edits: surveyEdits({ from: await surveyed(from, context), to: await surveyed(to, context) }),
    gaps: uniqueBy(
      withCode.flatMap((discovery) => discovery.gaps()),
      ({ message }) => message,
    ),
    knownNodes: [...new Set(withCode.flatMap((discovery) => discovery.nodeNames()))],
  };
}

const diffOf = ({ plan, node, salt }: NodeJob, sides: Sides): NodeDiff =>
  compareNode(node, sides, { ignoring: plan.ignoring, showSensitive: plan.to.snapshot.showSensitive, salt });

/** A node that only one side knows has no origins to follow. It comes or goes with the edit that makes it known. */
async function withArrival(
  diff: NodeDiff,
  { plan, node }: NodeJob,
  sides: Sides,
  edits: Edit[],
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

export async function compareOneNode(
  job: NodeJob & { edits: Edit[]; asOctocatalog?: boolean },
  context: TaskContext,
): Promise<NodeResult> {
  const { plan, node, edits, asOctocatalog } = job;
  const { snapshot } = plan.to;
  const sides = await sidesOf(job, context);
  const diff = await withArrival(diffOf(job, sides), job, sides, edits, context);
  const compiled = [plan.from, plan.to].filter(({ catalog }) => !catalog);
  const discoveries = await Promise.all(compiled.map((side) => discoveryOf(side.snapshot, context)));
  const mayBeEmpty = discoveries.some((discovery) => discovery.hasPuppetCode && discovery.mayBeEmpty(node));
  const hasMadeUpFacts =
    sides.to.code !== undefined &&
    isPreset((await discoveryOf(snapshot, context)).target(plan.to.node ?? node).factsSource);
  return {
    diff,
    use: useOfEdits(edits, sides, { mayBeEmpty, hasMadeUpFacts }),
    ...(asOctocatalog && { entries: octocatalogEntries(sides, plan.ignoring, snapshot.showSensitive) }),
  };
}

export async function graph(job: NodeJob, context: TaskContext): Promise<Graph> {
  const sides = await sidesOf(job, context);
  const graphOn = ({ code, catalog, ...side }: Side): Graph =>
    code
      ? graphOf(code.analysis)
      : buildGraph({
          ...side,
          node: job.node,
          catalog: catalog ?? { resources: [], edges: [] },
          partial: false,
        });
  // Only the findings' references are used, and masked ones would match no resource.
  const { findings } = compareNode(job.node, sides, { ignoring: job.plan.ignoring, showSensitive: true });
  return mergeGraphs(graphOn(sides.from), graphOn(sides.to), findings);
}

/** Each covers every file that a compile could read in its tree, stored modules too. */
export function treeDigests(specs: Sides<TreeSpec>, context: TaskContext): string[] {
  return [specs.from, specs.to].map((spec) => {
    const { tree, placements, pinProblems } = openTree(spec, context);
    const files = filesBelow(tree, '').map((file) => [file, tree.contentId(file)]);
    return digestOf(
      JSON.stringify([
        spec.revision?.commit,
        files,
        placements.map(({ state, note }) => [state, note]),
        pinProblems,
      ]),
    );
  });
}

export function conflictedFiles(specs: Sides<TreeSpec>, context: TaskContext): string[] {
  const tree = treeOf(specs.to, context);
  return fileChanges({ from: treeOf(specs.from, context), to: tree })
    .map(({ file }) => file)
    .filter((file) => CONFLICT_MARKERS.test(tree.readText(file) ?? ''));
}

export function fileOnBothSides(
  { path, reveal, ...specs }: Sides<TreeSpec> & { path: string; reveal: boolean },
  context: TaskContext,
): Sides<string> & { guarded?: true } {
  const [from, to] = [treeOf(specs.from, context), treeOf(specs.to, context)];
  if (!reveal && holdsSecrets([from, to], path)) return { from: '', to: '', guarded: true };
  return { from: from.readText(path) ?? '', to: to.readText(path) ?? '' };
}
