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

  /** What each array and hash that has changed, or holds one that has, has become. And the originals of the other copies. */
  changes(): Record<'replacements' | 'originals', Map<Value, Value>> {
    const changed: [original: Value, copy: Value][] = [];
    const originals = new Map<Value, Value>();
    for (const [original, copy] of this.byOriginal) {
      if (this.isStill(original, copy)) originals.set(copy, original);
      else changed.push([original, copy]);
    }
    const values = exported(
      changed.map(([, copy]) => copy),
      (part) => this.isFrozen(part) || originals.has(part),
    );
    const replacements = new Map(changed.map(([original], index) => [original, values[index] ?? null]));
    return { replacements, originals };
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
