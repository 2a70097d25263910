import { isArray, isHash, PuppetHash, splitDottedKey, typeNameOf, type Value } from '../values';
import { HieraError } from './error';

export type Segment = string | bigint;

/** `ntp::servers.0.host` is the root `ntp::servers` of the module `ntp`, then two segments. */
export interface Key {
  readonly text: string;
  readonly root: string;
  readonly segments: readonly Segment[];
  readonly moduleName: string | undefined;
}

export function parseKey(text: string): Key {
  const parts = /['".]/.test(text) ? splitDottedKey(text) : [text];
  if (!parts) throw new HieraError('syntax', `Syntax error in key '${text}': check its dots and quotes`);
  const [first = '', ...segments] = parts;
  const root = String(first);
  const qualifier = root.indexOf('::');
  return { text, root, segments, moduleName: qualifier > 0 ? root.slice(0, qualifier) : undefined };
}

/** The part of a root key's value that the key's segments lead to. */
export function dig(key: Key, root: Value): Value | undefined {
  let value: Value | undefined = root;
  for (const segment of key.segments) {
    if (value === null || value === undefined) return undefined;
    if (isHash(value)) value = value.get(segment);
    else if (isArray(value) && typeof segment === 'bigint') value = value[Number(segment)];
    else {
      const message = `The key '${key.text}' asks for '${segment}' inside a value of type ${typeNameOf(value)}, which is not a hash`;
      throw new HieraError('hiera-key', message);
    }
  }
  return value;
}

const MAX_INDEX = 100_000n;

/** A value for the root key in which `dig` finds `value`. */
export function bury(key: Key, value: Value): Value {
  return key.segments.reduceRight<Value>((inner, segment) => {
    if (typeof segment === 'string' || segment < 0n || segment > MAX_INDEX)
      return new PuppetHash([[segment, inner]]);
    return [...new Array<Value>(Number(segment)).fill(null), inner];
  }, value);
}
