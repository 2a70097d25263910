import type { EditedFile, NodeDiff } from '../../../src-shared/diff/finding';
import { FailureError } from '../../../src-shared/failure';
import { buildGraph, type Graph } from '../../../src-shared/graph/graph';
import { mergeGraphs } from '../../../src-shared/graph/merge';
import { compareNode } from '../../analysis/diff/compare-node';
import { octocatalogEntries, type OctocatalogEntry } from '../../analysis/diff/octocatalog';
import { readSavedCatalog } from '../../analysis/diff/saved-catalog';
import { ABSENT_NODE, compiledSide, type Side, type Sides } from '../../analysis/diff/side';
import { baseName } from '../../source/paths';
import { filesBelow } from '../../source/walk';
import { digestOf } from '../../storage/store';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import { graphOf } from '../graph/graph-of';
import type { TreeSpec } from '../snapshot';
import type { Plan, SidePlan } from './plan';

interface NodeJob {
  plan: Plan;
  node: string;
  salt?: string;
}

const CONFLICT_MARKERS = /^<{7} .*\n[^]*?^={7}\r?\n[^]*?^>{7} /m;

export async function listNodes({ from, to }: Plan): Promise<string[]> {
  const saved = [to, from].flatMap(({ catalog }) =>
    catalog ? [readSavedCatalog(catalog.name, catalog.text).node] : [],
  );
  const only = to.node ?? saved.find(Boolean);
  if (only !== undefined) return [only];
  if (saved.length > 0)
    throw new FailureError('usage', 'The saved catalog does not say which node it is for. Name the node.');
  const discoveries = await Promise.all([to, from].map(({ snapshot }) => discoveryOf(snapshot)));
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

async function sideOf({ snapshot, node: standIn, catalog }: SidePlan, compared: string): Promise<Side> {
  if (catalog) return readSavedCatalog(catalog.name, catalog.text).side;
  const node = standIn ?? compared;
  const { analysis } = await compileTarget({ ...snapshot, node });
  const tree = treeOf(snapshot.tree);
  const { factsSource } = (await discoveryOf(snapshot)).target(node);
  return compiledSide(analysis, tree, tree.kind(factsSource) === 'file' ? factsSource : undefined);
}

/** The second compile is skipped when everything that the first one read is the same on the other side. */
async function sidesOf({ plan, node }: NodeJob): Promise<Sides> {
  let isAbsentBefore = false;
  const orAbsent = (side: SidePlan) => (error: unknown) => {
    const isUnknown =
      error instanceof FailureError && ['unknown-node', 'no-puppet-code'].includes(error.code);
    // A node may be added or retired by the change, but one that neither side knows is a mistake.
    if (!isUnknown || isAbsentBefore || side.node !== undefined || plan.from.catalog || plan.to.catalog)
      throw error;
    isAbsentBefore = true;
    return ABSENT_NODE;
  };
  const from = await sideOf(plan.from, node).catch(orAbsent(plan.from));
  return { from, to: await sideOf(plan.to, node).catch(orAbsent(plan.to)) };
}

const diffOf = ({ plan, node, salt }: NodeJob, sides: Sides): NodeDiff =>
  compareNode(node, sides, { ignoring: plan.ignoring, showSensitive: plan.to.snapshot.showSensitive, salt });

export async function compare(job: NodeJob): Promise<NodeDiff> {
  return diffOf(job, await sidesOf(job));
}

export async function compareAsOctocatalog(
  job: NodeJob,
): Promise<{ diff: NodeDiff; entries: OctocatalogEntry[] }> {
  const sides = await sidesOf(job);
  const diff = diffOf(job, sides);
  return {
    diff,
    entries: octocatalogEntries(sides, diff, job.plan.ignoring, job.plan.to.snapshot.showSensitive),
  };
}

export async function graph(job: NodeJob): Promise<Graph> {
  const sides = await sidesOf(job);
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

export function editedFiles(specs: Sides<TreeSpec>): EditedFile[] {
  const [from, to] = [treeOf(specs.from), treeOf(specs.to)];
  const isSource = (folder: string): boolean => !/^(\.|node_modules$)/.test(baseName(folder));
  const files = new Set([from, to].flatMap((tree) => filesBelow(tree, '', isSource)));
  return [...files].sort().flatMap((file): EditedFile[] => {
    const [before, after] = [from.contentId(file), to.contentId(file)];
    return before === after
      ? []
      : [{ file, kind: before && after ? 'changed' : after ? 'added' : 'removed' }];
  });
}

/** Each covers every file that a compile could read in its tree, stored modules too. */
export function treeDigests(specs: Sides<TreeSpec>): string[] {
  return [specs.from, specs.to].map((spec) => {
    const { tree, placements, pinProblems } = openTree(spec);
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

export function conflictedFiles(specs: Sides<TreeSpec>): string[] {
  const tree = treeOf(specs.to);
  return editedFiles(specs)
    .map(({ file }) => file)
    .filter((file) => CONFLICT_MARKERS.test(tree.readText(file) ?? ''));
}

export function fileOnBothSides({ path, ...specs }: Sides<TreeSpec> & { path: string }): Sides<string> {
  return { from: treeOf(specs.from).readText(path) ?? '', to: treeOf(specs.to).readText(path) ?? '' };
}
