import { numberToString } from '../numbers';
import { quote } from '../strings';
import { puppetLiteral } from '../text';
import { DEFAULT, Timespan, Timestamp, type Value } from '../value';
import { definitionOf } from './alias';
import { acceptsUndef } from './assignable';
import { CORE_TYPES, nameOfType } from './core';
import {
  isType,
  type Attribute,
  type CallableType,
  type NumberType,
  type ObjectType,
  type Size,
  type StructMember,
  type TimeType,
  type Type,
} from './type';

type Write = (type: Type) => string;

/** A type as it is written in Puppet. Aliases appear by name. */
export const typeToString: Write = (type) => write(type, typeToString);

/** Follows each alias by its definition, as in `Port = Integer[1, 65535]`. */
export function expandedTypeString(type: Type, open: readonly Type[] = []): string {
  if (type.kind !== 'Alias') return write(type, (part) => expandedTypeString(part, open));
  if (open.includes(type) || CORE_TYPES.includes(type)) return type.name;
  return `${type.name} = ${expandedTypeString(definitionOf(type), [...open, type])}`;
}

/** An Object type with its definition spelt out, which is how Puppet interpolates one. */
export function objectTypeString(type: ObjectType): string {
  const { parent, attributes } = type.definition;
  if (type.constraints || type.name === 'Object') return typeToString(type);
  const own = attributes.filter((attribute) => !parent?.definition.attributes.includes(attribute));
  const section = (isConstant: boolean, write: (attribute: Attribute) => string): string | null => {
    const members = own.filter(({ kind }) => (kind === 'constant') === isConstant);
    const entries = members.map((member) => `${quote(member.name)} => ${write(member)}`);
    return entries.length > 0 ? `{${entries.join(', ')}}` : null;
  };
  const fields = Object.entries({
    name: type.name && quote(type.name),
    parent: parent && typeToString(parent),
    attributes: section(false, ({ type, value }) =>
      value === undefined
        ? typeToString(type)
        : `{type => ${typeToString(type)}, value => ${puppetLiteral(value)}}`,
    ),
    constants: section(true, ({ value = null }) => puppetLiteral(value)),
  });
  return `Object[{${fields.flatMap(([key, text]) => (text ? `${key} => ${text}` : [])).join(', ')}}]`;
}

function write(type: Type, part: Write): string {
  const name = type.kind === 'Resource' ? (type.typeName ?? type.kind) : nameOfType(type);
  const parameters = parametersOf(type, part);
  return parameters.length > 0 ? `${name}[${parameters.join(', ')}]` : name;
}

export function parametersOf(type: Type, part: Write): string[] {
  const literal = (value: Value): string => (isType(value) ? part(value) : puppetLiteral(value));
  const present = (value: Value): string[] => (value === null ? [] : [literal(value)]);
  switch (type.kind) {
    case 'Boolean':
      return present(type.value);
    case 'Integer':
    case 'Float':
      return rangeParameters(type);
    case 'Timestamp':
    case 'Timespan':
      return timeBounds(type).map(literal);
    case 'String':
    case 'Collection':
      return sizeParameters(type.size);
    case 'Enum':
      return [...type.values.map(quote), ...(type.ignoresCase ? ['true'] : [])];
    case 'Pattern':
      return type.patterns.map(literal);
    case 'Regexp':
      return present(type.pattern);
    case 'SemVer':
      return type.ranges.map(literal);
    case 'URI':
      return present(type.constraints);
    case 'Array':
      return collectionParameters([type.element], type.size, part);
    case 'Hash':
      return collectionParameters([type.key, type.value], type.size, part);
    case 'Tuple':
      return type.types.length > 0 ? [...type.types.map(part), ...sizeParameters(type.size)] : [];
    case 'Struct':
      if (type.members.length === 0) return [];
      return [`{${type.members.map((member) => `${structKey(member)} => ${part(member.type)}`).join(', ')}}`];
    case 'Variant':
      return type.types.map(part);
    case 'Optional':
    case 'NotUndef':
      return present(type.type?.kind === 'String' ? (type.type.value ?? type.type) : type.type);
    case 'Sensitive':
      return type.type?.kind === 'Any' ? [] : present(type.type);
    case 'Type':
    case 'Iterable':
    case 'Iterator':
      return present(type.type);
    case 'Callable':
      return callableParameters(type, part);
    case 'Init':
      return [...present(type.type), ...type.args.map(literal)];
    case 'Runtime':
      return type.runtime === null ? [] : [type.runtime, literal(type.name)];
    case 'Resource':
      return present(type.title);
    case 'Class':
      return type.className === null ? [] : [type.className];
    case 'TypeReference':
      return [quote(type.text)];
    case 'Object':
      return objectParameters(type).map(literal);
    default:
      return [];
  }
}

function rangeParameters({ from, to }: NumberType): string[] {
  const lower = from === -Infinity ? 'default' : numberToString(from);
  if (to !== Infinity) return [lower, numberToString(to)];
  return from === -Infinity ? [] : [lower];
}

/** An open end has no value. */
export function timeBound({ kind }: TimeType, bound: bigint | number): Value {
  if (typeof bound === 'number') return null;
  return kind === 'Timestamp' ? new Timestamp(bound) : new Timespan(bound);
}

function timeBounds(type: TimeType): Value[] {
  const [from, to] = [timeBound(type, type.from), timeBound(type, type.to)];
  if (to !== null && type.from !== type.to) return [from ?? DEFAULT, to];
  return from === null ? [] : [from];
}

function sizeParameters(size: Size | null): string[] {
  return size ? [size.min, size.max].filter(Number.isFinite).map((bound) => String(BigInt(bound))) : [];
}

function collectionParameters(types: Type[], size: Size | null, part: Write): string[] {
  if (size?.max === 0) return ['0', '0'];
  if (size === null && types.every(({ kind }) => kind === 'Any')) return [];
  return [...types.map(part), ...sizeParameters(size)];
}

/** A bare key is optional exactly when its value may be undef. */
function structKey({ name, optional, type }: StructMember): string {
  if (optional === acceptsUndef(type)) return quote(name);
  return `${optional ? 'Optional' : 'NotUndef'}[${quote(name)}]`;
}

function callableParameters({ parameters, block, returns }: CallableType, part: Write): string[] {
  const written: string[] = [];
  if (parameters) {
    written.push(...parameters.types.filter(({ kind }) => kind !== 'Unit').map(part));
    written.push(...(parameters.types.length > 0 ? sizeParameters(parameters.size) : ['0', '0']));
    if (block) written.push(part(block));
  }
  return returns ? [`[${written.join(', ')}]`, part(returns)] : written;
}

function objectParameters({ constraints, definition }: ObjectType): Value[] {
  if (!constraints) return [];
  if (definition.typeParameters.size > 2) return [constraints];
  const names = [...definition.typeParameters.keys()];
  const used = names.slice(0, names.findLastIndex((name) => constraints.has(name)) + 1);
  return used.map((name) => (constraints.has(name) ? (constraints.get(name) ?? null) : DEFAULT));
}
