/**
 * A template that changes a value of the manifest, or sets a variable, is run on copies. They are to it what
 * loans are to CRuby, and the templates that it renders share them.
 */
import { isArray, isHash, PuppetHash, type Value } from '../../values';
import { exported } from './crossing';
import { RubyObject } from './objects';

type Collection = readonly Value[] | PuppetHash;

const itemsOf = (collection: Collection): readonly Value[] =>
  isArray(collection) ? collection : collection.entries().flat();

/** Whether it has a part, such as a symbol, that the compiler holds as something else. */
export const holdsRubyObject = (value: Value): boolean =>
  isArray(value) || isHash(value) ? itemsOf(value).some(holdsRubyObject) : value instanceof RubyObject;

export class Copies {
  /** The arrays and hashes that may be changed. */
  readonly owned = new Set<Value>();
  private readonly byOriginal = new Map<Value, Value>();

  constructor(private readonly isFrozen: (value: Value) => boolean) {}

  of(value: Value): Value {
    if (!(isArray(value) || isHash(value)) || this.isFrozen(value)) return value;
    const known = this.byOriginal.get(value);
    if (known !== undefined) return known;
    const copy = isArray(value)
      ? value.map((item) => this.of(item))
      : new PuppetHash(value.entries().map(([key, item]) => [key, this.of(item)]));
    this.owned.add(copy);
    this.byOriginal.set(value, copy);
    return copy;
  }

  /** A variable has been set to `original`, which was made from Ruby's own `object`. */
  pair(original: Value, object: Value): void {
    if (isArray(original) || isHash(original)) this.byOriginal.set(original, object);
  }

  /** Each array and hash of the manifest that has changed, or holds one that has, and what it has become. */
  changes(): Map<Value, Value> {
    const changed = [...this.byOriginal].filter(([original, copy]) => !this.isStill(original, copy));
    const values = exported(
      changed.map(([, copy]) => copy),
      this.isFrozen,
    );
    return new Map(changed.map(([original], index) => [original, values[index] ?? null]));
  }

  private isStill(original: Value, copy: Value): boolean {
    if (Object.is(original, copy)) return true;
    if (!(isArray(original) && isArray(copy)) && !(isHash(original) && isHash(copy))) return false;
    const [before, after] = [itemsOf(original), itemsOf(copy)];
    return (
      before.length === after.length && before.every((item, at) => this.isStill(item, after[at] ?? null))
    );
  }
}
