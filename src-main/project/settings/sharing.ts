import { isDeepStrictEqual } from 'node:util';
import { FailureError } from '../../../src-shared/failure';
import {
  isObject,
  TEAM_SETTINGS_FILE,
  withSetting,
  type CodebaseSettings,
  type JsonObject,
  type SettingPath,
  type TeamSettings,
} from '../../../src-shared/settings';
import { teamSettingsSchema } from '../../../src-shared/settings-schema';
import { attempt } from '../../storage/disk-errors';
import { layered } from '.';
import { parseTeamSettings } from './team-settings';
import { editYaml } from './yaml-edit';

export const NEW_FILE = 'version: 1\n';
const SETS_OF_NAMES = ['silenced', 'absentModules', 'ownModules'] as const;

const read = (text: string): TeamSettings => parseTeamSettings(Buffer.from(text));

const asData = (settings: CodebaseSettings): JsonObject => JSON.parse(JSON.stringify(settings)) as JsonObject;

/** The text of catwalk.yaml with a user's settings added, and the names of those that it cannot hold. */
export function withShared(
  text: string | undefined,
  own: CodebaseSettings,
): { text: string; leftOut: string[] } {
  const leftOut: string[] = [];

  function shareable(table: JsonObject, at: SettingPath): JsonObject {
    const entries = Object.entries(table).flatMap(([key, value]) => {
      const path = [...at, key];
      if (teamSettingsSchema.safeParse(withSetting({}, path, value)).success) return [[key, value]];
      if (isObject(value)) {
        const rest = shareable(value, path);
        return Object.keys(rest).length > 0 ? [[key, rest]] : [];
      }
      if (!isDeepStrictEqual(value, [])) leftOut.push(path.join('.'));
      return [];
    });
    return Object.fromEntries(entries) as JsonObject;
  }

  const shared: TeamSettings = shareable(asData(own), []);
  const changed = rewritten(text ?? NEW_FILE, (team) => {
    const merged = layered(team, shared);
    for (const name of SETS_OF_NAMES)
      if (team[name] && shared[name]) merged[name] = [...new Set([...team[name], ...shared[name]])];
    return merged;
  });
  return { text: changed, leftOut };
}

export const withoutShared = (text: string, path: SettingPath): string =>
  rewritten(text, (team) => withSetting(team, path, undefined));

/** The new text is read back, since the library that writes it is not the reader that gives it its meaning. */
export function rewritten(text: string, change: (team: TeamSettings) => TeamSettings): string {
  const team = read(text);
  const wanted = asData(change(team));
  const edited = attempt(() => editYaml(text, asData(team), wanted));
  const result = edited === undefined ? undefined : attempt(() => asData(read(edited)));
  if (edited !== undefined && isDeepStrictEqual(result, wanted)) return edited;
  throw new FailureError(
    'not-editable',
    `Catwalk cannot make this change to ${TEAM_SETTINGS_FILE} without altering something else in it. Edit the file yourself.`,
  );
}
