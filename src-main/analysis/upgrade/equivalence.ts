import { isReference, referenceText } from '../../compiler/model';
import { isArray, isHash, PuppetHash, rubyToS, Sensitive, strictEquals, type Value } from '../../values';

/** What a value means to the agent, which reads `80` and `"80"`, or `[x]` and `x`, alike. */
function meaningOf(value: Value): Value {
  if (value instanceof Sensitive) return meaningOf(value.value);
  if (isArray(value)) return value.length === 1 ? meaningOf(value[0] ?? null) : value.map(meaningOf);
  if (isHash(value))
    return new PuppetHash(value.entries().map(([key, item]) => [meaningOf(key), meaningOf(item)]));
  if (value === null) return 'undef';
  return isReference(value) ? referenceText(value) : rubyToS(value);
}

export const meanTheSame = (one: Value, other: Value): boolean =>
  strictEquals(meaningOf(one), meaningOf(other));
