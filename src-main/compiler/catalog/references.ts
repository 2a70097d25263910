import {
  capitalizeSegments,
  ClassType,
  isArray,
  isHash,
  PuppetHash,
  referenceText,
  ResourceType,
  type Value,
} from '../../values';

export type Reference = ResourceType | ClassType;

export const isReference = (value: Value): value is Reference =>
  value instanceof ResourceType || value instanceof ClassType;

export const classTitle = (name: string): string =>
  name === '' ? 'main' : capitalizeSegments(name.startsWith('::') ? name.slice(2) : name);

export { referenceText };

const REFERENCE = /^([^[\]]+)\[(.+)\]$/s;

export function parseReference(text: string): { readonly type: string; readonly title: string } | undefined {
  const [, type, title] = REFERENCE.exec(text) ?? [];
  return type === undefined || title === undefined ? undefined : { type, title };
}

export function flatten(values: readonly Value[]): Value[] {
  const flat: Value[] = [];
  addFlattened(flat, values);
  return flat;
}

function addFlattened(flat: Value[], values: readonly Value[]): void {
  for (const value of values) {
    if (isArray(value)) addFlattened(flat, value);
    else flat.push(value);
  }
}

/** References become text, as they are in a catalog. Gives the value itself if it holds none. */
export function withReferencesAsText(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (isReference(value)) return referenceText(value);
  if (isArray(value)) {
    const elements = value.map(withReferencesAsText);
    return elements.every((element, index) => element === value[index]) ? value : elements;
  }
  if (!isHash(value)) return value;
  const entries = value.entries();
  const converted = withReferencesAsText(entries);
  return converted === entries
    ? value
    : new PuppetHash(entries.map(([key, item]) => [withReferencesAsText(key), withReferencesAsText(item)]));
}
