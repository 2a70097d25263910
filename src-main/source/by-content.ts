import { LRUCache } from 'lru-cache';
import type { SourceTree } from './source-tree';

const MOST_KEPT = 10_000;

/**
 * For something small that follows from a file's text alone. An absent file counts as empty.
 * `work` may use the tree only to get that same file's syntax tree.
 */
export function byContent<Result extends NonNullable<unknown>>(
  work: (text: string, tree: SourceTree, path: string) => Result,
): (tree: SourceTree, path: string) => Result {
  const byId = (): LRUCache<string, Result> => new LRUCache({ max: MOST_KEPT });
  return (tree, path) => {
    const id = tree.contentId(path);
    if (id === undefined) return work('', tree, path);
    const results = tree.caches.of(byId);
    let result = results.get(id);
    if (result === undefined) results.set(id, (result = work(tree.readText(path) ?? '', tree, path)));
    return result;
  };
}
