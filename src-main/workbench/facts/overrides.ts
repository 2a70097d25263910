import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';

/** A copy of `facts` with each dotted name, such as `os.release.major`, set. Null removes a fact. */
export function withOverrides(facts: JsonObject, overrides: JsonObject = {}): JsonObject {
  return Object.entries(overrides).reduce(
    (result, [name, value]) =>
      withValue(result, Object.hasOwn(result, name) ? [name] : name.split('.'), value),
    facts,
  );
}

function withValue(object: JsonObject, [name = '', ...rest]: string[], value: Json): JsonObject {
  const { [name]: current, ...others } = object;
  if (value === null && rest.length === 0) return others;
  if (value === null && !isObject(current)) return object;
  return {
    ...object,
    [name]: rest.length === 0 ? value : withValue(isObject(current) ? current : {}, rest, value),
  };
}
