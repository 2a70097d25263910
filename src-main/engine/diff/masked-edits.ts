/** Edits that a server would act on, but that no compile of a comparison can see. */
import type { MaskedEdit } from '../../../src-shared/diff/set-up';
import { listOf } from '../../../src-shared/wording';
import { FileRoles, type Sides } from '../../analysis/diff';
import { environmentConfIn, serverFile, type Discovery } from '../../project';
import { submodulePins } from '../../source/git';
import { parseIni, childOf } from '../../source';
import type { Snapshot } from '../snapshot';

const kindOf = (before: unknown, after: unknown): MaskedEdit['kind'] =>
  !before ? 'added' : after ? 'changed' : 'removed';

export function maskedEdits(
  { from, to }: Partial<Sides<Discovery>>,
  snapshots: Partial<Sides<Snapshot>>,
): MaskedEdit[] {
  if (!from || !to || !snapshots.from || !snapshots.to) return [];
  return [
    ...overriddenEnvironmentConf({ from, to }),
    ...unappliedServerSettings({ from, to }),
    ...unfetchedSubmodules({ from, to }, { from: snapshots.from, to: snapshots.to }),
  ];
}

/** Catwalk's settings, and the ones in environment.conf that they replace. */
const REPLACED = [
  ['modulePath', 'modulepath'],
  ['manifest', 'manifest'],
] as const;

function overriddenEnvironmentConf({ from, to }: Sides<Discovery>): MaskedEdit[] {
  const [before, after] = [environmentConfIn(from.tree, from.layout), environmentConfIn(to.tree, to.layout)];
  const replaced = REPLACED.find(
    ([ours, puppets]) => to.settings[ours] !== undefined && before.get(puppets) !== after.get(puppets),
  );
  if (!replaced) return [];
  const file = childOf(to.layout.environmentRoot, 'environment.conf');
  const reason = `Its ${replaced[1]} differs, but Catwalk's setting ${replaced[0]} replaces it.`;
  return [{ file, kind: kindOf(from.tree.kind(file), to.tree.kind(file)), reason }];
}

/** The settings of puppet.conf that the layout follows. */
const APPLIED = new Set(
  'basemodulepath default_manifest fileserverconfig hiera_config manifest manifestdir modulepath trusted_node_data'.split(
    ' ',
  ),
);

function unappliedServerSettings({ from, to }: Sides<Discovery>): MaskedEdit[] {
  const settingsOf = ({ tree, layout }: Discovery) => {
    const file = serverFile(tree, layout.root, 'puppet.conf');
    return { file, sections: parseIni(file && tree.readText(file)) };
  };
  const [before, after] = [settingsOf(from), settingsOf(to)];
  const differing = [...before.sections, ...after.sections].flatMap(([section, settings]) =>
    [...settings.keys()].filter(
      (name) => before.sections.get(section)?.get(name) !== after.sections.get(section)?.get(name),
    ),
  );
  const unapplied = [...new Set(differing)].filter((name) => !APPLIED.has(name));
  const file = after.file ?? before.file;
  if (file === undefined || unapplied.length === 0) return [];
  const reason = `It changes ${listOf(unapplied)}, which Catwalk does not apply.`;
  return [{ file, kind: kindOf(before.file, after.file), reason }];
}

function unfetchedSubmodules({ from, to }: Sides<Discovery>, snapshots: Sides<Snapshot>): MaskedEdit[] {
  const pinsIn = ({ tree }: Snapshot) => submodulePins(tree.root, tree.revision?.commit);
  const [before, after] = [pinsIn(snapshots.from), pinsIn(snapshots.to)];
  const lacks = ({ tree, layout }: Discovery, path: string): boolean =>
    !tree.list(path)?.length &&
    new FileRoles(tree, layout).of(childOf(path, 'manifests/init.pp')).kind !== 'other';
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .filter((path) => (before.has(path) && lacks(from, path)) || (after.has(path) && lacks(to, path)))
    .map((file) => ({
      file,
      kind: kindOf(before.get(file), after.get(file)),
      reason: 'The commits of this submodule are not at hand on both sides. Run git submodule update --init.',
    }));
}
