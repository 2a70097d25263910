import type { Json } from '../../src-shared/catalog';
import { isExactNumber } from '../../src-shared/json';
import { chunks } from './collections';
import { PuppetError } from './error';
import { checkCount, checkNesting } from './limits';
import { newInstance } from './new/new';
import { floatToString, MAX_INTEGER, MIN_INTEGER } from './numbers';
import { interpolate } from './text';
import { coreType } from './types/core';
import { typeNameOf } from './types/infer';
import { asObject, initHashOf } from './types/object';
import { referenceText } from './types/references';
import { attributesOfType } from './types/reflection';
import { ClassType, isType, ResourceType, type Type } from './types/type';
import { DEFAULT, isArray, isHash, PuppetHash, type Rich, type Value } from './value';

function numberToJson(value: bigint | number): Json {
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? Number(value) : { __number: String(value) };
  if (!Number.isFinite(value)) throw new PuppetError('bad-value', `${value} cannot be written in a catalog`);
  return Number.isInteger(value) ? { __number: floatToString(value) } : value;
}

/** A value as a catalog holds it. A reference becomes its text, such as `File[/etc/motd]`. */
export const toJson = (value: Value): Json => jsonOf(value, false);

/** The same, but a hash that an object would reorder, for keys such as "1", takes the form of Puppet's rich data. */
export const toOrderedJson = (value: Value): Json => jsonOf(value, true);

function jsonOf(value: Value, keepsOrder: boolean): Json {
  if (needsNoWork(value)) return value;
  return isTextList(value) ? [...value] : serialize(value, () => undefined, keepsOrder);
}

export const isTextList = (value: Value): value is readonly string[] =>
  isArray(value) && value.every((item) => typeof item === 'string');

/** An assignment to `__proto__` would not make a field of that name. */
export function setField(object: Record<string, Json>, name: string, value: Json): void {
  if (name !== '__proto__') object[name] = value;
  else Object.defineProperty(object, name, { value, enumerable: true, writable: true, configurable: true });
}

const needsNoWork = (value: Value): value is string | boolean | null =>
  typeof value === 'string' || typeof value === 'boolean' || value === null;

const isPlainlyWritable = (value: Value): boolean => needsNoWork(value) || value instanceof ResourceType;

/** Throws what Puppet would on finding this value in a resource, or on writing the catalog. */
export function checkParameterValue(value: Value, boundsIntegers = true): void {
  if (!isPlainlyWritable(value) && !(isArray(value) && value.every(isPlainlyWritable)))
    serialize(value, (part) => (boundsIntegers || typeof part !== 'bigint') && rejectUnwritable(part));
}

function rejectUnwritable(value: Value): void {
  if (typeof value === 'bigint' && (value < MIN_INTEGER || value > MAX_INTEGER)) {
    throw new PuppetError('overflow', `${value} is outside the range of a 64-bit Integer`);
  }
  if (value instanceof ClassType && value.className === null) {
    throw new PuppetError('bad-reference', 'A reference to a class needs its name, as in Class[apache]');
  }
}

function serialize(root: Value, inspect: (value: Value) => void, keepsOrder = false): Json {
  let visited = 0;

  /** Inside a rich value, such as the arguments of a Deferred, a reference stays a type. */
  function convert(value: Value, depth: number, insideRich: boolean): Json {
    checkCount(++visited);
    checkNesting(depth);
    inspect(value);
    if (needsNoWork(value)) return value;
    if (typeof value !== 'object') return numberToJson(value);
    const inner = (part: Value): Json => convert(part, depth + 1, insideRich);
    if (isArray(value)) return value.map(inner);
    if (isHash(value)) return hashToJson(value, inner, keepsOrder);
    if (!insideRich && (value instanceof ResourceType || value instanceof ClassType))
      return referenceText(value);
    const [name, fields] = richFields(value);
    return { __ptype: name, ...objectOf(fields, (part) => convert(part, depth + 1, true)) };
  }

  return convert(root, 0, false);
}

function objectOf(hash: PuppetHash, convert: (value: Value) => Json): Record<string, Json> {
  const object = {};
  for (const [key, value] of hash) setField(object, String(key), convert(value));
  return object;
}

function wouldBeReordered(hash: PuppetHash): boolean {
  if (!hash.keys().some((key) => /^\d/.test(String(key)))) return false;
  const names = Object.keys(objectOf(hash, () => null));
  return hash.keys().some((key, index) => key !== names[index]);
}

function hashToJson(hash: PuppetHash, convert: (value: Value) => Json, keepsOrder: boolean): Json {
  const isPlain = hash
    .keys()
    .every((key) => typeof key === 'string' && key !== '__ptype' && key !== '__number');
  return isPlain && !(keepsOrder && wouldBeReordered(hash))
    ? objectOf(hash, convert)
    : { __ptype: 'Hash', __pvalue: hash.entries().flat().map(convert) };
}

function richFields(value: Rich): [type: string, fields: PuppetHash] {
  if (isType(value)) return [metaTypeName(value), givenAttributes(value)];
  const holding = (held: Value): [string, PuppetHash] => [
    typeNameOf(value),
    PuppetHash.of({ __pvalue: held }),
  ];
  switch (value.kind) {
    case 'default':
      return ['Default', new PuppetHash()];
    case 'sensitive':
      return holding(value.value);
    case 'regexp':
      return holding(value.source);
    case 'deferred':
    case 'object':
      return [typeNameOf(value), initHashOf(asObject(value))];
    case 'iterator':
      throw new PuppetError('bad-value', 'Use of an Iterator is not supported here: convert it with Array()');
    default:
      return holding(interpolate(value));
  }
}

function metaTypeName(type: Type): string {
  if (type.kind === 'Object' && type.name !== 'Object') {
    throw new PuppetError(
      'unsupported',
      'An Object type, as opposed to an instance of one, cannot go into a catalog',
    );
  }
  return `Pcore::${type.kind === 'Alias' ? 'TypeAlias' : type.kind}Type`;
}

/** Puppet leaves out the attributes at the end that have their default values. */
function givenAttributes(type: Type): PuppetHash {
  const attributes = attributesOfType(type).entries();
  const isDefault = (name: Value, value: Value): boolean =>
    value === null ||
    value === false ||
    ((name === 'ranges' || name === 'init_args') && isArray(value) && value.length === 0) ||
    (name !== 'type' && isType(value) && value.kind === 'Any');
  return new PuppetHash(
    attributes.slice(0, attributes.findLastIndex(([name, value]) => !isDefault(name, value)) + 1),
  );
}

/** The reverse of `toJson`, except that references stay text. A whole JavaScript number is an Integer. */
export function fromJson(json: Json): Value {
  if (typeof json === 'number') return Number.isInteger(json) ? BigInt(json) : json;
  if (json === null || typeof json !== 'object') return json;
  if (Array.isArray(json)) return json.map(fromJson);
  if (isExactNumber(json)) return /[.e]/i.test(json.__number) ? Number(json.__number) : BigInt(json.__number);
  const hash = new PuppetHash(Object.entries(json).map(([key, held]) => [key, fromJson(held)]));
  const name = hash.get('__ptype');
  return typeof name === 'string' ? revive(name, hash) : hash;
}

/** What only looks like a rich value stays a hash: facts and stored catalogs can hold anything. */
function revive(name: string, hash: PuppetHash): Value {
  const held = hash.get('__pvalue');
  if (name === 'Default') return DEFAULT;
  if (name === 'Hash' && isArray(held))
    return new PuppetHash(chunks(held, 2).map(([key = null, value = null]) => [key, value]));
  const type = coreType(name);
  if (!type) return hash;
  const fields = new PuppetHash(hash.entries().filter(([key]) => key !== '__ptype'));
  try {
    return newInstance(type, [held === undefined ? fields : held]);
  } catch (error) {
    if (error instanceof PuppetError && error.code !== 'limit') return hash;
    throw error;
  }
}
