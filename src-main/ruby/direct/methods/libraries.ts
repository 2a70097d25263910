/** The parts of Ruby's standard library that are known here. */
import { hash } from 'node:crypto';
import { isArray, isHash, isRich, joinWithinLimit, type Value } from '../../../values';
import { exceptionClass, raise } from '../exceptions';
import { ascii, decline, RubyObject, RubySymbol, toS } from '../objects';
import { type Method, methodsOf } from './declare';

/** Among those that `resources/ruby/catwalk/require.rb` takes as loaded. */
export const PRELOADED: readonly string[] =
  `base64 digest digest/md5 digest/sha1 digest/sha2 erb ipaddr json openssl
  set shellwords time uri yaml puppet puppet/parser/functions puppet/util`.split(/\s+/);

/** A string in the binary encoding, which is of use only to another digest. */
class Bytes extends RubyObject {
  constructor(readonly bytes: Uint8Array) {
    super('Bytes');
  }
}

const bytesOf = (data: string | Bytes): string | Uint8Array => (data instanceof Bytes ? data.bytes : data);

const digestMethods = (name: string): Method[] =>
  methodsOf(`Digest::${name}.`, {
    reading: {
      'hexdigest(String|Bytes)': (_: Value, data: string | Bytes) => hash(name, bytesOf(data), 'hex'),
      'digest(String)': (_: Value, text: string) => new Bytes(hash(name, text, 'buffer')),
    },
  });

const DEEPEST_JSON = 50;

/** `margin` is what starts each line, and is undefined where all is on one. */
function json(value: Value, margin?: string, depth = 0): string {
  if (depth > DEEPEST_JSON) decline('deep JSON');
  if (typeof value === 'string' || value instanceof RubySymbol) return JSON.stringify(toS(value));
  if (isRich(value)) decline('JSON of an object');
  if (!isArray(value) && !isHash(value)) return value === null ? 'null' : toS(value);
  const inner = margin && `${margin}  `;
  const [open, close] = isArray(value) ? '[]' : '{}';
  const separator = `,${inner ?? ''}`;
  const items = isArray(value)
    ? joinWithinLimit(value, separator, (item) => json(item, inner, depth + 1))
    : joinWithinLimit(
        value,
        separator,
        ([key, item]) => `${JSON.stringify(toS(key))}:${margin ? ' ' : ''}${json(item, inner, depth + 1)}`,
      );
  // An empty hash takes two lines, and an empty array three.
  const start = items ? inner : isArray(value) ? margin?.charAt(0) : '';
  return `${open}${start ?? ''}${items}${margin ?? ''}${close}`;
}

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const IPV4 = new RegExp(String.raw`^${OCTET}(?:\.${OCTET}){3}(?:/(?:3[0-2]|[12]?\d))?$`);
const HOST_NAME = /^[a-z*][\w.*-]*$/i;

/** Every `IPAddr` here is of version 4. */
function address(text: string): Value {
  if (IPV4.test(text)) return new RubyObject('IPAddr');
  return HOST_NAME.test(text) ? raise('IPAddr::InvalidAddressError') : decline('an unusual address');
}

const urlEncoded = (text: string): string =>
  ascii(text).replace(/[^\w.~-]/g, (each) => `%${Buffer.from(each).toString('hex').toUpperCase()}`);

/** Declines one that has an empty part. */
const plainPath = (path: string): string =>
  /^\/?[^/]+(?:\/[^/]+)*$/.test(ascii(path)) ? path : decline('an unusual path');

function dirname(path: string): string {
  const end = plainPath(path).lastIndexOf('/');
  return end < 0 ? '.' : path.slice(0, Math.max(end, 1));
}

function basename(path: string, suffix = ''): string {
  if (!/^[\w.-]*$/.test(suffix)) decline('an unusual suffix');
  const name = path.slice(plainPath(path).lastIndexOf('/') + 1);
  return (name.endsWith(suffix) && name.slice(0, name.length - suffix.length)) || name;
}

export const libraryMethods = (): Method[] => [
  ...methodsOf('Kernel', {
    reading: {
      'require(String)': (_: Value, feature: string) =>
        PRELOADED.includes(feature) ? false : decline(`the library ${feature}`),
      'raise(Any)': (_: Value, given: Value) =>
        raise(typeof given === 'string' ? 'RuntimeError' : exceptionClass(given)),
      'raise(Any, String)': (_: Value, given: Value) => raise(exceptionClass(given)),
    },
  }),
  ...['MD5', 'SHA1', 'SHA256'].flatMap(digestMethods),
  ...methodsOf('JSON.', {
    making: {
      'generate(Array|Hash)': (_: Value, value: Value) => json(value),
      'pretty_generate(Array|Hash)': (_: Value, value: Value) => json(value, '\n'),
      'pretty_generate(Array|Hash, NilClass)': (_: Value, value: Value) => json(value, '\n'),
    },
  }),
  ...methodsOf('String Symbol Integer Float TrueClass FalseClass NilClass Array Hash', {
    reading: { to_json: (self: Value) => json(self) },
  }),
  ...methodsOf('IPAddr.', { reading: { 'new(String)': (_: Value, text: string) => address(text) } }),
  ...methodsOf('IPAddr', { reading: { 'ipv4?': () => true, 'ipv6?': () => false } }),
  ...methodsOf('ERB::Util.', {
    reading: { 'url_encode(String)': (_: Value, text: string) => urlEncoded(text) },
  }),
  ...methodsOf('File.', {
    reading: {
      'dirname(String)': (_: Value, path: string) => dirname(path),
      'basename(String)': (_: Value, path: string) => basename(path),
      'basename(String, String)': (_: Value, path: string, suffix: string) => basename(path, suffix),
    },
  }),
];
