/** Masking leaves nearly everything as it is, so these give back the very list or record unless something in it changes. */

export function withItems<Item>(list: Item[], change: (item: Item) => Item): Item[] {
  let copy: Item[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const item = list[index] as Item;
    const changed = change(item);
    if (changed !== item) (copy ??= [...list])[index] = changed;
  }
  return copy ?? list;
}

/** Keys that differ only in their secrets stay apart. */
function recordOf<Item>(entries: readonly (readonly [string, Item])[]): Record<string, Item> {
  const distinct = new Map<string, Item>();
  for (const [key, item] of entries)
    distinct.set(distinct.has(key) ? `${key} ${distinct.size + 1}` : key, item);
  return Object.fromEntries(distinct);
}

export function withFields<Item>(
  record: Record<string, Item>,
  change: (item: Item, key: string) => Item,
  rename?: (key: string) => string,
): Record<string, Item> {
  let entries: [string, Item][] | undefined;
  let index = 0;
  for (const key in record) {
    const item = record[key] as Item;
    const name = rename ? rename(key) : key;
    const changed = change(item, key);
    if (name !== key || changed !== item) (entries ??= Object.entries(record))[index] = [name, changed];
    index++;
  }
  return entries ? recordOf(entries) : record;
}
