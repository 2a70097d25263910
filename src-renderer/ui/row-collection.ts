import type { Collection, Key, Node } from 'react-stately';

export interface Row<Item> {
  key: string;
  value: Item;
  /** What typing its first letters finds. */
  textValue?: string;
  level?: number;
  parentKey?: string;
}

export type RowNode<Item> = Omit<Node<Item>, 'childNodes'> & {
  key: string;
  value: Item;
  childNodes: Node<Item>[];
};

/**
 * An array, as React Aria wants to see it. Its own `ListBox` and `Tree` render every item once to learn
 * of it, whereas this renders nothing, so that a catalog of any size can be filtered as one types.
 */
export class RowCollection<Item> implements Collection<Node<Item>> {
  readonly rows: RowNode<Item>[] = [];
  private readonly byKey = new Map<Key | null, RowNode<Item>>();

  constructor(rows: readonly Row<Item>[]) {
    for (const { key, value, textValue = '', level = 0, parentKey } of rows) {
      if (this.byKey.has(key)) continue;
      const node: RowNode<Item> = {
        type: 'item',
        key,
        value,
        textValue,
        level,
        parentKey,
        index: this.rows.length,
        props: {},
        rendered: null,
        hasChildNodes: false,
        childNodes: [],
      };
      this.rows.push(node);
      this.byKey.set(key, node);
      this.getItem(parentKey ?? null)?.childNodes.push(node);
    }
  }

  get size(): number {
    return this.rows.length;
  }

  [Symbol.iterator] = (): Iterator<RowNode<Item>> => this.rows.values();
  at = (index: number): RowNode<Item> | null => this.rows[index] ?? null;
  getItem = (key: Key | null): RowNode<Item> | null => this.byKey.get(key) ?? null;
  getChildren = (key: Key): Node<Item>[] => this.getItem(key)?.childNodes ?? [];
  getKeys = (): Iterable<Key> => this.rows.map(({ key }) => key);
  getFirstKey = (): Key | null => this.at(0)?.key ?? null;
  getLastKey = (): Key | null => this.at(this.size - 1)?.key ?? null;
  getKeyBefore = (key: Key): Key | null => this.keyBeside(key, -1);
  getKeyAfter = (key: Key): Key | null => this.keyBeside(key, 1);

  private keyBeside(key: Key, step: number): Key | null {
    const node = this.getItem(key);
    return node && (this.at(node.index + step)?.key ?? null);
  }
}
