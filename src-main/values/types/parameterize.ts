import { distinct, flatten } from '../collections';
import { newInstance } from '../new/new';
import { checkedRegexp } from '../regex/regex';
import { parseVersionRange } from '../semver';
import { excerpt } from '../text';
import { constraintsOfUri, parseUri, URI_PARTS } from '../uri';
import {
  DEFAULT,
  isArray,
  isHash,
  isNumeric,
  PuppetHash,
  PuppetRegexp,
  SemVerRange,
  Timespan,
  Timestamp,
  type Value,
} from '../value';
import { acceptsUndef } from './assignable';
import { ANY, EMPTY_ARRAY, EMPTY_HASH, nameOfType, OBJECT, TEXT_CONSTRAINT, UNIT, variantOf } from './core';
import { generalize } from './infer';
import { isInstance } from './instance';
import { assertInstance } from './mismatch';
import { constrain, defineObjectType, defineTypeSet } from './object';
import { Parameters } from './parameters';
import { references } from './references';
import * as types from './type';
import { isType, type Type } from './type';

/** What `base[keys]` gives: a narrower type, or one or more references. */
export function parameterize(base: Type, keys: readonly Value[]): Value {
  if (base.kind === 'Resource' || base.kind === 'Class') return references(base, keys);
  const keepsArrays = base.kind === 'Callable' || base.kind === 'Init' || base.kind === 'Struct';
  return narrow(base, new Parameters(base, keepsArrays ? keys : flatten(keys)));
}

function narrow(base: Type, given: Parameters): Type {
  switch (base.kind) {
    case 'Boolean': {
      const value = given.only();
      if (typeof value !== 'boolean') throw given.wrong('true or false', value);
      return new types.BooleanType(value);
    }
    case 'Integer':
      return new types.NumberType('Integer', ...given.integerRange());
    case 'Float':
      return new types.NumberType('Float', ...given.range((bound) => floatBound(given, bound)));
    case 'Timestamp':
    case 'Timespan':
      return new types.TimeType(base.kind, ...given.range((bound) => timeBound(base.kind, bound)));
    case 'String':
      return new types.StringType(given.counted(1, 2).size());
    case 'Collection':
      return new types.CollectionType(given.counted(1, 2).size());
    case 'Enum': {
      const last = given.at(-1);
      const listed = typeof last === 'boolean' ? given.slice(0, -1) : given;
      return new types.EnumType(listed.counted(1, Infinity).strings(), last === true);
    }
    case 'Pattern':
      return new types.PatternType(
        distinct(given.counted(1, Infinity).values.flatMap((each) => patternsOf(given, each))),
      );
    case 'Regexp':
      return new types.RegexpType(regexpOf(given, given.only()));
    case 'SemVer':
      return new types.SemVerType(
        given.counted(1, Infinity).values.map((each) => versionRangeOf(given, each)),
      );
    case 'URI':
      return uriType(given);
    case 'Array':
      return arrayType(given);
    case 'Hash':
      return hashType(given);
    case 'Tuple': {
      const tuple = given.tuple();
      if (tuple.types.length === 0) throw given.fault('needs at least one type');
      return tuple;
    }
    case 'Struct':
      return new types.StructType(
        given
          .hash()
          .entries()
          .map(([key, type]) => structMember(given, key, given.type(type))),
      );
    case 'Variant':
      return variantOf(given.counted(1, Infinity).types());
    case 'Optional':
    case 'NotUndef': {
      const value = given.only();
      const type = typeof value === 'string' ? new types.StringType(null, value) : given.type(value);
      return new types.WrapperType(base.kind, base.kind === 'NotUndef' && type.kind === 'Any' ? null : type);
    }
    case 'Sensitive':
      return new types.WrapperType('Sensitive', generalize(given.type(given.only())));
    case 'Type':
    case 'Iterable':
    case 'Iterator':
      return new types.WrapperType(base.kind, given.type(given.only()));
    case 'Callable':
      return callableType(base, given);
    case 'Init':
      return new types.InitType(given.type(given.at(0)), given.values.slice(1));
    case 'Runtime': {
      const [runtime, name] = given.counted(2).strings();
      return new types.RuntimeType(runtime, name);
    }
    case 'Object':
      return base === OBJECT ? anonymousObjectType(given.hash()) : constrainedObjectType(base, given);
    case 'TypeSet':
      return defineTypeSet(null, given.hash());
    default:
      throw given.fault('is not possible: this type takes no parameters');
  }
}

function floatBound(given: Parameters, bound: Value): number {
  if (!isNumeric(bound)) throw given.wrong('a number or default', bound);
  return Number(bound);
}

function timeBound(kind: 'Timestamp' | 'Timespan', bound: Value): bigint {
  const time = newInstance(new types.TimeType(kind), [bound]);
  return time instanceof Timestamp || time instanceof Timespan ? time.nanoseconds : 0n;
}

function regexpOf(given: Parameters, value: Value): PuppetRegexp {
  if (value instanceof PuppetRegexp) return value;
  if (typeof value !== 'string') throw given.wrong('a Regexp or a String', value);
  return checkedRegexp(value);
}

function patternsOf(given: Parameters, value: Value): readonly PuppetRegexp[] {
  if (value instanceof types.PatternType) return value.patterns;
  return [regexpOf(given, value instanceof types.RegexpType ? (value.pattern ?? '') : value)];
}

function versionRangeOf(given: Parameters, value: Value): SemVerRange {
  if (value instanceof SemVerRange) return value;
  if (typeof value !== 'string') throw given.wrong('a version range', value);
  return parseVersionRange(value);
}

function uriType(given: Parameters): Type {
  const value = given.only();
  if (typeof value === 'string' && value !== '') return new types.UriType(constraintsOfUri(parseUri(value)));
  const constraints = given.hash();
  for (const [part, constraint] of constraints) {
    if (!URI_PARTS.includes(String(part))) throw given.fault(`knows no part ${excerpt(part)}`);
    const isPortNumber = part === 'port' && typeof constraint === 'bigint';
    if (!isPortNumber) assertInstance(`The ${part} of URI[]`, TEXT_CONSTRAINT, constraint);
  }
  return new types.UriType(constraints.size > 0 ? constraints : null);
}

function arrayType(given: Parameters): Type {
  const hasElementType = given.counted(1, 3).values.length !== 2 || isType(given.at(0));
  const element = hasElementType ? given.type(given.at(0)) : ANY;
  const size = given.slice(hasElementType ? 1 : 0).size();
  return size?.max === 0 ? EMPTY_ARRAY : new types.ArrayType(element, size);
}

function hashType(given: Parameters): Type {
  const isSizeOnly =
    given.counted(2, 4).values.length === 2 && given.values.every((each) => typeof each === 'bigint');
  const [key = ANY, value = ANY] = isSizeOnly ? [] : given.slice(0, 2).types();
  const size = given.slice(isSizeOnly ? 0 : 2).size();
  return size?.max === 0 ? EMPTY_HASH : new types.HashType(key, value, size);
}

function structMember(given: Parameters, key: Value, type: Type): types.StructMember {
  if (typeof key === 'string' && key !== '') return { name: key, optional: acceptsUndef(type), type };
  const wrapped = isType(key) && (key.kind === 'Optional' || key.kind === 'NotUndef') ? key.type : key;
  const isSingleEnum = key instanceof types.EnumType && key.values.length === 1;
  const name = isSingleEnum ? key.values[0] : wrapped instanceof types.StringType && wrapped.value;
  if (!name)
    throw given.fault(`cannot have the key ${excerpt(key)}: a key is a name, or Optional or NotUndef of one`);
  return { name, optional: isType(key) && key.kind === 'Optional', type };
}

function isBlockType(value: Value): value is Type {
  if (!isType(value)) return false;
  if (value.kind === 'Variant') return value.types.every(isBlockType);
  return value.kind === 'Callable' || (value.kind === 'Optional' && isBlockType(value.type));
}

function callableType(base: Type, all: Parameters): Type {
  const first = all.at(0);
  const returns = isArray(first) ? all.type(all.counted(2).at(1)) : ANY;
  const given = isArray(first) ? new Parameters(base, first) : all;
  const last = given.at(-1);
  const block = isBlockType(last) ? last : null;
  const tuple = (block ? given.slice(0, -1) : given).tuple();
  const takesAnything = tuple.types.length === 0 && tuple.size !== null && tuple.size.max > 0;
  const parameters = takesAnything ? new types.TupleType([UNIT], tuple.size) : tuple;
  return new types.CallableType(parameters, block, returns.kind === 'Any' ? null : returns);
}

function anonymousObjectType(init: PuppetHash): Type {
  if (init.size === 0) return OBJECT;
  const name = init.get('name');
  // Read at once, so that a fault is reported where the type is written.
  const { definition } = defineObjectType(null, () => init);
  return new types.ObjectType(typeof name === 'string' ? name : null, () => definition);
}

function constrainedObjectType(base: types.ObjectType, given: Parameters): Type {
  const declared = base.definition.typeParameters;
  const [firstType] = declared.values();
  if (!firstType) throw given.fault('is not possible: this type takes no parameters');
  const first = given.at(0);
  const isByName = given.values.length === 1 && isHash(first) && !isInstance(firstType, first);
  const names = [...declared.keys()].slice(0, given.values.length);
  const entries = isByName ? first.entries() : names.map((name, index) => [name, given.at(index)] as const);
  const constraints = new PuppetHash(entries.filter(([, value]) => value !== DEFAULT));
  if (constraints.size === 0) throw given.fault('needs a parameter other than default');
  for (const [name, value] of constraints) {
    const type = declared.get(String(name));
    if (!type) throw given.fault(`has no type parameter ${excerpt(name)}`);
    assertInstance(`The type parameter ${excerpt(name)} of ${nameOfType(base)}`, type, value);
  }
  return constrain(base, constraints);
}
