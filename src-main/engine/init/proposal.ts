/** The text of catwalk.yaml with what `init` found. */
import { isDeepStrictEqual } from 'node:util';
import type { InitFile } from '../../../src-shared/api/init';
import type { Json } from '../../../src-shared/catalog';
import {
  isObject,
  settingAt,
  TEAM_SETTINGS_FILE,
  withSetting,
  type MadeUp,
  type SettingPath,
  type TeamSettings,
} from '../../../src-shared/settings';
import { layered } from '../../project';
import { planned, savedTree, textOf } from '../settings/team-file';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

const EXPLANATION = `# Guesses by \`catwalk init\`. A node that uses one is incomplete.
# To confirm one, correct it and move it to the top-level setting of the same name.
`;

/** The guesses for one node, each by its path. */
function entriesOf(json: Json | undefined, at: SettingPath = []): [SettingPath, Json][] {
  const isTable =
    at.length === 0 || ['factOverrides', 'stubs', 'trusted', 'trusted,extensions'].includes(at.join());
  if (isObject(json) && isTable)
    return Object.entries(json).flatMap(([key, inner]) => entriesOf(inner, [...at, key]));
  return json === undefined ? [] : [[at, json]];
}

/** What all nodes have in common is said once, under `*`. */
function shortened(madeUp: MadeUp, nodes: readonly string[]): MadeUp {
  const [first = '', ...others] = nodes;
  const common = entriesOf(settingAt(madeUp, ['nodes', first])).filter(
    ([at, value]) =>
      others.length > 0 &&
      others.every((node) => isDeepStrictEqual(settingAt(madeUp, ['nodes', node, ...at]), value)),
  );
  const entries = Object.keys({ ...(common.length > 0 && { '*': {} }), ...madeUp.nodes }).flatMap((node) => {
    const own = entriesOf(settingAt(madeUp, ['nodes', node]));
    const isCommon = ([at]: [SettingPath, Json]): boolean =>
      nodes.includes(node) && common.some(([other]) => isDeepStrictEqual(at, other));
    return [...own.filter((entry) => !isCommon(entry)), ...(node === '*' ? common : [])].map(
      ([at, value]) => ({ at: ['nodes', node, ...at], value }),
    );
  });
  const tables = entries.reduce((settings: MadeUp, { at, value }) => withSetting(settings, at, value), {
    ...madeUp,
    nodes: {},
  });
  return Object.fromEntries(
    Object.entries(tables).filter(([, table]) => typeof table !== 'object' || Object.keys(table).length > 0),
  );
}

const countIn = ({
  nodes = {},
  stubs = {},
  stubFiles = {},
  absentModules = [],
  roles = [],
  ...single
}: MadeUp): number =>
  [
    ...Object.values(nodes).flatMap((node) => entriesOf(node as Json)),
    ...Object.keys(stubs),
    ...Object.values(stubFiles).flat(),
    ...absentModules,
    ...Object.keys(single),
    ...roles.flatMap(({ classes }) => classes),
  ].length;

/** `found` are no guesses, and go among the settings proper. Fails with `not-editable`. */
export async function planFile(
  input: Snapshot & { found: TeamSettings; madeUp: MadeUp | undefined; nodes: readonly string[] },
  context: TaskContext,
): Promise<InitFile> {
  const { NEW_FILE, rewritten } = await import('../../project/settings/sharing');
  const tree = savedTree(input, context);
  const before = textOf(tree, TEAM_SETTINGS_FILE);
  const madeUp = shortened(input.madeUp ?? {}, input.nodes);
  const guesses = countIn(madeUp);
  let isFirst = false;
  const edited = rewritten(before ?? NEW_FILE, (team) => {
    isFirst = team.madeUp === undefined;
    return { ...team, ...layered(input.found, team), ...(guesses > 0 && { madeUp }) };
  });
  const text = isFirst ? edited.replace(/^madeUp:/m, `\n${EXPLANATION}$&`) : edited;
  const { baseId } = planned(tree, TEAM_SETTINGS_FILE, text);
  return { text, baseId, isChanged: text !== (before ?? NEW_FILE), guesses };
}
