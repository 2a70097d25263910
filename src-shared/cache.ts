/** What outlives a compile is kept in one of these, so that a test can hold that no result depends on it. */
import { LRUCache } from 'lru-cache';

let enabled = true;

export const cachesAreOn = (): boolean => enabled;

/** For this thread. A cache that is off finds nothing. */
export function switchCaches(on: boolean): void {
  enabled = on;
}

export class Cache<Key extends NonNullable<unknown>, Item extends NonNullable<unknown>> extends LRUCache<
  Key,
  Item
> {
  override get(key: Key): Item | undefined {
    return enabled ? super.get(key) : undefined;
  }
}

/** An entry lives as long as its key. */
export class WeakCache<Key extends object, Item> extends WeakMap<Key, Item> {
  override get(key: Key): Item | undefined {
    return enabled ? super.get(key) : undefined;
  }
}
