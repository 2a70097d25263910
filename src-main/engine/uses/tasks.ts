import type { Proposal } from '../../../src-shared/api/edits';
import type { NodeStatus } from '../../../src-shared/basis';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Place } from '../../../src-shared/diagnostic';
import type { Thing, ThingKind } from '../../../src-shared/questions/uses';
import { nodeStatusOf } from '../../analysis';
import { Workspace } from '../../analysis/editor';
import {
  deletionOf,
  entriesOf,
  notDeletable,
  thingsNamed,
  UseFinder,
  type NodeUses,
} from '../../analysis/questions';
import { lineOf } from '../../language';
import { allClasses } from '../../project';
import { pathWithin } from '../../source';
import { discoveryWithCode } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export interface Named {
  name: string;
  kind?: ThingKind | undefined;
}

export const workspaceOf = async (snapshot: Snapshot, context: TaskContext): Promise<Workspace> =>
  new Workspace(treeOf(snapshot.tree, context), (await discoveryWithCode(snapshot, context)).compileSettings);

/** Templates and files are told apart only in the wording. */
function thingsOf(workspace: Workspace, { name, kind }: Named): Thing[] {
  const family = (each: ThingKind): ThingKind => (each === 'template' ? 'file' : each);
  return thingsNamed(workspace, name).filter(
    (thing) => kind === undefined || family(thing.kind) === family(kind),
  );
}

/** All that the name may stand for. `entries` are where data sets the key among them. */
export async function candidates(
  input: Snapshot & Named,
  context: TaskContext,
): Promise<{ things: Thing[]; entries: Place[] }> {
  const workspace = await workspaceOf(input, context);
  const things = thingsOf(workspace, input);
  const entries = things.flatMap(({ kind, name }) => (kind === 'key' ? entriesOf(workspace, name) : []));
  return {
    things,
    entries: entries.flatMap(({ span }) => (span ? { file: span.source.path, line: lineOf(span) } : [])),
  };
}

/** A sentence that names the class which may have been meant, or nothing. */
export async function suggestion(input: Snapshot & { name: string }, context: TaskContext): Promise<string> {
  const { tree, layout } = await discoveryWithCode(input, context);
  return didYouMean(closestName(input.name, allClasses(tree, layout)));
}

const USES: NodeRecipe<{ status: NodeStatus; uses: NodeUses[] }, Thing[]> = {
  name: 'uses',
  answer([{ analysis, tree, mayBeEmpty }], things) {
    const finder = new UseFinder(analysis, tree);
    return { status: nodeStatusOf(analysis, mayBeEmpty), uses: things.map((thing) => finder.usesOf(thing)) };
  },
};

/** One answer for each thing, in their order. */
export const nodeUses = (
  { things, ...target }: Target & { things: Thing[] },
  context: TaskContext,
): Promise<{ status: NodeStatus; uses: NodeUses[] }> => askNode(USES, target, things, context);

export async function deletion(input: Snapshot & Named, context: TaskContext): Promise<Proposal> {
  const workspace = await workspaceOf(input, context);
  const [thing] = thingsOf(workspace, input);
  if (!thing) throw notDeletable(`There is no such ${input.kind}.`);
  const proposal = deletionOf(workspace, thing);
  const files = 'files' in proposal ? Object.keys(proposal.files) : proposal.edits.map(({ file }) => file);
  // Such a module is mounted over any edit, which would then seem to change nothing.
  const pinned = openTree(input.tree, context).placements.find(
    ({ pin, files: mounted }) => mounted && files.some((file) => pathWithin(pin.path, file) !== undefined),
  );
  if (!pinned) return proposal;
  throw notDeletable(
    `That was not tried: it is in the pinned module ${pinned.pin.name}, whose files are not in this codebase.`,
  );
}
