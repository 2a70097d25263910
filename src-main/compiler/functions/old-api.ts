import { interpolate, isArray, isHash, isRich, PuppetHash, toJson, type Value } from '../../values';
import type { Builtin } from './declare';

const AS_TEXT = ['regexp', 'semver', 'semver-range', 'binary', 'timespan', 'timestamp'];

function convert(value: Value): Value {
  if (isArray(value)) return value.map(convert);
  if (isHash(value))
    return new PuppetHash(value.entries().map(([key, held]) => [convert(key), convert(held)]));
  if (!isRich(value)) return value;
  // This also rejects an Iterator.
  if (['Resource', 'Class', 'iterator'].includes(value.kind)) return String(toJson(value));
  return AS_TEXT.includes(value.kind) ? interpolate(value) : value;
}

/** Some built-ins still use Puppet 3's interface: undef arrives as '', rich values as text, and a lambda not at all. */
export const onOldApi = (declared: Builtin): Builtin => ({
  ...declared,
  call(context, args) {
    const converted = args.map((arg) => convert(arg ?? ''));
    return declared.call(context, converted, undefined);
  },
});
