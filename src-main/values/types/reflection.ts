import { PuppetHash, PuppetObject, type Value } from '../value';
import { definitionOf } from './alias';
import { ANY, optional } from './core';
import {
  NumberType,
  ObjectType,
  RegexpType,
  StringType,
  WrapperType,
  type Size,
  type StructMember,
  type Type,
} from './type';
import { timeBound } from './type-text';

const finite = (bound: bigint | number): Value => (Math.abs(Number(bound)) === Infinity ? null : bound);

const sizeType = (size: Size | null): Value =>
  size && new NumberType('Integer', BigInt(size.min), size.max === Infinity ? Infinity : BigInt(size.max));

function structElement({ name, optional: isOptional, type }: StructMember): Value {
  const names = ['key_type', 'value_type'];
  const elementType = new ObjectType('Pcore::StructElement', () => ({
    parent: null,
    attributes: names.map((name) => ({ name, type: ANY, kind: null, value: undefined, final: false })),
    equality: names,
    typeParameters: new Map(),
  }));
  const key = new StringType(null, name);
  return new PuppetObject(
    elementType,
    new Map(Object.entries({ key_type: isOptional ? optional(key) : key, value_type: type })),
  );
}

/** A catalog writes a type as an object with these attributes. */
export const attributesOfType = (type: Type): PuppetHash => PuppetHash.of(fieldsOf(type));

function fieldsOf(type: Type): Record<string, Value> {
  switch (type.kind) {
    case 'Numeric':
    case 'Integer':
    case 'Float':
      return { from: finite(type.from), to: finite(type.to) };
    case 'Timestamp':
    case 'Timespan':
      return { from: timeBound(type, type.from), to: timeBound(type, type.to) };
    case 'String':
      return { size_type_or_value: type.value ?? sizeType(type.size) };
    case 'Enum':
      return { values: type.values, case_insensitive: type.ignoresCase };
    case 'Pattern':
      return { patterns: type.patterns.map((pattern) => new RegexpType(pattern)) };
    case 'Regexp':
      return { pattern: type.pattern?.source ?? null };
    case 'SemVer':
      return { ranges: type.ranges };
    case 'URI':
      return { parameters: type.constraints };
    case 'Collection':
      return { size_type: sizeType(type.size) };
    case 'Array':
      return { element_type: type.element, size_type: sizeType(type.size) };
    case 'Hash':
      return { key_type: type.key, value_type: type.value, size_type: sizeType(type.size) };
    case 'Tuple':
      return { types: type.types, size_type: sizeType(type.size) };
    case 'Struct':
      return { elements: type.members.map(structElement) };
    case 'Variant':
      return { types: type.types };
    case 'Callable':
      return { param_types: type.parameters, block_type: type.block, return_type: type.returns };
    case 'Init':
      return { type: type.type, init_args: type.args };
    case 'Runtime':
      return { runtime: type.runtime, name_or_pattern: type.name };
    case 'Resource':
      return { type_name: type.typeName, title: type.title };
    case 'Class':
      return { class_name: type.className };
    case 'TypeReference':
      return { type_string: type.text };
    case 'Alias':
      return { name: type.name, type_expr: null, resolved_type: definitionOf(type) };
    default:
      return type instanceof WrapperType && type.kind !== 'Sensitive' ? { type: type.type } : {};
  }
}
