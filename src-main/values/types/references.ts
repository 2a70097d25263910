import { flatten } from '../collections';
import { PuppetError } from '../error';
import { isArray, type Value } from '../value';
import { typeNameOf } from './infer';
import { capitalizeSegments, ClassType, ResourceType, TypeReference } from './type';

const CLASS_NAME = /^(?:::)?[a-z]\w*(?:::[a-z]\w*)*$/i;

const fault = (message: string): PuppetError => new PuppetError('bad-reference', message);

/** `File['a']`, `Class['b']` or `Resource['file', 'a']`. Several titles, or an array, give an array. */
export function references(base: ResourceType | ClassType, keys: readonly Value[]): Value {
  if (base.kind === 'Class') return forEachTitle(keys, classReference);
  const typeName = base.typeName ?? resourceTypeName(keys[0] ?? null);
  const titles = base.typeName === null ? keys.slice(1) : keys;
  if (titles.length === 0) return new ResourceType(typeName);
  return forEachTitle(titles, (title) => {
    if (typeof title === 'string') return new ResourceType(typeName, title);
    throw fault(`Cannot use ${typeNameOf(title)} where a resource title String is expected`);
  });
}

function forEachTitle(keys: readonly Value[], refer: (title: Value) => Value): Value {
  const made = flatten(keys)
    .filter((title) => title !== null)
    .map(refer);
  return keys.length > 1 || isArray(keys[0]) ? made : (made[0] ?? null);
}

function resourceTypeName(key: Value): string {
  const name = key instanceof ResourceType ? key.typeName : key instanceof TypeReference ? key.text : key;
  if (typeof name !== 'string')
    throw fault(`Resource[] expects the name of a resource type, got ${typeNameOf(key)}`);
  const isCapitalizedInPart = /^[A-Z].*::[a-z]/.test(name);
  if (!CLASS_NAME.test(name) || isCapitalizedInPart)
    throw fault(`'${name}' is not a valid name for a resource type`);
  return name;
}

function classReference(name: Value): ClassType {
  if (typeof name !== 'string')
    throw fault(`Class[] expects the name of a class as a String, got ${typeNameOf(name)}`);
  if (!CLASS_NAME.test(name)) throw fault(`'${name}' is not a valid name for a class`);
  return new ClassType(name);
}

/** A reference that becomes a parameter turns into a Ruby object of another class, which prints and compares its own way. */
export function asPassed(value: Value): Value {
  if (value instanceof ResourceType && value.title !== null)
    return new ResourceType(value.typeName, value.title, true);
  return value instanceof ClassType && value.className !== null
    ? new ClassType(value.className, true)
    : value;
}

export const isPassedReference = (value: Value): value is (ResourceType | ClassType) & { isPassed: true } =>
  (value instanceof ResourceType || value instanceof ClassType) && value.isPassed;

/** As a catalog writes a reference: `File[/etc/motd]`, `Class[Apache::Mod]`. */
export function referenceText(reference: ResourceType | ClassType): string {
  const isClass = reference.kind === 'Class' || reference.typeName === 'Class';
  const title = (reference.kind === 'Class' ? reference.className : reference.title) ?? '';
  if (!isClass) return `${reference.typeName ?? 'Resource'}[${title}]`;
  return `Class[${title ? capitalizeSegments(title.replace(/^::/, '')) : 'main'}]`;
}
