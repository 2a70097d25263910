import { PuppetError } from '../error';
import { lengthOf } from '../strings';
import { excerpt } from '../text';
import { isArray, isHash, isNumeric, Sensitive, type PuppetHash, type Value } from '../value';
import { unaliased } from './alias';
import { ANY, nameOfType } from './core';
import { typeNameOf } from './infer';
import { isInstance } from './instance';
import { describeSize, fitsSize, sizeOfTuple, tupleMember } from './size';
import { isType, type Size, type StructType, type Type } from './type';
import { expandedTypeString, typeToString } from './type-text';

const LONGEST_TYPE_SHOWN = 160;

/**
 * Says why a value is not of a type, in words that follow a subject: `expects a String value, got Integer`.
 * Inside a collection it leads to the first part that is wrong: `entry 'port' expects ...`.
 */
export function describeMismatch(type: Type, value: Value): string {
  return (
    describeInside(type, value) ?? `expects ${describeExpected(type)}, got ${describeActual(type, value)}`
  );
}

export function assertInstance(subject: string, type: Type, value: Value, parameter?: string): void {
  if (!isInstance(type, value))
    throw new PuppetError(
      { code: 'type-mismatch', parameter },
      `${subject} ${describeMismatch(type, value)}`,
    );
}

export const withArticle = (noun: string): string => `${/^(?:[AEIO]|Un)/i.test(noun) ? 'an' : 'a'} ${noun}`;

function listChoices(choices: readonly string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

/** The types that a value could have matched, with unions taken apart. */
function alternativesOf(type: Type, seen = new Set<Type>()): Type[] {
  if (seen.has(type)) return [];
  seen.add(type);
  const plain = unaliased(type);
  if (plain.kind === 'Variant') return plain.types.flatMap((member) => alternativesOf(member, seen));
  const isUndefWrapper = plain.kind === 'Optional' || plain.kind === 'NotUndef';
  return isUndefWrapper && plain.type ? alternativesOf(plain.type, seen) : [plain];
}

function describeInside(type: Type, value: Value): string | undefined {
  const descriptions = alternativesOf(type).flatMap((alternative) => describePart(alternative, value) ?? []);
  return descriptions.length === 1 ? descriptions[0] : undefined;
}

function describePart(type: Type, value: Value): string | undefined {
  if (isArray(value) && (type.kind === 'Array' || type.kind === 'Tuple')) {
    const typeAt = (index: number): Type =>
      type.kind === 'Array' ? type.element : (tupleMember(type, index) ?? ANY);
    const wrong = value.findIndex((element, index) => !isInstance(typeAt(index), element));
    const size = sizeMismatch(type.kind === 'Array' ? type.size : sizeOfTuple(type), value.length);
    return (
      size ??
      (wrong < 0 ? undefined : `index ${wrong} ${describeMismatch(typeAt(wrong), value[wrong] ?? null)}`)
    );
  }
  if (isHash(value) && type.kind === 'Hash') {
    for (const [key, held] of value) {
      if (!isInstance(type.key, key)) return `key ${excerpt(key)} ${describeMismatch(type.key, key)}`;
      if (!isInstance(type.value, held)) return `entry ${excerpt(key)} ${describeMismatch(type.value, held)}`;
    }
    return sizeMismatch(type.size, value.size);
  }
  if (isHash(value) && type.kind === 'Struct') return describeStruct(type, value);
  if (typeof value !== 'string' || type.kind !== 'String' || !type.size) return undefined;
  return `expects a String of length ${describeSize(type.size)}, got ${value ? `length ${lengthOf(value)}` : "''"}`;
}

const sizeMismatch = (size: Size | null, count: number): string | undefined =>
  size && !fitsSize(size, count) ? `expects size to be ${describeSize(size)}, got ${count}` : undefined;

function describeStruct({ members }: StructType, hash: PuppetHash): string | undefined {
  const stray = hash.keys().find((key) => !members.some(({ name }) => name === key));
  if (stray !== undefined) return `has an unrecognized key ${excerpt(stray)}`;
  for (const { name, optional, type } of members) {
    const held = hash.get(name);
    if (held === undefined && !optional) return `expects a value for key '${name}'`;
    if (held !== undefined && !isInstance(type, held))
      return `entry '${name}' ${describeMismatch(type, held)}`;
  }
  return undefined;
}

function describeExpected(type: Type): string {
  const expanded = expandedTypeString(type);
  const text = expanded.length > LONGEST_TYPE_SHOWN ? typeToString(type) : expanded;
  const { kind } = unaliased(type);
  if (kind === 'Enum' || kind === 'Pattern') return `a match for ${text}`;
  if (type.kind === 'Variant') return `a value of type ${listChoices(type.types.map(typeToString))}`;
  if (type.kind === 'Optional' && type.type) return `a value of type Undef or ${typeToString(type.type)}`;
  return type.kind === 'Alias' ? `a value of type ${text}` : `${withArticle(text)} value`;
}

/** Shows the value itself where its type alone would not explain the mismatch. */
function describeActual(expected: Type, value: Value): string {
  if (isType(value)) return `the type ${excerpt(value)}`;
  if (value instanceof Sensitive) return `Sensitive[${typeNameOf(value.value)}]`;
  const name = typeNameOf(value);
  const near = typeof value === 'string' ? ['String', 'Enum', 'Pattern'] : [name];
  const isNear = alternativesOf(expected).some((type) => near.includes(nameOfType(type)));
  return isNear && (isNumeric(value) || typeof value !== 'object') ? excerpt(value) : name;
}
