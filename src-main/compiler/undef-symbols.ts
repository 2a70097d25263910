/** Where Ruby is shown undef as the symbol `:undef`, as it was before Puppet 6. */
import { isArray, isHash, partsOf, type Entry, type Value } from '../values';
import type { Dialect } from './dialects/dialect';

export const holdsUndef = (value: Value): boolean => partsOf(value).has(null);

function entriesOf(value: Value): readonly Entry[] {
  if (isArray(value)) return value.map((item, index) => [BigInt(index), item]);
  return isHash(value) ? value.entries() : [];
}

const keysOfUndef = (value: Value): Value[] =>
  entriesOf(value).flatMap(([key, item]) => (item === null ? [key] : []));

/**
 * Puppet 4 and 5 convert the undef inside a parameter, or inside an argument of a 3.x function. A manifest cannot
 * tell the two forms apart, so the symbols are noted beside the arrays and hashes that hold them.
 */
export class UndefSymbols {
  private readonly keys = new Map<Value, readonly Value[]>();
  /** Those made from both forms, in which it is not known which is where. */
  private readonly mixed = new Set<Value>();

  constructor(private readonly dialect: Dialect) {}

  /** The keys or positions at which this very collection has the symbol. */
  keysIn(collection: Value): readonly Value[] {
    return this.keys.get(collection) ?? [];
  }

  areIn(value: Value): boolean {
    return this.keys.size > 0 && [...partsOf(value)].some((part) => this.keys.has(part));
  }

  areUncertainIn(value: Value): boolean {
    return this.mixed.size > 0 && [...partsOf(value)].some((part) => this.mixed.has(part));
  }

  /** For a fresh copy, in which every undef becomes the symbol. */
  convert(value: Value): void {
    if (this.dialect.rubyApi !== 5 || typeof value !== 'object') return;
    for (const part of partsOf(value)) this.note(part, keysOfUndef(part));
  }

  /** For a result that has its elements from `sources`. Of two hashes with one key, the later wins. */
  follow(sources: readonly Value[], result: Value): void {
    if (this.keys.size === 0 || typeof result !== 'object' || !holdsUndef(result)) return;
    const given = partsOf(sources);
    given.delete(sources);
    const undefs = [...given].flatMap((part) => {
      const symbols = new Set(this.keysIn(part));
      return keysOfUndef(part).map((key) => ({ part, key, isSymbol: symbols.has(key) }));
    });
    if (!undefs.some(({ isSymbol }) => isSymbol)) return;
    const isMixed = undefs.some(({ part, isSymbol }) => !isSymbol || this.mixed.has(part));
    const byKey = new Map(
      undefs.flatMap(({ part, key, isSymbol }) =>
        isHash(part) && sources.includes(part) && !this.mixed.has(part) ? [[key, isSymbol] as const] : [],
      ),
    );
    for (const part of partsOf(result)) {
      if (given.has(part)) continue;
      const keys = keysOfUndef(part);
      const known = (key: Value): boolean | undefined =>
        part === result && isHash(part) ? byKey.get(key) : undefined;
      this.note(
        part,
        keys.filter((key) => known(key) ?? true),
      );
      if (isMixed && keys.some((key) => known(key) === undefined)) this.mixed.add(part);
    }
  }

  private note(collection: Value, keys: readonly Value[]): void {
    if (keys.length > 0) this.keys.set(collection, keys);
  }
}
