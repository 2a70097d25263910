import { Scalar, stringify } from 'yaml';
import type { Json } from '../../../src-shared/catalog';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import { isExactNumber } from '../../../src-shared/json';
import { FailureError } from '../../../src-shared/failure';
import {
  isObject,
  TEAM_SETTINGS_FILE,
  type CodebaseSettings,
  type TeamSettings,
} from '../../../src-shared/settings';
import { teamSettingsSchema } from '../../../src-shared/settings-schema';
import { parseYaml, plainScalar } from '../../hiera';
import { lineOf, SourceFile } from '../../language';
import { savedText } from '../../source';
import { isArray, isHash, type Value } from '../../values';
import { parseSaved } from '../facts/parse-saved';

const PERSONAL = ['allowRead', 'eyamlKeys', 'identify'];

export function parseTeamSettings(bytes: Uint8Array): TeamSettings {
  const text = savedText(bytes);
  const result = teamSettingsSchema.safeParse(
    withoutEmptyKeys(parseSaved(TEAM_SETTINGS_FILE, text, 'bad-settings') ?? {}),
  );
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const stray = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const path = [...(issue?.path ?? []).map(String), ...stray];
  const problem = stray.length === 0 ? `${issue?.message}.` : strayProblem(path);
  throw new FailureError(
    'bad-settings',
    `${TEAM_SETTINGS_FILE}, line ${lineAt(text, path)}: ${path.join('.') || 'the file'}: ${problem}`,
  );
}

function strayProblem([key = '', ...deeper]: string[]): string {
  if (PERSONAL.includes(key)) return 'only a user can set this, not a file in the codebase.';
  const near = deeper.length === 0 ? closestName(key, Object.keys(teamSettingsSchema.shape)) : undefined;
  return `there is no such setting.${didYouMean(near)}`;
}

/** People leave a key empty when they take its entries out. */
const withoutEmptyKeys = (data: Json): Json =>
  isObject(data) ? Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null)) : data;

function lineAt(text: string, path: string[]): number {
  const document = parseYaml(new SourceFile(TEAM_SETTINGS_FILE, text));
  let value: Value | undefined = document.value;
  let line = 1;
  for (const key of path) {
    const span = isHash(value) ? document.keySpan(value, key) : undefined;
    if (span) line = lineOf(span);
    value = isHash(value) ? value.get(key) : isArray(value) ? value[Number(key)] : undefined;
  }
  return line;
}

/** Quotes each string that would be read back as something else, and keeps a Float such as 1.0 a Float. */
function exactly(_key: unknown, value: unknown): unknown {
  const json = value as Json;
  if (isExactNumber(json)) {
    return /^-?\d+$/.test(json.__number)
      ? BigInt(json.__number)
      : Object.assign(new Scalar(Number(json.__number)), { minFractionDigits: 1 });
  }
  const isAmbiguous = typeof value === 'string' && plainScalar(value) !== value;
  return isAmbiguous ? Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE }) : value;
}

/** The text of a catwalk.yaml with all that can be shared, and the names of the settings that cannot. */
export function formatTeamSettings(settings: CodebaseSettings): { text: string; leftOut: string[] } {
  const entries = Object.entries(settings).filter(([key, value]) => value !== undefined && key !== 'version');
  const shared = entries.filter(([key, value]) => teamSettingsSchema.safeParse({ [key]: value }).success);
  const text = stringify({ version: 1, ...Object.fromEntries(shared) }, exactly, {
    version: '1.1',
    aliasDuplicateObjects: false,
  });
  return { text, leftOut: entries.filter((entry) => !shared.includes(entry)).map(([key]) => key) };
}
