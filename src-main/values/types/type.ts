import type {
  CollectionType,
  ArrayType,
  HashType,
  TupleType,
  StructType,
  VariantType,
  WrapperType,
  CallableType,
  InitType,
  RuntimeType,
} from './composite-types';
import type {
  ResourceType,
  ClassType,
  TypeReference,
  AliasType,
  ObjectType,
  TypeSetType,
} from './named-types';
import type {
  SimpleType,
  BooleanType,
  NumberType,
  TimeType,
  StringType,
  EnumType,
  PatternType,
  RegexpType,
  SemVerType,
  UriType,
} from './scalar-types';

export { isType, type Size } from './base-type';
export * from './composite-types';
export * from './named-types';
export * from './scalar-types';

/** Every data type, told apart by `kind`. Types are plain data; the operations on them sit beside this file. */
export type Type =
  | SimpleType
  | BooleanType
  | NumberType
  | TimeType
  | StringType
  | EnumType
  | PatternType
  | RegexpType
  | SemVerType
  | UriType
  | CollectionType
  | ArrayType
  | HashType
  | TupleType
  | StructType
  | VariantType
  | WrapperType
  | CallableType
  | InitType
  | RuntimeType
  | ResourceType
  | ClassType
  | TypeReference
  | AliasType
  | ObjectType
  | TypeSetType;
