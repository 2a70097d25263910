import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { byName } from './key-order';

/** A copy of `facts` with each dotted name, such as `os.release.major`, set. Null removes a fact. */
export function withOverrides(facts: JsonObject, overrides: JsonObject = {}): JsonObject {
  return Object.entries(overrides).reduce(
    (result, [name, value]) =>
      withValue(result, Object.hasOwn(result, name) ? [name] : name.split('.'), value),
    facts,
  );
}

/** A copy of `facts` with those of the dotted names set that it lacks. */
export function withDefaults(facts: JsonObject, defaults: JsonObject = {}): JsonObject {
  const isLacking = (name: string): boolean => !Object.hasOwn(facts, name) && !has(facts, name.split('.'));
  return withOverrides(
    facts,
    Object.fromEntries(Object.entries(defaults).filter(([name]) => isLacking(name))),
  );
}

/** Whatever is not a hash counts as having every part, so that a default never replaces it. */
function has(value: Json | undefined, [name, ...rest]: string[]): boolean {
  if (name === undefined || !isObject(value)) return value !== undefined;
  const fields = byName(value);
  return Object.hasOwn(fields, name) && has(fields[name], rest);
}

/** The later win. Extensions are merged by name, so that setting one does not hide the others. */
export function mergedTrusted(...layers: (JsonObject | undefined)[]): JsonObject {
  const extensions = layers.map((layer) => layer?.extensions).filter(isObject);
  const merged = (all: (JsonObject | undefined)[]): JsonObject =>
    Object.fromEntries(all.flatMap((each) => Object.entries(each ?? {})));
  return { ...merged(layers), ...(extensions.length > 0 && { extensions: merged(extensions) }) };
}

function withValue(object: JsonObject, [name = '', ...rest]: string[], value: Json): JsonObject {
  const { [name]: current, ...others } = object;
  if (value === null && rest.length === 0) return others;
  if (value === null && !isObject(current)) return object;
  return {
    ...object,
    [name]: rest.length === 0 ? value : withValue(isObject(current) ? byName(current) : {}, rest, value),
  };
}
