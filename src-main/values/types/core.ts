import { PuppetRegexp, type Value } from '../value';
import {
  AliasType,
  ArrayType,
  BooleanType,
  CallableType,
  ClassType,
  CollectionType,
  EnumType,
  HashType,
  InitType,
  NumberType,
  ObjectType,
  PatternType,
  RegexpType,
  ResourceType,
  RuntimeType,
  SemVerType,
  SimpleType,
  StringType,
  StructType,
  TimeType,
  TupleType,
  TypeReference,
  TypeSetType,
  UriType,
  VariantType,
  WrapperType,
  type Attribute,
  type Size,
  type Type,
} from './type';

export const ANY_SIZE: Size = { min: 0, max: Infinity };
export const exactly = (count: number): Size => ({ min: count, max: count });

export const ANY = new SimpleType('Any');
export const UNDEF = new SimpleType('Undef');
export const UNIT = new SimpleType('Unit');
export const DEFAULT_TYPE = new SimpleType('Default');
export const SCALAR = new SimpleType('Scalar');
export const SCALAR_DATA = new SimpleType('ScalarData');
export const BINARY = new SimpleType('Binary');
export const SEMVER_RANGE = new SimpleType('SemVerRange');
const BOOLEAN = new BooleanType();
export const NUMERIC = new NumberType('Numeric');
export const INTEGER = new NumberType('Integer');
export const FLOAT = new NumberType('Float');
export const STRING = new StringType();
const NON_EMPTY_STRING = new StringType({ min: 1, max: Infinity });
export const CHARACTER = new StringType(exactly(1));
export const REGEXP = new RegexpType();
export const SEMVER = new SemVerType();
const URI = new UriType();
export const COLLECTION = new CollectionType();
export const ARRAY = new ArrayType(ANY);
export const HASH = new HashType(ANY, ANY);
export const EMPTY_ARRAY = new ArrayType(UNIT, exactly(0));
export const EMPTY_HASH = new HashType(UNIT, UNIT, exactly(0));
const TYPE = new WrapperType('Type');
const SENSITIVE = new WrapperType('Sensitive');
const ITERABLE = new WrapperType('Iterable');
const TYPE_SET = new TypeSetType();

export const optional = (type: Type): Type => new WrapperType('Optional', type);

/** Nested variants are spliced in and repeats dropped; a single member stands for itself. */
export function variantOf(types: readonly Type[]): Type {
  const members = new Map<string, Type>();
  for (const type of types.flatMap((each) => (each.kind === 'Variant' ? each.types : each))) {
    members.set(type.kind + type.identity(), type);
  }
  const [only, ...others] = members.values();
  return only && others.length === 0 ? only : new VariantType([...members.values()]);
}

function recordType(
  name: string,
  members: () => [name: string, type: Type, value?: Value][],
  typeParameters: ReadonlyMap<string, Type> = new Map(),
): ObjectType {
  return new ObjectType(name, () => {
    const attributes = members().map(([name, type, value]): Attribute => ({
      name,
      type,
      value,
      kind: null,
      final: false,
    }));
    return { parent: null, attributes, equality: attributes.map(({ name }) => name), typeParameters };
  });
}

/** Every object is an instance of this one. */
export const OBJECT = recordType('Object', () => []);

/** What a part of a URI, or an attribute of an Error, may be required to match. */
export const TEXT_CONSTRAINT = optional(
  new VariantType([
    STRING,
    REGEXP,
    ...[new EnumType([]), new PatternType([]), new WrapperType('NotUndef'), UNDEF].map(
      (type) => new WrapperType('Type', type),
    ),
  ]),
);

export const DATA: AliasType = new AliasType(
  'Data',
  () => new VariantType([SCALAR_DATA, UNDEF, new HashType(STRING, DATA), new ArrayType(DATA)]),
);

const RICH_DATA_KEY = new AliasType('RichDataKey', () => new VariantType([STRING, NUMERIC]));

export const RICH_DATA: AliasType = new AliasType('RichData', () => {
  const leaves = [SCALAR, SEMVER_RANGE, BINARY, SENSITIVE, TYPE, TYPE_SET, URI, OBJECT, UNDEF, DEFAULT_TYPE];
  return new VariantType([...leaves, new HashType(RICH_DATA_KEY, RICH_DATA), new ArrayType(RICH_DATA)]);
});

export const DEFERRED = recordType('Deferred', () => [
  ['name', new PatternType([new PuppetRegexp('\\A[$]?[a-z][a-z0-9_]*(?:::[a-z][a-z0-9_]*)*\\z')])],
  ['arguments', optional(ARRAY), null],
]);

export const ERROR = recordType(
  'Error',
  () => [
    ['msg', NON_EMPTY_STRING],
    ['kind', optional(NON_EMPTY_STRING), null],
    ['details', optional(new HashType(NON_EMPTY_STRING, DATA)), null],
    ['issue_code', optional(NON_EMPTY_STRING), null],
  ],
  new Map([
    ['kind', TEXT_CONSTRAINT],
    ['issue_code', TEXT_CONSTRAINT],
  ]),
);

/** Every type that needs no definition, as it is without parameters. */
export const CORE_TYPES: readonly Type[] = [
  ...[
    ANY,
    UNDEF,
    DEFAULT_TYPE,
    SCALAR,
    SCALAR_DATA,
    BOOLEAN,
    NUMERIC,
    INTEGER,
    FLOAT,
    STRING,
    REGEXP,
    BINARY,
  ],
  ...[SEMVER, SEMVER_RANGE, URI, COLLECTION, ARRAY, HASH, TYPE, SENSITIVE, ITERABLE, TYPE_SET],
  ...[OBJECT, DEFERRED, ERROR, DATA, RICH_DATA, RICH_DATA_KEY],
  new AliasType('Puppet::LookupKey', () => RICH_DATA_KEY),
  new AliasType('Puppet::LookupValue', () => RICH_DATA),
  recordType('Annotation', () => []),
  recordType('Pcore', () => []),
  new SimpleType('CatalogEntry'),
  new TimeType('Timestamp'),
  new TimeType('Timespan'),
  new EnumType([]),
  new PatternType([]),
  new TupleType([]),
  new StructType([]),
  new VariantType([]),
  new WrapperType('Optional'),
  new WrapperType('NotUndef'),
  new WrapperType('Iterator'),
  new CallableType(),
  new InitType(),
  new RuntimeType(),
  new ResourceType(),
  new ClassType(),
  new TypeReference('UnresolvedReference'),
];

/** A type's name without its parameters. */
export function nameOfType(type: Type): string {
  return type.kind === 'Alias' || type.kind === 'Object' ? (type.name ?? type.kind) : type.kind;
}

const BY_NAME = new Map(CORE_TYPES.map((type) => [nameOfType(type).toLowerCase(), type]));

/** The name may be in any case. */
export const coreType = (name: string): Type | undefined => BY_NAME.get(name.toLowerCase());
