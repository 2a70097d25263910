import { PuppetError } from '../error';
import { excerpt } from '../text';
import { typeNameOf } from '../types/infer';
import type { PuppetHash, Value } from '../value';

/** One way to make an instance. The signature, in the notation of `parseSignature`, vouches for the arguments. */
export interface Constructor {
  readonly signature: string;
  readonly make: (...args: never[]) => Value;
}

export function cannotConvert(value: Value, type: string): PuppetError {
  const subject =
    typeof value === 'string' ? `The string ${excerpt(value)}` : `A value of type ${typeNameOf(value)}`;
  return new PuppetError('bad-conversion', `${subject} cannot be converted to ${type}`);
}

/** The same constructor taking its arguments by name, from a hash. A `?` marks a name that may be left out. */
export function byName(fields: Readonly<Record<string, string>>, make: Constructor['make']): Constructor {
  const names = Object.keys(fields).map((name) => name.replace('?', ''));
  const members = Object.entries(fields).map(
    ([name, type]) => `${name.replace(/(\w+)\?/, "Optional['$1']")} => ${type}`,
  );
  return {
    signature: `(Struct[{${members.join(', ')}}] $arguments)`,
    make: (given: PuppetHash) => make(...(names.map((name) => given.get(name)) as never[])),
  };
}
