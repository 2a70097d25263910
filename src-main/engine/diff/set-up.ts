/** Settles once, for both sides of a comparison, what Catwalk would otherwise guess for each. */
import type { Loan, MaskedEdit, SetUp, VersionChoice } from '../../../src-shared/diff/set-up';
import { FailureError } from '../../../src-shared/failure';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import { SIDE_NAMES, type SideName, type Sides } from '../../analysis/diff';
import { runGitSync, textOf } from '../../source/git';
import { discoveryOf } from '../compile/discovery-of';
import { LENDABLE, loansTo, treeOf } from '../compile/trees';
import { environmentConfIn, presetFor, sampleCode, type Agreed, type Discovery } from '../../project';
import { askTree, type TreeRecipe } from '../lasting/of-tree';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { maskedEdits } from './masked-edits';

/** A saved catalog is no snapshot. */
type Compiled<T> = Partial<Sides<T>>;

const OPPOSITE = { from: 'to', to: 'from' } as const;

function mapSides<T, Result>(
  sides: Compiled<T>,
  change: (value: T, side: SideName) => Result,
): Compiled<Result> {
  return Object.fromEntries(
    SIDE_NAMES.flatMap((side) => (sides[side] === undefined ? [] : [[side, change(sides[side], side)]])),
  );
}

export async function setUpComparison(
  given: Compiled<Snapshot>,
  context: TaskContext,
): Promise<{ snapshots: Compiled<Snapshot>; setUp: SetUp }> {
  const deployed = asDeployed(given);
  const snapshots = mapSides(deployed, (snapshot, side) =>
    withholding(snapshot, deployed[OPPOSITE[side]], context),
  );
  const found = {
    from: await usableDiscovery(snapshots.from, context),
    to: await usableDiscovery(snapshots.to, context),
  };
  // The old side is what runs today, and an edit must not choose the rules that it is judged by.
  const leader = found.from ?? found.to;
  const leading = found.from ? snapshots.from : snapshots.to;
  const agreed: Agreed | undefined = leader &&
    leading && {
      puppet: leader.briefDialect().version,
      preset: likeliestPresetOf(leader, leading, context),
      hasDirectoryEnvironments: [found.from, found.to].some(
        (each) => each && environmentConfIn(each.tree, each.layout).has('modulepath'),
      ),
    };
  const loans = mapSides(snapshots, ({ tree }, side) =>
    loansTo(tree, context).map((path): Loan => ({ side, path })),
  );
  const borrowed = Object.values(loans).flat();
  return {
    snapshots: mapSides(snapshots, (snapshot) => ({
      ...snapshot,
      settings: { ...snapshot.settings, agreed },
    })),
    setUp: {
      puppet: mapSides(found, (own, side) => versionOf(own, leader ?? own, snapshots[side])),
      borrowed,
      maskedEdits: [...untrackedSettings(borrowed, snapshots), ...maskedEdits(found, snapshots)],
      notes: disagreement(found),
    },
  };
}

/** Has another worker read the files meanwhile, as each must before its first node. */
export async function openSides(given: Compiled<Snapshot>, context: TaskContext): Promise<void> {
  for (const snapshot of Object.values(asDeployed(given))) if (snapshot) await discoveryOf(snapshot, context);
}

const LIKELIEST_PRESET: TreeRecipe<Pick<Discovery, 'layout' | 'puppet'>, string> = {
  name: 'preset',
  answer: (tree, { layout, puppet }) => presetFor(tree, layout, sampleCode(tree, layout), puppet),
};

const likeliestPresetOf = ({ layout, puppet }: Discovery, snapshot: Snapshot, context: TaskContext): string =>
  askTree(LIKELIEST_PRESET, { tree: treeOf(snapshot.tree, context), snapshot }, { layout, puppet }, context);

/** Revisions and saved catalogs have the server's line ends, which this disk may not. */
function asDeployed(sides: Compiled<Snapshot>): Compiled<Snapshot> {
  if (SIDE_NAMES.every((side) => sides[side]?.tree.revision === null)) return sides;
  return mapSides(sides, (snapshot) => ({ ...snapshot, tree: { ...snapshot.tree, asDeployed: true } }));
}

/** What the other side has in git is a difference between the two, and lending it would hide that. */
function withholding(snapshot: Snapshot, other: Snapshot | undefined, context: TaskContext): Snapshot {
  if (!snapshot.tree.revision || !other) return snapshot;
  const { tree } = other;
  const isInGit = (path: string): boolean =>
    tree.revision
      ? treeOf(tree, context).kind(path) !== undefined && !loansTo(tree, context).includes(path)
      : Boolean(textOf(runGitSync(tree.root, ['ls-files', '--', path])));
  const withheld = LENDABLE.filter((path) => loansTo(snapshot.tree, context).includes(path) && isInGit(path));
  return withheld.length === 0 ? snapshot : { ...snapshot, tree: { ...snapshot.tree, withheld } };
}

/** Facts and deployed modules are the world around the code. New settings are an edit, unless git is told otherwise. */
function untrackedSettings(loans: Loan[], snapshots: Compiled<Snapshot>): MaskedEdit[] {
  return loans.flatMap(({ side, path: file }): MaskedEdit[] => {
    const other = snapshots[OPPOSITE[side]]?.tree;
    if (file !== TEAM_SETTINGS_FILE || other?.revision !== null) return [];
    if (runGitSync(other.root, ['check-ignore', '--', file]).ok) return [];
    const reason =
      'It is not in git, so both sides use it. Add it to see what it changes, or have git ignore it.';
    return [{ file, kind: side === 'from' ? 'added' : 'removed', reason }];
  });
}

/** Bad settings or facts are reported when the side is compiled. */
async function usableDiscovery(
  snapshot: Snapshot | undefined,
  context: TaskContext,
): Promise<Discovery | undefined> {
  try {
    const discovery = snapshot && (await discoveryOf(snapshot, context));
    discovery?.briefDialect();
    return discovery?.hasPuppetCode ? discovery : undefined;
  } catch (error) {
    if (error instanceof FailureError) return undefined;
    throw error;
  }
}

function versionOf(
  { settings }: Discovery,
  leader: Discovery,
  snapshot: Snapshot | undefined,
): VersionChoice {
  if (settings.puppet === undefined) return detectedIn(leader);
  const isUsersOwn = snapshot?.settings.puppet !== undefined;
  const how = settings.madeUpRules?.puppet ? 'guessed' : 'set';
  return { version: settings.puppet, reason: isUsersOwn ? 'your choice' : `${how} in ${TEAM_SETTINGS_FILE}` };
}

function detectedIn(discovery: Discovery): VersionChoice {
  const { version, reasons } = discovery.briefDialect();
  const [{ file, line, message } = { message: '' }] = reasons;
  const place = [file, line].filter((part) => part !== undefined).join(' line ');
  return { version, reason: place ? `${message}; see ${place}` : message };
}

function disagreement({ from, to }: Compiled<Discovery>): string[] {
  if (!from || !to || to.settings.puppet !== undefined) return [];
  const { version, reason } = detectedIn(to);
  return version === from.briefDialect().version
    ? []
    : [
        `Alone, the new side would be taken for Puppet ${version} (${reason}). Choose that version if it is right.`,
      ];
}
