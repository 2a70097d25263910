import { distinct } from '../collections';
import { acceptsUndef } from './assignable';
import { ANY, ARRAY, COLLECTION, optional, variantOf } from './core';
import {
  ArrayType,
  EnumType,
  HashType,
  NumberType,
  PatternType,
  SemVerType,
  StructType,
  TupleType,
  WrapperType,
  type Type,
} from './type';

/** The simpler form that Puppet gives the definition of an alias. */
export function normalize(type: Type): Type {
  switch (type.kind) {
    // Puppet loses the size in these two, so an alias of Array[Any, 1] accepts an empty array.
    case 'Collection':
      return COLLECTION;
    case 'Array':
      return type.element.kind === 'Any' ? ARRAY : new ArrayType(normalize(type.element), type.size);
    case 'Hash':
      return new HashType(normalize(type.key), normalize(type.value), type.size);
    case 'Tuple':
      return new TupleType(type.types.map(normalize), type.size);
    case 'Struct':
      return new StructType(type.members.map((member) => ({ ...member, type: normalize(member.type) })));
    case 'Variant':
      return type.types.length > 0 ? normalizeVariant(type.types.map(normalize)) : type;
    case 'Optional':
    case 'NotUndef':
      return type.type ? normalizeUndefWrapper(type.kind, normalize(type.type)) : type;
    case 'Type':
    case 'Iterable':
    case 'Iterator':
      return new WrapperType(type.kind, type.type && normalize(type.type));
    default:
      return type;
  }
}

function normalizeUndefWrapper(kind: 'Optional' | 'NotUndef', inner: Type): Type {
  const opposite = kind === 'Optional' ? 'NotUndef' : 'Optional';
  if (inner instanceof WrapperType && inner.kind === opposite)
    return normalize(new WrapperType(kind, inner.type));
  return acceptsUndef(inner) === (kind === 'Optional') ? inner : new WrapperType(kind, inner);
}

function normalizeVariant(members: readonly Type[]): Type {
  if (members.length > 1 && members.some(({ kind }) => kind === 'Undef' || kind === 'Optional')) {
    const defined = members.flatMap((member) => {
      if (member.kind === 'Optional') return member.type ?? [];
      return member.kind === 'Undef' ? [] : member;
    });
    return normalize(optional(variantOf(defined)));
  }
  let types = members.flatMap((member) => (member.kind === 'Variant' ? member.types : member));
  types = mergeLast(types, (type) => type.kind === 'NotUndef' && [type.type ?? ANY], mergedNotUndef);
  types = mergeLast(types, exactStrings, (values) => new EnumType(values));
  types = mergeLast(types, caselessStrings, (values) => new EnumType(values, true));
  types = mergeLast(
    types,
    (type) => type.kind === 'Pattern' && type.patterns,
    (all) => new PatternType(distinct(all)),
  );
  return variantOf(mergeRanges(mergeRanges(mergeVersions(types), 'Integer'), 'Float'));
}

const mergedNotUndef = (types: Type[]): Type => new WrapperType('NotUndef', normalize(variantOf(types)));

function exactStrings(type: Type): readonly string[] | false {
  if (type.kind === 'String') return type.value !== null && [type.value];
  return type.kind === 'Enum' && !type.ignoresCase && type.values.length > 0 && type.values;
}

const caselessStrings = (type: Type): string[] | false =>
  type.kind === 'Enum' && type.ignoresCase && type.values.map((value) => value.toLowerCase());

/** Replaces the members that have parts, if there are several, by one at the end. */
function mergeLast<Part>(
  types: Type[],
  partsOf: (type: Type) => readonly Part[] | false,
  combine: (parts: Part[]) => Type,
): Type[] {
  const others = types.filter((type) => !partsOf(type));
  if (types.length - others.length < 2) return types;
  return [...others, combine(types.flatMap((type) => partsOf(type) || []))];
}

function mergeVersions(types: Type[]): Type[] {
  const versions = types.filter((type) => type.kind === 'SemVer');
  if (versions.length < 2) return types;
  const others = types.filter((type) => type.kind !== 'SemVer');
  return [new SemVerType(versions.flatMap(({ ranges }) => ranges)), ...others];
}

function touches(one: NumberType, other: NumberType): boolean {
  const reach = ({ to }: NumberType): bigint | number => (typeof to === 'bigint' ? to + 1n : to);
  return reach(one) >= other.from && reach(other) >= one.from;
}

function mergeRanges(types: Type[], kind: 'Integer' | 'Float'): Type[] {
  let pending = types.filter((type): type is NumberType => type.kind === kind);
  const count = pending.length;
  const merged: Type[] = [];
  for (let range = pending.pop(); range; range = pending.pop()) {
    const apart: NumberType[] = [];
    for (const other of pending) {
      if (touches(range, other)) range = spanning(range, other);
      else apart.push(other);
    }
    merged.push(range);
    pending = apart;
  }
  return count < 2 ? types : [...merged, ...types.filter((type) => type.kind !== kind)];
}

export const spanning = (one: NumberType, other: NumberType): NumberType =>
  new NumberType(
    one.kind,
    one.from < other.from ? one.from : other.from,
    one.to > other.to ? one.to : other.to,
  );
