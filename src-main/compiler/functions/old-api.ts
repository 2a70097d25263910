import {
  interpolate,
  isArray,
  isHash,
  isRich,
  PuppetHash,
  toJson,
  UNDEF_SYMBOL,
  type Value,
} from '../../values';
import type { Builtin } from './declare';

const AS_TEXT = ['regexp', 'semver', 'semver-range', 'binary', 'timespan', 'timestamp'];

function convert(value: Value, undef: Value): Value {
  const inner = (part: Value): Value => convert(part ?? undef, undef);
  if (isArray(value)) return value.map(inner);
  if (isHash(value)) return new PuppetHash(value.entries().map(([key, held]) => [inner(key), inner(held)]));
  if (!isRich(value)) return value;
  // This also rejects an Iterator.
  if (['Resource', 'Class', 'iterator'].includes(value.kind)) return String(toJson(value));
  return AS_TEXT.includes(value.kind) ? interpolate(value) : value;
}

/** Some built-ins still use Puppet 3's interface: undef arrives as '', rich values as text, and a lambda not at all. */
export const onOldApi = (declared: Builtin): Builtin => ({
  ...declared,
  call(context, args) {
    const showsSymbol = context.dialect.rubyApi === 5 && declared.name === 'sprintf';
    const converted = args.map((arg) => convert(arg ?? '', showsSymbol ? UNDEF_SYMBOL : null));
    return declared.call(context, converted, undefined);
  },
});
