/** Settles once, for both sides of a comparison, what Catwalk would otherwise guess for each. */
import type { Loan, SetUp, VersionChoice } from '../../../src-shared/diff/set-up';
import { FailureError } from '../../../src-shared/failure';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import { SIDE_NAMES, type SideName, type Sides } from '../../analysis/diff/side';
import { runGitSync, textOf } from '../../source/git/run-git';
import { discoveryOf } from '../compile/discovery-of';
import { LENDABLE, loansTo, treeOf } from '../compile/trees';
import type { Discovery } from '../discovery';
import { statesModulePath } from '../discovery/layout';
import type { Agreed, Snapshot } from '../snapshot';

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
): Promise<{ snapshots: Compiled<Snapshot>; setUp: SetUp }> {
  const snapshots = mapSides(given, (snapshot, side) => withholding(snapshot, given[OPPOSITE[side]]));
  const found = { from: await usableDiscovery(snapshots.from), to: await usableDiscovery(snapshots.to) };
  // The old side is what runs today, and an edit must not choose the rules that it is judged by.
  const leader = found.from ?? found.to;
  const agreed: Agreed | undefined = leader && {
    puppet: leader.detectedDialect().version,
    preset: leader.likeliestPreset(),
    hasDirectoryEnvironments: [found.from, found.to].some(
      (each) => each && statesModulePath(each.tree, each.layout),
    ),
  };
  return {
    snapshots: mapSides(snapshots, (snapshot) => ({ ...snapshot, settings: { ...snapshot.settings, agreed } })),
    setUp: {
      puppet: mapSides(found, (own, side) => versionOf(own, leader ?? own, snapshots[side])),
      borrowed: SIDE_NAMES.flatMap((side) => loansOf(side, snapshots)),
      notes: disagreement(found),
    },
  };
}

/** What the other side has in git is a difference between the two, and lending it would hide that. */
function withholding(snapshot: Snapshot, other: Snapshot | undefined): Snapshot {
  if (!snapshot.tree.revision || !other) return snapshot;
  const { tree } = other;
  const isInGit = (path: string): boolean =>
    tree.revision
      ? treeOf(tree).kind(path) !== undefined && !loansTo(tree).includes(path)
      : Boolean(textOf(runGitSync(tree.root, ['ls-files', '--', path])));
  const withheld = LENDABLE.filter((path) => loansTo(snapshot.tree).includes(path) && isInGit(path));
  return withheld.length === 0 ? snapshot : { ...snapshot, tree: { ...snapshot.tree, withheld } };
}

function loansOf(side: SideName, snapshots: Compiled<Snapshot>): Loan[] {
  const [own, other] = [snapshots[side]?.tree, snapshots[OPPOSITE[side]]?.tree];
  // Facts and deployed modules are the world around the code. New settings are an edit, unless git is told otherwise.
  const isAdded = (path: string): boolean =>
    path === TEAM_SETTINGS_FILE &&
    other?.revision === null &&
    textOf(runGitSync(other.root, ['check-ignore', '--', path])) === undefined;
  return (own ? loansTo(own) : []).map((path) => ({ side, path, ...(isAdded(path) && { masksEdit: true }) }));
}

/** Bad settings or facts are reported when the side is compiled. */
async function usableDiscovery(snapshot: Snapshot | undefined): Promise<Discovery | undefined> {
  try {
    const discovery = snapshot && (await discoveryOf(snapshot));
    discovery?.detectedDialect();
    return discovery?.hasPuppetCode ? discovery : undefined;
  } catch (error) {
    if (error instanceof FailureError) return undefined;
    throw error;
  }
}

function versionOf({ settings }: Discovery, leader: Discovery, snapshot: Snapshot | undefined): VersionChoice {
  if (settings.puppet === undefined) return detectedIn(leader);
  const isUsersOwn = snapshot?.settings.puppet !== undefined;
  return { version: settings.puppet, reason: isUsersOwn ? 'your choice' : `set in ${TEAM_SETTINGS_FILE}` };
}

function detectedIn(discovery: Discovery): VersionChoice {
  const { version, reasons } = discovery.detectedDialect();
  const [{ file, line, message } = { message: '' }] = reasons;
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return { version, reason: place ? `${place}: ${message}` : message };
}

function disagreement({ from, to }: Compiled<Discovery>): string[] {
  if (!from || !to || to.settings.puppet !== undefined) return [];
  const { version, reason } = detectedIn(to);
  return version === from.detectedDialect().version
    ? []
    : [`Alone, the new side would be taken for Puppet ${version} (${reason}). Choose that version if it is right.`];
}
