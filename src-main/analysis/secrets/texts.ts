/** The texts in a value, and what can be told from a text's shape. */
import { isReference } from '../../compiler/model';
import { INTERPOLATION } from '../../hiera';
import {
  asObject,
  initHashOf,
  interpolate,
  isArray,
  isHash,
  isRich,
  quote,
  rubyInspect,
  Sensitive,
  type Value,
} from '../../values';

export const NONE: readonly string[] = [];

/** The texts of all the items, each once. */
export function gathered<Item>(
  items: readonly Item[],
  textsOf: (item: Item) => readonly string[],
): readonly string[] {
  let first = NONE;
  let all: Set<string> | undefined;
  for (let index = 0; index < items.length; index++) {
    const list = textsOf(items[index] as Item);
    if (list.length === 0 || list === first) continue;
    if (first === NONE) first = list;
    else for (const text of list) (all ??= new Set(first)).add(text);
  }
  return all ? [...all] : first;
}

const itself = (list: readonly string[]): readonly string[] => list;

export const distinct = (lists: readonly (readonly string[])[]): readonly string[] => gathered(lists, itself);

/** `distinct` for two, of which one is nearly always empty. */
export const union = (one: readonly string[], other: readonly string[]): readonly string[] =>
  other.length === 0 ? one : one.length === 0 ? other : distinct([one, other]);

/** Undefined for a value that has no parts. */
function partsOf(value: Value): readonly Value[] | undefined {
  if (isArray(value)) return value;
  if (isHash(value)) return [...value.keys(), ...value.values()];
  if (!isRich(value)) return undefined;
  if (value.kind === 'sensitive') return [value.value];
  if (value.kind === 'deferred') return [value.name, ...(value.givenArgs ?? [])];
  return value.kind === 'object' ? [initHashOf(asObject(value))] : undefined;
}

const isScalar = (value: Value): boolean => typeof value !== 'object' || value === null || isReference(value);

/** A list this short is looked into faster than it is remembered. */
const FEW = 16;

/** Gathers from all parts of a value. A large or nested one is looked into once, however many values hold it. */
export function gatherer(
  own: (value: Value) => readonly string[] | undefined,
): (value: Value) => readonly string[] {
  const known = new WeakMap<object, readonly string[]>();
  return function gather(value): readonly string[] {
    if (typeof value !== 'object' || value === null || isReference(value)) return own(value) ?? NONE;
    if (isArray(value) && value.length <= FEW && value.every(isScalar)) return gathered(value, gather);
    let found = known.get(value);
    if (found) return found;
    // In Puppet 3 an array can come to hold itself.
    known.set(value, NONE);
    known.set(value, (found = own(value) ?? gathered(partsOf(value) ?? [], gather)));
    return found;
  };
}

/** Undefined for a value with parts. Undef and the Booleans say too little to hide. */
export function ownText(value: Value): string | undefined {
  if (typeof value === 'string') return value;
  if (value === null || typeof value === 'boolean') return '';
  const hasParts =
    isArray(value) ||
    isHash(value) ||
    (isRich(value) && ['sensitive', 'deferred', 'object'].includes(value.kind));
  return hasParts ? undefined : interpolate(value);
}

export const textsIn = gatherer((value) => {
  const text = ownText(value);
  return text === undefined ? undefined : text === '' ? NONE : [text];
});

export const trimmed = (texts: readonly string[]): string[] =>
  texts.map((text) => text.trim()).filter(Boolean);

/** The keys of a secret hash are mostly names such as `password`. */
export const secretTextsIn: (value: Value) => readonly string[] = gatherer((value) => {
  if (isHash(value))
    return distinct([
      textsIn([...value.keys()]).filter(looksRandom),
      ...[...value.values()].map(secretTextsIn),
    ]);
  const text = ownText(value);
  return text === undefined ? undefined : trimmed([text]);
});

export const sensitiveTextsIn = gatherer((value) =>
  value instanceof Sensitive ? secretTextsIn(value.value) : undefined,
);

/** What a message may repeat of the `%{...}` in a text: all between the braces, or a name in it. */
export const interpolatedIn = (text: string): string[] =>
  [...text.matchAll(INTERPOLATION)].flatMap(([, inside = '']) =>
    trimmed([inside, ...inside.split(/[.()'"]|::/)]),
  );

const ORDINARY_WORD = /^(?:[A-Z]?[a-z]{1,20}\d{0,2}|\d{1,5}|)$/;

/** Unlike a word, a number, a path or a host's name, such a text is not met twice by chance. */
export function looksRandom(text: string): boolean {
  return text.length >= 8 && !text.split(/[\s\-._/:@,]+/).every((word) => ORDINARY_WORD.test(word));
}

/** A sentence in capitals, such as a file's header, looks random only as a whole. */
export const isUnmistakable = (text: string): boolean => text.split(/\s+/).some(looksRandom);

/** Where a whole value was declared secret, a word with a number, such as `Summer24`, is no chance either. */
export const isKnownBySight = (declared: string): boolean =>
  isUnmistakable(declared) || /^(?=.*[a-z])(?=.*\d)[^\s./]{7,}$/i.test(declared);

/** How a text reads inside quotes, or on one line. */
export function spellingsOf(text: string): string[] {
  const quoted = [
    JSON.stringify(text),
    quote(text),
    quote(`${text}\n`).replace(/\\n"$/, '"'),
    rubyInspect(text),
  ];
  return [...new Set([text, text.replace(/\s+/g, ' '), ...quoted.map((each) => each.slice(1, -1))])];
}

/** A half-open range of a text. */
export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** In order, with those that touch made one. */
export function joinStretches(stretches: readonly Stretch[]): Stretch[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

export function occurrences(text: string, secrets: readonly string[]): Stretch[] {
  const found: Stretch[] = [];
  for (const secret of secrets) {
    for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length))
      found.push({ start, end: start + secret.length });
  }
  return found;
}

export function replaceStretches(
  text: string,
  stretches: readonly Stretch[],
  label: (hidden: string) => string,
): string {
  if (stretches.length === 0) return text;
  let [result, position] = ['', 0];
  for (const { start, end } of joinStretches(stretches)) {
    result += text.slice(position, start) + label(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}
