import { caseMatch } from '../compare';
import { initAlternatives } from '../new/new';
import { rangeCovers } from '../semver';
import { lengthOf } from '../strings';
import type { PuppetHash } from '../value';
import { definitionOf, unaliased } from './alias';
import { ANY, ANY_SIZE, CHARACTER, exactly, INTEGER, optional, STRING, UNDEF, UNIT, variantOf } from './core';
import { isInstance } from './instance';
import { coversSize, fitsSize, sizeOfTuple, tupleMember } from './size';
import {
  isType,
  NumberType,
  StringType,
  TimeType,
  TupleType,
  WrapperType,
  type CallableType,
  type EnumType,
  type HashType,
  type ObjectType,
  type PatternType,
  type Size,
  type StructType,
  type Type,
} from './type';

/** Asks the same question of a pair of parts. */
type Accepts = (to: Type, from: Type) => boolean;

const STRING_KINDS = ['String', 'Enum', 'Pattern'];
const SCALAR_DATA_KINDS = [...STRING_KINDS, 'ScalarData', 'Numeric', 'Integer', 'Float', 'Boolean'];
const SCALAR_KINDS = [
  ...SCALAR_DATA_KINDS,
  'Scalar',
  'Regexp',
  'SemVer',
  'SemVerRange',
  'Timespan',
  'Timestamp',
];

/** Whether every instance of `from` is one of `to`, as far as Puppet can tell. */
export function isAssignable(to: Type, from: Type): boolean {
  // A question about recursive aliases that comes up while it is being answered is taken to hold.
  const open: [Type, Type][] = [];
  const accepts: Accepts = (target, source) => {
    if (target.kind !== 'Alias' && source.kind !== 'Alias') return acceptsEachOf(target, source, accepts);
    if (target === source) return true;
    if (open.some(([one, other]) => one === target && other === source)) return source.kind === 'Alias';
    open.push([target, source]);
    const answer =
      source.kind === 'Alias'
        ? accepts(target, definitionOf(source))
        : accepts(target.kind === 'Alias' ? definitionOf(target) : target, source);
    open.pop();
    return answer;
  };
  return accepts(to, from);
}

export const acceptsUndef = (type: Type): boolean => isAssignable(type, UNDEF);

/** Whether two types have the same instances, however they are written. */
export const isSameType = (one: Type, other: Type): boolean =>
  (one.kind === other.kind && one.identity() === other.identity()) ||
  (isAssignable(one, other) && isAssignable(other, one));

/** Takes apart a source that is a union. */
function acceptsEachOf(to: Type, from: Type, accepts: Accepts): boolean {
  if (to.kind === 'Any' || to.kind === 'Unit' || from.kind === 'Unit') return true;
  if (from.kind === 'Variant') {
    if (to.kind === 'Variant' && to.types.length === 0) return true;
    if (from.types.length > 0) return from.types.every((member) => accepts(to, member));
    return to.kind === 'NotUndef' && acceptsSingle(to, from, accepts);
  }
  if (from.kind === 'Optional') return accepts(to, UNDEF) && (from.type === null || accepts(to, from.type));
  if (from.kind === 'NotUndef' && from.type && !accepts(from.type, UNDEF)) return accepts(to, from.type);
  return acceptsSingle(to, from, accepts);
}

function acceptsSingle(to: Type, from: Type, accepts: Accepts): boolean {
  switch (to.kind) {
    case 'Scalar':
      return SCALAR_KINDS.includes(from.kind);
    case 'ScalarData':
      return SCALAR_DATA_KINDS.includes(from.kind);
    case 'CatalogEntry':
      return ['CatalogEntry', 'Resource', 'Class'].includes(from.kind);
    case 'Boolean':
      return from.kind === 'Boolean' && (to.value === null || to.value === from.value);
    case 'Numeric':
      return from instanceof NumberType;
    case 'Integer':
    case 'Float':
    case 'Timestamp':
    case 'Timespan':
      if (!(from instanceof NumberType || from instanceof TimeType)) return false;
      return from.kind === to.kind && to.from <= from.from && from.to <= to.to;
    case 'String':
      return stringAccepts(to, from);
    case 'Enum':
    case 'Pattern':
      return choiceAccepts(to, from);
    case 'Regexp':
      return from.kind === 'Regexp' && (to.pattern === null || to.pattern.source === from.pattern?.source);
    case 'SemVer':
      if (from.kind !== 'SemVer' || to.ranges.length === 0) return from.kind === 'SemVer';
      return (
        from.ranges.length > 0 &&
        from.ranges.every((inner) => to.ranges.some((outer) => rangeCovers(outer, inner)))
      );
    case 'URI':
      return from.kind === 'URI' && coversConstraints(to.constraints, from.constraints);
    case 'Collection': {
      const size = sizeOfCollection(from);
      return size !== undefined && coversSize(to.size, size);
    }
    case 'Array':
      if (from.kind === 'Array') return coversSize(to.size, from.size) && accepts(to.element, from.element);
      if (from.kind !== 'Tuple' || !coversSize(to.size, from.size ?? exactly(from.types.length)))
        return false;
      return from.types.every((member) => accepts(to.element, member));
    case 'Hash':
      return hashAccepts(to, from, accepts);
    case 'Tuple':
      return tupleAccepts(to, from, accepts);
    case 'Struct':
      return structAccepts(to, from, accepts);
    case 'Variant':
      return to.types.some((member) => accepts(member, from));
    case 'Optional':
      return from.kind === 'Undef' || accepts(to.type ?? ANY, from);
    case 'NotUndef':
      return !accepts(from, UNDEF) && accepts(to.type ?? ANY, from);
    case 'Sensitive':
      return from.kind === 'Sensitive' && accepts(to.type ?? ANY, from.type ?? ANY);
    case 'Type':
    case 'Iterator':
      if (!(from instanceof WrapperType) || from.kind !== to.kind) return false;
      return to.type === null || (from.type !== null && accepts(to.type, from.type));
    case 'Iterable': {
      const element = iteratedBy(from);
      return element !== undefined && accepts(to.type ?? ANY, element);
    }
    case 'Callable':
      return from.kind === 'Callable' && callableAccepts(to, from, accepts);
    case 'Init':
      if (from.kind === 'Init')
        return to.type === null || (from.type !== null && accepts(to.type, from.type));
      return initAlternatives(to).some((alternative) => accepts(alternative, from));
    case 'Runtime':
      return from.kind === 'Runtime' && (to.runtime === null || to.identity() === from.identity());
    case 'Resource':
      if (from.kind !== 'Resource' || to.typeName === null) return from.kind === 'Resource';
      return to.typeName === from.typeName && (to.title === null || to.title === from.title);
    case 'Class':
      return from.kind === 'Class' && (to.className === null || to.className === from.className);
    case 'Object':
      return (
        from.kind === 'Object' &&
        inheritsFrom(from, to) &&
        coversConstraints(to.constraints, from.constraints)
      );
    case 'TypeSet':
      return from.kind === 'TypeSet' && (to.name === null || to.name === from.name);
    default:
      return to.kind === from.kind && to.identity() === from.identity();
  }
}

export function inheritsFrom(type: ObjectType, ancestor: ObjectType): boolean {
  if (ancestor.name === 'Object') return true;
  if (type.name === ancestor.name && (type.name !== null || type.identity() === ancestor.identity()))
    return true;
  const { parent } = type.definition;
  return parent !== null && inheritsFrom(parent, ancestor);
}

function coversConstraints(outer: PuppetHash | null, inner: PuppetHash | null): boolean {
  return (outer?.entries() ?? []).every(([name, wide]) => {
    const narrow = inner?.get(name);
    if (narrow === undefined) return false;
    return caseMatch(narrow, wide) || (isType(wide) && isType(narrow) && isAssignable(wide, narrow));
  });
}

/** The particular strings that a type stands for; empty where it cannot list them. */
function listedStrings(type: Type): readonly string[] {
  if (type.kind === 'Enum') return type.values;
  return type.kind === 'String' && type.value !== null ? [type.value] : [];
}

function stringAccepts(to: StringType, from: Type): boolean {
  if (!STRING_KINDS.includes(from.kind)) return false;
  const listed = listedStrings(from);
  if (to.value !== null)
    return from.kind === 'Enum' ? listed.length === 1 && !from.ignoresCase : listed[0] === to.value;
  if (listed.length > 0) return listed.every((text) => fitsSize(to.size, lengthOf(text)));
  return coversSize(to.size, from.kind === 'String' ? from.size : null);
}

function choiceAccepts(to: EnumType | PatternType, from: Type): boolean {
  if ((to.kind === 'Enum' ? to.values : to.patterns).length === 0) return STRING_KINDS.includes(from.kind);
  if (to.kind === from.kind && to.identity() === from.identity()) return true;
  if (to.kind === 'Enum' && from.kind === 'Enum' && from.ignoresCase && !to.ignoresCase) return false;
  const listed = listedStrings(from);
  return listed.length > 0 && listed.every((text) => isInstance(to, text));
}

function sizeOfCollection(type: Type): Size | undefined {
  if (type.kind === 'Tuple') return type.size ?? exactly(type.types.length);
  if (type.kind === 'Struct') return exactly(type.members.length);
  const isSized = type.kind === 'Collection' || type.kind === 'Array' || type.kind === 'Hash';
  return isSized ? (type.size ?? ANY_SIZE) : undefined;
}

function hashAccepts(to: HashType, from: Type, accepts: Accepts): boolean {
  if (from.kind === 'Hash') {
    return coversSize(to.size, from.size) && accepts(to.key, from.key) && accepts(to.value, from.value);
  }
  if (from.kind !== 'Struct' || !fitsSize(to.size, from.members.length)) return false;
  return from.members.every(({ name, type }) => isInstance(to.key, name) && accepts(to.value, type));
}

function tupleAccepts(to: TupleType, from: Type, accepts: Accepts): boolean {
  const size = sizeOfTuple(to);
  if (from.kind === 'Array') {
    const reachable = to.types.slice(0, from.size?.max);
    return coversSize(size, from.size) && reachable.every((member) => accepts(member, from.element));
  }
  if (from.kind !== 'Tuple' || !coversSize(size, sizeOfTuple(from))) return false;
  return from.types.every((member, index) => accepts(tupleMember(to, index) ?? ANY, member));
}

function structAccepts(to: StructType, from: Type, accepts: Accepts): boolean {
  if (from.kind === 'Hash') {
    const required = to.members.filter((member) => !member.optional);
    return (
      required.every(({ type }) => accepts(type, from.value) && accepts(STRING, from.key)) &&
      coversSize({ min: required.length, max: to.members.length }, from.size)
    );
  }
  if (from.kind !== 'Struct') return false;
  const unmatched = new Map(from.members.map((member) => [member.name, member]));
  const fits = to.members.every(({ name, optional, type }) => {
    const other = unmatched.get(name);
    unmatched.delete(name);
    return other ? (optional || !other.optional) && accepts(type, other.type) : optional;
  });
  return fits && unmatched.size === 0;
}

function callableAccepts(to: CallableType, from: CallableType, accepts: Accepts): boolean {
  if (!accepts(to.returns ?? ANY, from.returns ?? ANY)) return false;
  if (to.parameters === null) return true;
  if (from.parameters === null) return false;
  return accepts(from.parameters, to.parameters) && accepts(from.block ?? UNDEF, to.block ?? UNDEF);
}

/** The type of what iterating over an instance gives; undefined where that cannot be done. */
function iteratedBy(type: Type): Type | undefined {
  switch (type.kind) {
    case 'String':
    case 'Enum':
      return CHARACTER;
    case 'Integer':
      return INTEGER;
    case 'Collection':
      return ANY;
    case 'Array':
      return type.element;
    case 'Tuple':
      return variantOf(type.types);
    case 'Hash': {
      const isBare = type.key.kind === 'Any' && type.value.kind === 'Any' && type.size === null;
      return new TupleType(isBare ? [UNIT, UNIT] : [type.key, type.value], exactly(2));
    }
    case 'Struct': {
      const keys = type.members.map((member) => {
        const key = new StringType(null, member.name);
        return member.optional ? optional(key) : key;
      });
      return new TupleType(
        [variantOf(keys), variantOf(type.members.map((member) => member.type))],
        exactly(2),
      );
    }
    case 'Iterable':
    case 'Iterator':
      return type.type ?? ANY;
    case 'Type': {
      const listed = type.type && unaliased(type.type);
      const isRange = listed?.kind === 'Integer' && listed.from > -Infinity && listed.to < Infinity;
      return isRange || listed?.kind === 'Enum' ? listed : undefined;
    }
    default:
      return undefined;
  }
}
