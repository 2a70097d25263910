import { RichValue } from './rich-value';
import type { Value } from './value';

export type Entry = readonly [key: Value, value: Value];

/** The same text exactly when Ruby's `eql?` holds: case matters, and 1 is not 1.0. */
export function identityOf(value: Value): string {
  if (typeof value === 'string') return `s${value.length}:${value}`;
  if (typeof value === 'bigint') return `i${value}`;
  if (typeof value !== 'object' || value === null) return `${String(value)};`;
  if (value instanceof RichValue) return `${value.kind}(${value.identity()})`;
  if (value instanceof PuppetHash) {
    const entries = value.entries().map(identityOf);
    return `{${entries.sort().join()}}`;
  }
  return `[${value.map(identityOf).join()}]`;
}

/** Ordinary strings, by far the commonest keys, are their own slot. */
function slotOf(key: Value): string {
  return typeof key === 'string' && key.charCodeAt(0) !== 0 ? key : `\0${identityOf(key)}`;
}

/** An ordered hash with keys of any type. `set` and `delete` are for building one, and for Puppet 3. */
export class PuppetHash implements Iterable<Entry> {
  private readonly slots = new Map<string, Entry>();

  /** A repeated key keeps its first position and takes its last value. */
  constructor(entries?: Iterable<Entry>) {
    if (entries) for (const entry of entries) this.slots.set(slotOf(entry[0]), entry);
  }

  static of(fields: Readonly<Record<string, Value>>): PuppetHash {
    return new PuppetHash(Object.entries(fields));
  }

  get size(): number {
    return this.slots.size;
  }

  has(key: Value): boolean {
    return this.slots.has(slotOf(key));
  }

  /** `undefined` for an absent key, `null` for one that holds undef. */
  get(key: Value): Value | undefined {
    return this.slots.get(slotOf(key))?.[1];
  }

  set(key: Value, value: Value): this {
    this.slots.set(slotOf(key), [key, value]);
    return this;
  }

  delete(key: Value): boolean {
    return this.slots.delete(slotOf(key));
  }

  entries(): Entry[] {
    return [...this.slots.values()];
  }

  keys(): Value[] {
    return this.entries().map(([key]) => key);
  }

  values(): Value[] {
    return this.entries().map(([, value]) => value);
  }

  [Symbol.iterator](): IterableIterator<Entry> {
    return this.slots.values();
  }
}
