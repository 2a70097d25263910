import {
  ANY,
  ARRAY,
  asObject,
  checkCount,
  HASH,
  isArray,
  isAssignable,
  isHash,
  isInstance,
  isType,
  OBJECT,
  PuppetError,
  PuppetHash,
  PuppetIterator,
  variantOf,
  type Entry,
  type Value,
} from '../../values';
import type { Block } from '../context';
import { entryOf, roundsOf, takesTwo, untilBreak } from './blocks';
import { builtin, withBlock } from './declare';

type Visit = readonly [path: readonly Value[], value: Value];

const OPTIONS = `Struct[{
  container_type => Optional[Type],
  include_root => Optional[Boolean],
  include_containers => Optional[Boolean],
  include_values => Optional[Boolean],
  order => Optional[Enum[depth_first, breadth_first]],
  include_refs => Optional[Boolean],
}]`;

function childrenOf(container: Value, withReferences: boolean): Entry[] {
  if (isArray(container) || isHash(container)) return [...roundsOf(container)].map(entryOf);
  const object = asObject(container);
  const inherited = object?.type.definition.parent?.definition.attributes ?? [];
  const own = object?.type.definition.attributes.filter((attribute) => !inherited.includes(attribute));
  const attributes = own?.filter(({ kind }) => withReferences || kind !== 'reference');
  return attributes?.map(({ name }) => [name, object?.attributes.get(name) ?? null]) ?? [];
}

function walk(root: Value, options: PuppetHash): Visit[] {
  const containers = variantOf([ARRAY, HASH, OBJECT]);
  const chosen = options.get('container_type');
  const containerType = isType(chosen) ? chosen : containers;
  const wants = (what: string): boolean => options.get(`include_${what}`) !== false;
  if (!isAssignable(containers, containerType)) {
    throw new PuppetError(
      'bad-arguments',
      "'tree_each' can only take Array, Hash and Object types for containers",
    );
  }
  if (!wants('containers') && !wants('values')) {
    throw new PuppetError('bad-arguments', "'tree_each' cannot leave out both containers and values");
  }
  const breadthFirst = options.get('order') === 'breadth_first';
  const isContainer = (value: Value): boolean => !isType(value) && isInstance(containerType, value);
  const visits: Visit[] = [];
  const pending: Visit[] = [[[], root]];
  for (let seen = 0, next; (next = breadthFirst ? pending[seen] : pending.pop()); checkCount(++seen)) {
    const [path, value] = next;
    // Breadth first, Puppet gives the values even when it is asked not to.
    const isWanted = isContainer(value)
      ? wants('containers') && (seen > 0 || wants('root'))
      : breadthFirst || wants('values');
    if (isWanted) visits.push(next);
    const children = isContainer(value) ? childrenOf(value, options.get('include_refs') === true) : [];
    for (const [key, child] of breadthFirst ? children : children.reverse())
      pending.push([[...path, key], child]);
  }
  return visits;
}

function treeEach(block: Block | undefined, tree: Value, options = new PuppetHash()): Value {
  const visits = walk(tree, options);
  if (!block) return new PuppetIterator(ANY, () => visits);
  untilBreak(visits, (visit) => block.call(takesTwo(block) ? visit : [visit[1]]));
  return tree;
}

export const TREE_EACH = builtin(
  'tree_each',
  'Goes through everything in nested collections, each with its path.',
  [withBlock(`(Variant[Array, Hash, Object] $tree, ${OPTIONS} $options?, &block(1,2)?) >> Any`, treeEach)],
);
