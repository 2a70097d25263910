/** How PostgreSQL reads, compares and writes JSON. Undefined stands for SQL's NULL, which is not JSON's null. */
import type { Json } from '../../../src-shared/catalog';
import { isExactNumber, writeJson } from '../../../src-shared/json';
import { isObject, type JsonObject } from '../../../src-shared/settings';

export type Step = string | number;

export const isNumber = (json: Json | undefined): boolean => typeof json === 'number' || isExactNumber(json);

export const numberOf = (json: Json): number => Number(isExactNumber(json) ? json.__number : json);

/** The shorter key first. */
const entriesOf = (object: JsonObject): [string, Json][] =>
  Object.entries(object).sort(([a], [b]) => Buffer.byteLength(a) - Buffer.byteLength(b) || (a < b ? -1 : 1));

/** With its keys in the order in which PostgreSQL gives them back. */
export function normalised(json: Json): Json {
  if (Array.isArray(json)) return json.map(normalised);
  return isObject(json)
    ? Object.fromEntries(entriesOf(json).map(([key, value]) => [key, normalised(value)]))
    : json;
}

/** A number is an index, and a string a key. */
export function valueAt(json: Json | undefined, path: readonly Step[]): Json | undefined {
  return path.reduce<Json | undefined>((inner, step) => {
    if (typeof step === 'number') return Array.isArray(inner) ? inner[step] : undefined;
    return isObject(inner) && Object.hasOwn(inner, step) ? inner[step] : undefined;
  }, json);
}

/** The same where digits are an index into an array, and a key in a hash. */
export const valueAtText = (json: Json | undefined, path: readonly Step[]): Json | undefined =>
  path.reduce<Json | undefined>(
    (inner, step) =>
      valueAt(inner, [Array.isArray(inner) && /^\d+$/.test(String(step)) ? Number(step) : step]),
    json,
  );

/** Each value inside a hash or an array, at any depth. */
export function* descendants(json: Json, path: readonly Step[] = []): Generator<[path: Step[], value: Json]> {
  for (const [step, value] of Array.isArray(json) ? json.entries() : isObject(json) ? entriesOf(json) : []) {
    yield [[...path, step], value];
    yield* descendants(value, [...path, step]);
  }
}

function written(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(written).join(', ')}]`;
  if (!isObject(json)) return writeJson(json);
  return `{${entriesOf(json)
    .map(([key, value]) => `${JSON.stringify(key)}: ${written(value)}`)
    .join(', ')}}`;
}

/** What `->>` gives. */
export const textOf = (json: Json | undefined): string | undefined =>
  json === undefined || json === null ? undefined : typeof json === 'string' ? json : written(json);

/** The bits of a double, changed so that they sort as it does, and then what rounding took from a large integer. */
function numberKey(json: Json): string {
  const number = numberOf(json) || 0;
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(number);
  const bits = bytes.readBigUInt64BE() ^ (number < 0 ? 2n ** 64n - 1n : 2n ** 63n);
  const isWhole = isExactNumber(json) && /^-?\d{1,20}$/.test(json.__number);
  const rest = isWhole ? BigInt(json.__number) - BigInt(number) : 0n;
  return bits.toString(16).padStart(16, '0') + String(50_000n + rest);
}

function innerKey(json: Json): string {
  const counted = (keys: string[]): string => String(keys.length).padStart(9, '0') + keys.join('');
  if (json === null) return '1';
  if (typeof json === 'string') return `2${json}\x01`;
  if (typeof json === 'boolean') return `4${Number(json)}`;
  if (Array.isArray(json)) return `5${counted(json.map(innerKey))}`;
  if (isObject(json)) return `6${counted(entriesOf(json).map((entry) => entry.map(innerKey).join('')))}`;
  return `3${numberKey(json)}`;
}

/** A text that is equal, less or greater just as the value is. An empty array comes before all else, as in PostgreSQL. */
export const sortKey = (json: Json): string =>
  Array.isArray(json) && json.length === 0 ? '0' : innerKey(json);

/** `@>`, below the top level: an array or a hash holds any part of itself, in any order. */
export function contains(json: Json | undefined, wanted: Json): boolean {
  if (isObject(wanted))
    return (
      isObject(json) && Object.entries(wanted).every(([key, item]) => contains(valueAt(json, [key]), item))
    );
  if (!Array.isArray(wanted)) return json !== undefined && sortKey(json) === sortKey(wanted);
  return Array.isArray(json) && wanted.every((item) => json.some((each) => contains(each, item)));
}
