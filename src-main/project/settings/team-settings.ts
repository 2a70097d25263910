import type { Json } from '../../../src-shared/catalog';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import { FailureError } from '../../../src-shared/failure';
import { isObject, TEAM_SETTINGS_FILE, type TeamSettings } from '../../../src-shared/settings';
import { teamSettingsSchema } from '../../../src-shared/settings-schema';
import { parseYaml } from '../../hiera';
import { lineOf, SourceFile } from '../../language';
import { savedText } from '../../source';
import { isArray, isHash, type Value } from '../../values';
import { byName } from '../facts/key-order';
import { parseSaved } from '../facts/parse-saved';

const PERSONAL = ['allowRead', 'eyamlKeys', 'identify', 'nearestModules'];

export function parseTeamSettings(bytes: Uint8Array): TeamSettings {
  const text = savedText(bytes);
  const result = teamSettingsSchema.safeParse(
    withoutEmptyKeys(
      withSectionsByName(withSensitives(parseSaved(TEAM_SETTINGS_FILE, text, 'bad-settings') ?? {})),
    ),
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

/** A stub may be `{ __ptype: Sensitive, __pvalue: VALUE }`, which the reader has escaped as it would any hash with such keys. */
function withSensitives(data: Json): Json {
  if (Array.isArray(data)) return data.map(withSensitives);
  if (!isObject(data)) return data;
  const [tag, type, field, value = null] =
    data.__ptype === 'Hash' && Array.isArray(data.__pvalue) ? data.__pvalue : [];
  if (tag === '__ptype' && type === 'Sensitive' && field === '__pvalue')
    return { __ptype: type, __pvalue: withSensitives(value) };
  return Object.fromEntries(Object.entries(data).map(([key, inner]) => [key, withSensitives(inner)]));
}

/** Only values keep the order of their keys. A node may be named by digits alone. */
const withSectionsByName = (data: Json): Json =>
  isObject(data)
    ? Object.fromEntries(Object.entries(data).map(([key, section]) => [key, byName(section)]))
    : data;

/** People leave a key empty when they take its entries out. */
const withoutEmptyKeys = (data: Json): Json =>
  isObject(data)
    ? Object.fromEntries(
        Object.entries(data)
          .filter(([, value]) => value !== null)
          .map(([key, value]) => [key, key === 'madeUp' ? withoutEmptyKeys(value) : value]),
      )
    : data;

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
