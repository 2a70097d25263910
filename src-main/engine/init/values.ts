/** Makes values that fit a shape. */
import { uniqueBy } from '../../../src-shared/collections';
import { Shape } from '../../analysis/lacks';
import { samplesOf } from '../../project';
import { attempt } from '../../storage/disk-errors';
import {
  isArray,
  isHash,
  isInstance,
  matchRegex,
  PuppetHash,
  puppetLiteral,
  Sensitive,
  unaliased,
  type Type,
  type Value,
} from '../../values';
import { lastResorts, SECRET_NAME, textFor, usualTexts, valueNamed, valuesOfKind } from './plain-values';

const MAX_DEPTH = 6;
/** A type may ask for a million elements. Such a one gets no value. */
const MAX_SIZE = 4096;

export const spellingOf = (value: Value): string =>
  value instanceof Sensitive ? `Sensitive(${spellingOf(value.value)})` : puppetLiteral(value);

const fits = (type: Type, value: Value): boolean => attempt(() => isInstance(type, value)) ?? false;

const matches = (pattern: string, value: Value): boolean =>
  typeof value === 'string' && !!attempt(() => matchRegex(pattern, value));

/** The types that a value may be of, without aliases, variants and `Optional`. */
function alternativesOf(type: Type | null, depth = 0): Type[] {
  const plain = type && depth < MAX_DEPTH ? attempt(() => unaliased(type)) : undefined;
  if (plain?.kind === 'Variant') return plain.types.flatMap((each) => alternativesOf(each, depth + 1));
  if (plain?.kind === 'Optional' || plain?.kind === 'NotUndef') return alternativesOf(plain.type, depth + 1);
  return plain ? [plain] : [];
}

function shapeOfType(type: Type | undefined | null, base = new Shape()): Shape {
  const shape = Object.assign(new Shape(), base, { types: [...base.types] });
  if (type) shape.types.unshift(type);
  return shape;
}

const oneOf = (shape: Shape, name: string, depth: number): Value =>
  valuesFor(shape, name, [], depth + 1)[0] ?? null;

const times = (count: number, make: (index: number) => Value): Value[] =>
  Array.from({ length: count > MAX_SIZE ? 0 : count }, (_, index) => make(index));

/** With the parts that are read, those that the type demands, and nothing else. */
function collectionFor(type: Type | undefined, shape: Shape, name: string, depth: number): Value[] {
  const keys = [...shape.parts.keys()];
  const partOf = (key: string | number, partType: Type | undefined): Value =>
    oneOf(shapeOfType(partType, shape.parts.get(key)), `${name}.${key}`, depth);
  const indexes = keys.filter((key) => typeof key === 'number');
  const fields = keys.filter((key) => typeof key === 'string');
  const length = Math.max(0, ...indexes.map((index) => index + 1));
  switch (type?.kind) {
    case 'Struct': {
      const members = type.members.filter((member) => !member.optional || fields.includes(member.name));
      return [new PuppetHash(members.map((member) => [member.name, partOf(member.name, member.type)]))];
    }
    case 'Hash': {
      const more = times((type.size?.min ?? 0) - fields.length, (at) =>
        oneOf(shapeOfType(type.key), `${name}.${at}`, depth),
      );
      return [new PuppetHash([...fields, ...more].map((key) => [key, partOf(String(key), type.value)]))];
    }
    case 'Array':
      return [times(Math.max(length, type.size?.min ?? 0), (at) => partOf(at, type.element))];
    case 'Tuple':
      return [
        times(type.size?.min ?? type.types.length, (at) => partOf(at, type.types[at] ?? type.types.at(-1))),
      ];
    case undefined:
      if (fields.length > 0) return [new PuppetHash(fields.map((key) => [key, partOf(key, undefined)]))];
      return length > 0 ? [times(length, (at) => partOf(at, undefined))] : [];
    default:
      return [];
  }
}

function samplesOfType(type: Type, shape: Shape, name: string, depth: number): Value[] {
  switch (type.kind) {
    case 'Boolean':
      return [false, true];
    case 'Integer':
    case 'Numeric':
      return [1n, ...[type.from, type.to].filter((end) => typeof end === 'bigint')];
    case 'Float':
      return [1.5, Number(type.from), Number(type.to)].filter(Number.isFinite);
    case 'String': {
      const { min = 0, max = Infinity } = type.size ?? {};
      return [textFor(name).padEnd(Math.min(min, MAX_SIZE), 'x').slice(0, max)];
    }
    case 'Enum':
      return type.values.toSorted(
        (a, b) => Number(/^(absent|purged|stopped)$/.test(a)) - Number(/^(absent|purged|stopped)$/.test(b)),
      );
    case 'Pattern':
      return [...usualTexts(name), ...type.patterns.flatMap(({ source }) => samplesOf(source))];
    case 'Sensitive':
      return [
        new Sensitive(
          oneOf(
            Object.assign(shapeOfType(undefined, shape), { types: type.type ? [type.type] : [] }),
            name,
            depth,
          ),
        ),
      ];
    default:
      return collectionFor(type, shape, name, depth);
  }
}

/** The likeliest first. All fit the first of its types. `preferred` come before what is made up, if they fit. */
export function valuesFor(shape: Shape, name: string, preferred: readonly Value[] = [], depth = 0): Value[] {
  if (depth > MAX_DEPTH) return [];
  const { types, kinds, patterns } = shape;
  const alternatives = types.flatMap((type) => alternativesOf(type));
  const ofTypes = alternatives.flatMap((type) => samplesOfType(type, shape, name, depth));
  const named = [name, ...shape.names].flatMap((word) => valueNamed(word, name));
  const isText = kinds.includes('text') || SECRET_NAME.test(name.replace(/^.*[:.]/, ''));
  // What a secret is compared with may be the secret.
  const options = SECRET_NAME.test(name) ? [] : shape.options;
  const pool: Value[] = [
    ...preferred,
    ...(shape.parts.size > 0
      ? [
          ...ofTypes.filter((each) => isHash(each) || isArray(each)),
          ...collectionFor(undefined, shape, name, depth),
        ]
      : []),
    ...options,
    ...patterns.flatMap((pattern) =>
      [...named, ...usualTexts(name), ...samplesOf(pattern)]
        .filter((each) => matches(pattern, each))
        .slice(0, 1),
    ),
    ...kinds.flatMap((kind) =>
      kind === 'number' || kind === 'digits'
        ? [...named.filter((each) => typeof each === 'bigint'), ...valuesOfKind(kind, name)]
        : valuesOfKind(kind, name),
    ),
    ...named.filter((each) => !isText || typeof each !== 'boolean'),
    ...named.filter((each) => typeof each === 'bigint').map(String),
    textFor(name),
    ...ofTypes,
    ...lastResorts(name),
  ];
  const misfits = (value: Value): number => types.filter((type) => !fits(type, value)).length;
  const [declared] = types;
  const usable = uniqueBy(pool, spellingOf).filter((value) => !declared || fits(declared, value));
  return usable.sort((a, b) => misfits(a) - misfits(b));
}

/** The outline of real data, with none of its texts or numbers. */
export function outlineOf(value: Value, name: string): Value {
  if (isArray(value)) return [];
  if (typeof value === 'boolean' || value === null) return value;
  if (isHash(value)) {
    // Keys that are not plain words, and keys of whole resources, are data themselves.
    const fields = value
      .entries()
      .filter(([key, inner]) => typeof key === 'string' && /^[a-z_]{1,24}$/.test(key) && !isHash(inner));
    return new PuppetHash(fields.map(([key, inner]) => [key, outlineOf(inner, `${name}.${String(key)}`)]));
  }
  const named = valueNamed(name, name).find((each) => typeof each === typeof value);
  if (typeof value !== 'string') return named ?? 1n;
  return named ?? (value.startsWith('/') ? valuesOfKind('path', name)[0] : undefined) ?? textFor(name);
}

/** `whole` with `part` replaced, once for each of `others`. Nothing if it does not hold that part. */
export function replacing(
  whole: Value,
  part: Value,
  name: string,
  others: (name: string) => Value[],
): Value[] {
  if (spellingOf(whole) === spellingOf(part)) return others(name);
  if (isArray(whole))
    return whole.flatMap((item, at) =>
      replacing(item, part, name, others).map((other) => whole.with(at, other)),
    );
  if (!isHash(whole)) return [];
  return whole
    .entries()
    .flatMap(([key, inner]) =>
      replacing(inner, part, `${name}.${String(key)}`, others).map((other) =>
        new PuppetHash(whole).set(key, other),
      ),
    );
}

/** A new hash keeps the keys that other code reads from the old one. */
export function keeping(old: Value | undefined, value: Value): Value {
  if (old === undefined || !isHash(old) || !isHash(value)) return value;
  const merged = new PuppetHash(old);
  for (const [key, inner] of value) merged.set(key, keeping(old.get(key), inner));
  return merged;
}

export function withWindowsPaths(value: Value): Value {
  if (isArray(value)) return value.map(withWindowsPaths);
  if (isHash(value))
    return new PuppetHash(value.entries().map(([key, inner]) => [key, withWindowsPaths(inner)]));
  return typeof value === 'string' ? value.replace(/^\/made-up\//, 'C:\\made-up\\') : value;
}
