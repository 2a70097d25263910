import { caseMatch } from '../compare';
import { iterate } from '../iterable';
import { initAlternatives } from '../new/new';
import { matchesRegex } from '../regex/regex';
import { rangeIncludes } from '../semver';
import { equalIgnoringCase, lengthOf } from '../strings';
import { partsOfUri } from '../uri';
import {
  DEFAULT,
  isArray,
  isHash,
  isNumeric,
  isRich,
  PuppetIterator,
  PuppetRegexp,
  SemVer,
  Sensitive,
  Timespan,
  Timestamp,
  Uri,
  type PuppetHash,
  type Value,
} from '../value';
import { definitionOf } from './alias';
import { inheritsFrom, isAssignable } from './assignable';
import { ANY } from './core';
import { inferType } from './infer';
import { asObject } from './object';
import { fitsSize, sizeOfTuple, tupleMember } from './size';
import { isType, type NumberType, type StructType, type TimeType, type Type } from './type';

const NONE: readonly Type[] = [];
const SCALAR_KINDS = new Set(['regexp', 'semver', 'semver-range', 'timespan', 'timestamp']);

const isScalarData = (value: Value): boolean => typeof value !== 'object';

const within = ({ from, to }: NumberType | TimeType, value: bigint | number): boolean =>
  from <= value && value <= to;

export const isInstance = (type: Type, value: Value): boolean => holds(type, value, NONE);

/** `entered` has the aliases already being tried on this same value, which must not be tried again. */
function holds(type: Type, value: Value, entered: readonly Type[]): boolean {
  switch (type.kind) {
    case 'Any':
    case 'Unit':
      return true;
    case 'Undef':
      return value === null;
    case 'Default':
      return value === DEFAULT;
    case 'Scalar':
      return isScalarData(value) || (isRich(value) && SCALAR_KINDS.has(value.kind));
    case 'ScalarData':
      return isScalarData(value);
    case 'Boolean':
      return typeof value === 'boolean' && (type.value ?? value) === value;
    case 'Numeric':
      return isNumeric(value) && within(type, value);
    case 'Integer':
      return typeof value === 'bigint' && within(type, value);
    case 'Float':
      return typeof value === 'number' && within(type, value);
    case 'Timestamp':
      return value instanceof Timestamp && within(type, value.nanoseconds);
    case 'Timespan':
      return value instanceof Timespan && within(type, value.nanoseconds);
    case 'String':
      if (typeof value !== 'string') return false;
      return type.size ? fitsSize(type.size, lengthOf(value)) : (type.value ?? value) === value;
    case 'Enum':
      if (typeof value !== 'string') return false;
      return type.ignoresCase
        ? type.values.some((each) => equalIgnoringCase(each, value))
        : type.values.includes(value);
    case 'Pattern':
      if (typeof value !== 'string') return false;
      return type.patterns.length === 0 || type.patterns.some((pattern) => matchesRegex(pattern, value));
    case 'Regexp':
      return value instanceof PuppetRegexp && (type.pattern ?? value).source === value.source;
    case 'Binary':
      return isRich(value) && value.kind === 'binary';
    case 'SemVerRange':
      return isRich(value) && value.kind === 'semver-range';
    case 'SemVer':
      if (!(value instanceof SemVer)) return false;
      return type.ranges.length === 0 || type.ranges.some((range) => rangeIncludes(range, value));
    case 'URI':
      return value instanceof Uri && meetsConstraints(type.constraints, partsOfUri(value));
    case 'Collection':
      return isArray(value)
        ? fitsSize(type.size, value.length)
        : isHash(value) && fitsSize(type.size, value.size);
    case 'Array':
      return isArray(value) && fitsSize(type.size, value.length) && allAre(type.element, value);
    case 'Hash':
      if (!isHash(value) || !fitsSize(type.size, value.size)) return false;
      if (type.key.kind === 'Any' && type.value.kind === 'Any') return true;
      return allAre(type.key, value.keys()) && allAre(type.value, value.values());
    case 'Tuple':
      if (!isArray(value) || !fitsSize(sizeOfTuple(type), value.length)) return false;
      return value.every((element, index) => isInstance(tupleMember(type, index) ?? ANY, element));
    case 'Struct':
      return isHash(value) && isStruct(type, value);
    case 'Variant':
      return type.types.some((member) => holds(member, value, entered));
    case 'Optional':
      return value === null || (type.type !== null && holds(type.type, value, entered));
    case 'NotUndef':
      return value !== null && holds(type.type ?? ANY, value, entered);
    case 'Type':
      return isType(value) && (type.type === null || isAssignable(type.type, value));
    case 'Sensitive':
      return value instanceof Sensitive && isInstance(type.type ?? ANY, value.value);
    case 'Iterable':
      if (type.type === null || isAssignable(type.type, ANY)) return iterate(value) !== undefined;
      return isAssignable(type, inferType(value));
    case 'Iterator':
      return value instanceof PuppetIterator && isAssignable(type.type ?? ANY, value.elementType);
    case 'Init':
      return initAlternatives(type).some((alternative) => isInstance(alternative, value));
    case 'Alias':
      return !entered.includes(type) && holds(definitionOf(type), value, [...entered, type]);
    case 'Object': {
      const object = asObject(value);
      if (!object) return isType(value) && type.name === 'Object';
      return inheritsFrom(object.type, type) && meetsConstraints(type.constraints, object.attributes);
    }
    // A reference such as File['a'] is itself a type, so it is an instance of Type[File] and not of File.
    case 'CatalogEntry':
    case 'Resource':
    case 'Class':
    case 'Callable':
    case 'Runtime':
    case 'TypeReference':
    case 'TypeSet':
      return false;
  }
}

const allAre = (type: Type, values: readonly Value[]): boolean =>
  type.kind === 'Any' || values.every((value) => isInstance(type, value));

function isStruct({ members }: StructType, hash: PuppetHash): boolean {
  let present = 0;
  for (const { name, optional, type } of members) {
    const value = hash.get(name);
    if (value === undefined ? !optional : !isInstance(type, value)) return false;
    if (value !== undefined) present++;
  }
  return present === hash.size;
}

function meetsConstraints(constraints: PuppetHash | null, parts: ReadonlyMap<Value, Value>): boolean {
  return (constraints?.entries() ?? []).every(([name, pattern]) =>
    caseMatch(parts.get(name) ?? null, pattern),
  );
}
