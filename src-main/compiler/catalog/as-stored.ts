/** What Puppet Server makes of a resource when it hands the catalog to PuppetDB. */
import type { Json } from '../../../src-shared/catalog';
import type { JsonObject } from '../../../src-shared/settings';
import { interpolate, isArray, isHash, isRich, rubyToS, Sensitive, toJson, type Value } from '../../values';
import type { Dialect } from '../dialects/dialect';
import type { Resource } from '../model';
import { namevarOf } from './resource';
import { finalParameters } from './to-catalog';

const UNORDERED = new Set(['alias', 'audit', 'before', 'check', 'notify', 'require', 'subscribe', 'tag']);

/** Ruby adds the object's number, which differs from one compile to the next. */
const INNER_SENSITIVE = /^#<Sensitive \[value redacted\]:\d+>$/;
const ANY_SENSITIVE = '#<Sensitive [value redacted]:0>';

function stringified(value: Value, writeSensitive: (value: Sensitive) => Json): Json {
  const inner = (part: Value): Json => stringified(part, writeSensitive);
  if (typeof value === 'string')
    return INNER_SENSITIVE.test(value) ? ANY_SENSITIVE : value.replaceAll('\0', '\ufffd');
  if (isArray(value)) return value.map(inner);
  if (isHash(value)) {
    const entries = value.entries().map(([key, item]) => [rubyToS(key), inner(item)] as const);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
  if (value instanceof Sensitive) return writeSensitive(value);
  return isRich(value) ? interpolate(value) : toJson(value);
}

function sortedIfUnordered(parameter: string, value: Value): Value {
  if (!UNORDERED.has(parameter) || !isArray(value)) return value;
  return value.toSorted((a, b) => Buffer.compare(Buffer.from(rubyToS(a)), Buffer.from(rubyToS(b))));
}

/** Rich values become text, hashes lose their order, and the lists of some metaparameters are sorted. A stored value stays as it is. */
export const storedValue = (parameter: string, value: Value): Json =>
  stringified(sortedIfUnordered(parameter, value), () => ANY_SENSITIVE);

/** The same for a client that does not ask for rich data, which still gets what a Sensitive holds. */
export const servedValue = (parameter: string, value: Value): Json =>
  stringified(sortedIfUnordered(parameter, value), (secret) => ({
    __ptype: 'Sensitive',
    __pvalue: servedValue('', secret.value),
  }));

/** Sensitive parameters are left out, and a name that is not the title becomes an alias. */
export function storedParameters(resource: Resource, dialect: Dialect): JsonObject {
  const parameters = finalParameters(resource, dialect);
  const [name, alias] = [parameters.get(namevarOf(resource.nativeType)), parameters.get('alias')];
  if ((resource.nativeType?.keyAttributes.length ?? 1) === 1) {
    const aliases = alias === undefined ? [] : isArray(alias) ? [...alias] : [alias];
    if (
      name !== undefined &&
      !(name instanceof Sensitive) &&
      (resource.nativeType?.isomorphic ?? true) &&
      !aliases.includes(name)
    )
      aliases.push(name);
    if (aliases.length > 0) parameters.set('alias', aliases);
  }
  const kept = [...parameters].filter(([, value]) => !(value instanceof Sensitive));
  return Object.fromEntries(kept.map(([key, value]) => [key, storedValue(key, value)]));
}
