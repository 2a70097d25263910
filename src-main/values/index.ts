/** Puppet's values and types, and what can be done with them. */
export { access } from './access';
export { arithmetic, negate } from './arithmetic';
export { chunks, distinct, flatten } from './collections';
export {
  caseMatch,
  compareOp,
  equals,
  isIn,
  matchOp,
  naturalOrder,
  orderOf,
  strictEquals,
  type Matched,
} from './compare';
export { splitDottedKey } from './dotted-key';
export { factsFrom, PuppetError, type ErrorFacts } from './error';
export { scanf } from './format/scanf';
export { sprintf } from './format/sprintf';
export { identityOf } from './hash';
export { elementsOf, elementTypeOf, iterate } from './iterable';
export { checkParameterValue, fromJson, isTextList, setField, toJson, toOrderedJson } from './json';
export { checkCount, checkLength, joinWithinLimit } from './limits';
export { newInstance } from './new/new';
export { newObject } from './new/new-object';
export {
  absolute,
  compareNumbers,
  floorDivide,
  floorModulo,
  leadingFloat,
  leadingInteger,
  parseRubyFloat,
  truncate,
} from './numbers';
export {
  checkedRegexp,
  escapeRegex,
  expandReplacement,
  matchesOf,
  matchRegex,
  regexpOfLiteral,
  replaceMatches,
  splitByRegex,
  type Regex,
} from './regex/regex';
export { serialOf } from './rich-value';
export { compareVersions, parseVersion, parseVersionRange, rangeIncludes } from './semver';
export { holdsText, partsOf, unshared } from './sharing';
export { parseSignature, selectOverload, type Signature, type SignatureParameter } from './signature';
export {
  capitalize,
  charactersOf,
  compareText,
  downcase,
  lengthOf,
  quote,
  requireUtf8,
  strip,
  stripEnd,
  stripStart,
  withoutTrailingEmpty,
} from './strings';
export { formatAsPuppet4, interpolateAsPuppet4, PUPPET_4_TYPES } from './puppet-4';
export { excerpt, interpolate, puppetLiteral, rubyInspect, rubyToS } from './text';
export { formatTimespan } from './time/timespan';
export { formatTimestamp } from './time/timestamp';
export { checkAlias, unaliased } from './types/alias';
export { isAssignable } from './types/assignable';
export {
  ANY,
  ANY_SIZE,
  ARRAY,
  CORE_TYPES,
  coreType,
  ERROR,
  HASH,
  nameOfType,
  OBJECT,
  variantOf,
} from './types/core';
export { generalize, inferDetailedType, inferType, typeNameOf } from './types/infer';
export { isInstance } from './types/instance';
export { isLasting, MadeFromTypes, noting } from './types/lasting';
export { assertInstance, describeMismatch } from './types/mismatch';
export {
  asObject,
  attributeOf,
  defineObjectType,
  defineTypeSet,
  initAttributes,
  initHashOf,
} from './types/object';
export {
  builtInType,
  interpretLiteral,
  interpretType,
  parseType,
  type TypeResolver,
} from './types/parse-type';
export { asPassed, isPassedReference, referenceText } from './types/references';
export {
  AliasType,
  ArrayType,
  capitalizeSegments,
  ClassType,
  isType,
  NumberType,
  ObjectType,
  RegexpType,
  ResourceType,
  TypeSetType,
  WrapperType,
  type Size,
  type Type,
} from './types/type';
export { typeToString } from './types/type-text';
export {
  Binary,
  Default,
  DEFAULT,
  UNDEF_SYMBOL,
  Deferred,
  isArray,
  isHash,
  isNumeric,
  isRich,
  isTruthy,
  PuppetHash,
  PuppetIterator,
  PuppetObject,
  PuppetRegexp,
  SemVer,
  type SemVerRange,
  Sensitive,
  Timespan,
  Timestamp,
  Uri,
  type Entry,
  type Numeric,
  type Rich,
  type Value,
} from './value';
export { announceWork, COUNTED_WORK, OutOfWork, STEPS, stepsToScan, WorkMeter } from './work';
export { URI_PARTS } from './uri';
