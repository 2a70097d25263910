import { alternatingEntries } from '../arithmetic';
import { PuppetError } from '../error';
import { elementsOf } from '../iterable';
import { excerpt } from '../text';
import { isArray, isHash, PuppetHash, type Binary, type Entry, type Value } from '../value';
import type { Constructor } from './constructor';

type Branch = readonly [path: readonly Value[], value: Value];

const indexed = (values: readonly Value[], convert: (value: Value) => Value): PuppetHash =>
  new PuppetHash(values.map((value, index) => [BigInt(index), convert(value)]));

const arraysAsHashes = (value: Value): Value => (isArray(value) ? indexed(value, arraysAsHashes) : value);

/** A copy of `tree` with `value` at `path`, making hashes where the path leads nowhere yet. */
function graft(tree: Value, path: readonly Value[], value: Value): Value {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  if (isHash(tree))
    return new PuppetHash(tree).set(step, graft(tree.get(step) ?? new PuppetHash(), rest, value));
  if (!isArray(tree) || typeof step !== 'bigint' || step >= tree.length || step < -tree.length) {
    throw new PuppetError('bad-conversion', `The tree has no place for the key ${excerpt(step)}`);
  }
  return tree.with(Number(step), graft(tree.at(Number(step)) ?? null, rest, value));
}

/** Rebuilds what `tree_each` took apart. */
function hashOfTree(branches: readonly Branch[], option: 'tree' | 'hash_tree'): Value {
  const root = new PuppetHash();
  for (const [[step, ...rest], value] of branches) {
    const leaf = option === 'hash_tree' ? arraysAsHashes(value) : value;
    if (step !== undefined) root.set(step, graft(root.get(step) ?? new PuppetHash(), rest, leaf));
    else
      for (const [key, held] of isArray(value) ? indexed(value, (same) => same) : isHash(value) ? value : [])
        root.set(key, held);
  }
  return root;
}

export function collectionConstructors(): Record<string, Constructor[]> {
  const arrays: Constructor[] = [
    { signature: '(Iterable $from, Boolean[false] $wrap?)', make: (from: Value) => elementsOf(from) },
    {
      signature: '(Binary $from, Boolean[false] $wrap?)',
      make: ({ bytes }: Binary) => Array.from(bytes, BigInt),
    },
    { signature: '(Any $from, Boolean[true] $wrap)', make: (from: Value) => (isArray(from) ? from : [from]) },
  ];
  const hashes: Constructor[] = [
    { signature: "(Array[Tuple[Array, Any], 1] $from, Enum['tree', 'hash_tree'] $option)", make: hashOfTree },
    {
      signature: '(Variant[Hash, Array[Tuple[Any, Any], 1]] $from)',
      make: (from: Iterable<Entry>) => new PuppetHash(from),
    },
    { signature: '(Tuple[Hash] $from)', make: ([hash]: [PuppetHash]) => hash },
    {
      signature: '(Iterable $from)',
      make: (from: Value) => new PuppetHash(alternatingEntries(elementsOf(from))),
    },
  ];
  return { Array: arrays, Tuple: arrays, Hash: hashes, Struct: hashes };
}
