import { distinct } from '../collections';
import { exactRange } from '../semver';
import { lengthOf } from '../strings';
import { constraintsOfUri } from '../uri';
import { isArray, isHash, PuppetHash, SemVer, type PuppetObject, type Rich, type Value } from '../value';
import { isAssignable } from './assignable';
import * as core from './core';
import { spanning } from './normalize';
import { constrain } from './object';
import {
  ArrayType,
  BooleanType,
  CallableType,
  ClassType,
  EnumType,
  HashType,
  isType,
  NumberType,
  PatternType,
  RegexpType,
  ResourceType,
  SemVerType,
  StringType,
  StructType,
  TimeType,
  TupleType,
  UriType,
  WrapperType,
  type Type,
} from './type';

/** The narrowest type of a value, with one type for all the elements of a collection. */
export function inferType(value: Value): Type {
  if (value === null) return core.UNDEF;
  if (typeof value === 'string') return new StringType(null, value);
  if (typeof value === 'boolean') return new BooleanType(value);
  if (typeof value === 'bigint') return new NumberType('Integer', value, value);
  if (typeof value === 'number') return new NumberType('Float', value, value);
  if (isArray(value)) return new ArrayType(commonTypeOf(value), core.exactly(value.length));
  if (!isHash(value)) return inferRich(value);
  return new HashType(commonTypeOf(value.keys()), commonTypeOf(value.values()), core.exactly(value.size));
}

function inferRich(value: Rich): Type {
  switch (value.kind) {
    case 'default':
      return core.DEFAULT_TYPE;
    case 'sensitive':
      return new WrapperType('Sensitive', generalize(inferType(value.value)));
    case 'regexp':
      return new RegexpType(value);
    case 'binary':
      return core.BINARY;
    case 'deferred':
      return core.DEFERRED;
    case 'timestamp':
      return new TimeType('Timestamp', value.nanoseconds, value.nanoseconds);
    case 'timespan':
      return new TimeType('Timespan', value.nanoseconds, value.nanoseconds);
    case 'semver':
      return core.SEMVER;
    case 'semver-range':
      return core.SEMVER_RANGE;
    case 'uri':
      return new UriType(constraintsOfUri(value));
    case 'object':
      return inferObject(value);
    case 'iterator':
      return new WrapperType('Iterator', value.elementType);
    default:
      return new WrapperType('Type', value);
  }
}

function inferObject({ type, attributes }: PuppetObject): Type {
  const names = [...type.definition.typeParameters.keys()];
  if (names.length === 0) return type;
  return constrain(type, new PuppetHash(names.map((name) => [name, attributes.get(name) ?? null])));
}

/** The narrowest type of a value, with a Tuple for an array and, where it can, a Struct for a hash. */
export function inferDetailedType(value: Value): Type {
  if (isArray(value) && value.length > 0) return new TupleType(value.map(inferDetailedType));
  if (value instanceof SemVer) return new SemVerType([exactRange(value)]);
  if (!isHash(value) || value.size === 0) return inferType(value);
  const names = value.keys().filter((key): key is string => typeof key === 'string' && key !== '');
  const types = value.values().map(inferDetailedType);
  if (names.length === value.size) {
    return new StructType(
      names.map((name, index) => ({ name, optional: false, type: types[index] ?? core.ANY })),
    );
  }
  const keys = core.variantOf(value.keys().map(inferDetailedType));
  return new HashType(keys, core.variantOf(types), core.exactly(value.size));
}

/** For messages: `String`, `Hash`, `Error` and so on. */
export function typeNameOf(value: Value): string {
  if (isArray(value)) return 'Array';
  if (isHash(value)) return 'Hash';
  return isType(value) ? 'Type' : core.nameOfType(inferType(value));
}

function commonTypeOf(values: readonly Value[]): Type {
  // Growing an Enum one string at a time would take quadratic time.
  if (values.every((value) => typeof value === 'string') && new Set(values).size > 1)
    return new EnumType(values);
  return values.map(inferType).reduce(commonType, core.UNIT);
}

/** Undef adds nothing here, as in Puppet: the common type of 1 and undef is Integer[1, 1]. */
function commonType(one: Type, other: Type): Type {
  if (one.kind === 'Undef' || one.kind === 'Unit') return other;
  if (other.kind === 'Undef' || isAssignable(one, other)) return one;
  if (isAssignable(other, one)) return other;
  const covers = (wide: Type): boolean => isAssignable(wide, one) && isAssignable(wide, other);
  return (
    commonStringType(one, other) ??
    commonTypeOfKind(one, other) ??
    [core.NUMERIC, core.SCALAR_DATA, core.SCALAR, core.DATA, core.RICH_DATA].find(covers) ??
    core.ANY
  );
}

function commonStringType(one: Type, other: Type): Type | undefined {
  if (one.kind !== 'String' && one.kind !== 'Enum') return undefined;
  if (other.kind !== 'String' && other.kind !== 'Enum') return undefined;
  const listed = [one, other].flatMap<string | null>((type) =>
    type.kind === 'Enum' ? type.values : [type.value],
  );
  if (listed.every((text) => text !== null)) return new EnumType(listed);
  if (one.kind === 'Enum' || other.kind === 'Enum') return new EnumType([]);
  if (!one.size || !other.size) return core.STRING;
  return new StringType({
    min: Math.min(one.size.min, other.size.min),
    max: Math.max(one.size.max, other.size.max),
  });
}

function commonTypeOfKind(one: Type, other: Type): Type | undefined {
  if (one.kind !== other.kind) return undefined;
  if (one instanceof NumberType && other instanceof NumberType) return spanning(one, other);
  if (one.kind === 'Array' && other.kind === 'Array')
    return new ArrayType(commonType(one.element, other.element));
  if (one.kind === 'Hash' && other.kind === 'Hash') {
    return new HashType(commonType(one.key, other.key), commonType(one.value, other.value));
  }
  if (one.kind === 'Resource' && other.kind === 'Resource') {
    return new ResourceType(one.typeName === other.typeName ? one.typeName : null);
  }
  if (one.kind === 'Pattern' && other.kind === 'Pattern') {
    return new PatternType(distinct([...one.patterns, ...other.patterns]));
  }
  if (one.kind === 'Variant' && other.kind === 'Variant') return core.variantOf([one, other]);
  if (one.kind === 'Type' && other.kind === 'Type') {
    return new WrapperType('Type', commonType(one.type ?? core.UNDEF, other.type ?? core.UNDEF));
  }
  if (one.kind === 'Class') return new ClassType();
  if (one.kind === 'Callable') return new CallableType();
  return one.kind === 'Regexp' ? core.REGEXP : undefined;
}

/** Drops what ties a type to particular values: ranges, sizes and listed strings. */
export function generalize(type: Type): Type {
  switch (type.kind) {
    case 'Boolean':
    case 'Integer':
    case 'Float':
    case 'String':
    case 'Timestamp':
    case 'Timespan':
    case 'URI':
    case 'Collection':
      return core.coreType(type.kind) ?? type;
    case 'Enum': {
      const lengths = type.values.map(lengthOf).sort((one, other) => one - other);
      return new StringType(lengths.length > 0 ? { min: lengths[0] ?? 0, max: lengths.at(-1) ?? 0 } : null);
    }
    case 'Array':
      return new ArrayType(generalize(type.element));
    case 'Hash':
      return type.size?.max === 0 ? type : new HashType(generalize(type.key), generalize(type.value));
    case 'Tuple':
      return new TupleType(type.types.map(generalize), type.size);
    case 'Struct':
      return new StructType(type.members.map((member) => ({ ...member, type: generalize(member.type) })));
    case 'Variant':
      return core.variantOf(type.types.map(generalize));
    case 'Object':
      return type.constraints ? constrain(type, null) : type;
    default:
      return type instanceof WrapperType
        ? new WrapperType(type.kind, type.type && generalize(type.type))
        : type;
  }
}
