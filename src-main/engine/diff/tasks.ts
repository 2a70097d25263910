import type { FleetGap } from '../../../src-shared/basis';
import { uniqueBy } from '../../../src-shared/collections';
import type { Drift } from '../../../src-shared/diff/set-up';
import { FailureError } from '../../../src-shared/failure';
import { buildGraph, type Graph } from '../../../src-shared/graph/graph';
import { mergeGraphs } from '../../../src-shared/graph/merge';
import {
  compareNode,
  fileChanges,
  readSavedCatalog,
  surveyEdits,
  type Edit,
  type Side,
  type Sides,
  type SurveyedSide,
} from '../../analysis/diff';
import { holdsSecrets } from '../../analysis/secrets';
import { DIALECTS } from '../../compiler/settings';
import { discoveryOf } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import { graphOf } from '../graph/graph-of';
import type { TreeSpec } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { isSavedFleet, type Plan, type SidePlan } from './plan-types';
import { matchNodes } from './saved-fleet';
import { sidesOf } from './sides';

export { compareOneNode } from './one-node';
export { openSides, setUpComparison } from './set-up';

/** What is known of a comparison before any node is compiled. */
export interface EditSurvey {
  edits: Edit[];
  gaps: FleetGap[];
  knownNodes: string[];
}

const CONFLICT_MARKERS = /^<{7} .*\n[^]*?^={7}\r?\n[^]*?^>{7} /m;

/** A comparison of some named nodes claims nothing about the others. */
export async function driftOf(
  { named, ...sides }: Pick<Plan, 'from' | 'to'> & { named: string[] },
  context: TaskContext,
): Promise<Drift> {
  const { drift } = await matchNodes(sides, context);
  return named.length === 0
    ? drift
    : {
        ...drift,
        onlySaved: [],
        onlyInCode: [],
        withoutCatalog: [],
        withoutFacts: drift.withoutFacts.filter((name) => named.includes(name)),
        inOtherEnvironments: [],
      };
}

export async function listNodes({ from, to }: Plan, context: TaskContext): Promise<string[]> {
  if ([from, to].some(isSavedFleet)) return (await matchNodes({ from, to }, context)).compared;
  const saved = [to, from].flatMap(({ catalog }) =>
    catalog && 'text' in catalog ? [readSavedCatalog(catalog.name, catalog.text).node] : [],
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

export async function graph(job: { plan: Plan; node: string }, context: TaskContext): Promise<Graph> {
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
