/** What many nodes have in common: each thing once, with the nodes that have it. */
export class Tally<Item> {
  private readonly entries = new Map<string, { item: Item; nodes: string[] }>();

  /** Of items with one key, the first stands for all. */
  constructor(private readonly keyOf: (item: Item) => unknown) {}

  add(node: string, items: Iterable<Item>): void {
    for (const item of items) {
      const key = JSON.stringify(this.keyOf(item));
      const entry = this.entries.get(key) ?? { item, nodes: [] };
      if (entry.nodes.at(-1) !== node) entry.nodes.push(node);
      this.entries.set(key, entry);
    }
  }

  /** In the order in which they were first seen. */
  get all(): { item: Item; nodes: string[] }[] {
    return [...this.entries.values()];
  }
}
