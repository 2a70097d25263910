/** A small seeded generator (mulberry32), so that a seed names the same programs everywhere. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but not including, `bound`. */
  below(bound: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), this.state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % bound;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }
}

/** Each rule lists its alternatives, in which `<rule>` stands for another. */
export type Grammar = Readonly<Record<string, readonly string[]>>;

/** Takes alternatives that are parted by white space and hold none. */
export const words = (text: string): string[] => text.trim().split(/\s+/);

/** Takes one alternative a line. */
export const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);

const MAX_DEPTH = 3;

/** Deep down, a rule `x` gives way to `x0` if there is one, and that must not lead back to `x`. */
export function expand(grammar: Grammar, rule: string, random: Random, depth = 0): string {
  const isDeep = depth > MAX_DEPTH || (depth > 1 && random.below(2) === 0);
  const alternatives = (isDeep ? grammar[`${rule}0`] : undefined) ?? grammar[rule];
  if (!alternatives) return `<${rule}>`;
  return random
    .pick(alternatives)
    .replace(/<(\w+)>/g, (_, inner: string) => expand(grammar, inner, random, depth + 1));
}
