import { refOf, type CatalogOutline } from '../../src-shared/catalog';
import type { Ref } from '../../src-shared/diagnostic';

export interface CatalogTree {
  roots: Ref[];
  children: Map<Ref, Ref[]>;
  parents: Map<Ref, Ref>;
}

/**
 * Containment as a tree. A class may have several containers (its stage, and each class that contains it),
 * and containers may form a loop; each resource is still listed exactly once.
 */
export function catalogTree({ resources, edges }: CatalogOutline): CatalogTree {
  const tree: CatalogTree = { roots: [], children: new Map(), parents: new Map() };
  const isStage = (ref: Ref): number => Number(ref.startsWith('Stage['));
  for (const { source, target } of edges.toSorted((a, b) => isStage(a.source) - isStage(b.source))) {
    const closesLoop = source === target || containersOf(tree, source).includes(target);
    if (!tree.parents.has(target) && !closesLoop) tree.parents.set(target, source);
  }
  for (const ref of new Set(resources.map(refOf))) {
    const parent = tree.parents.get(ref);
    if (parent === undefined) tree.roots.push(ref);
    else if (!tree.children.get(parent)?.push(ref)) tree.children.set(parent, [ref]);
  }
  return tree;
}

/** Innermost first. */
export function containersOf({ parents }: CatalogTree, ref: Ref): Ref[] {
  const containers: Ref[] = [];
  for (let parent = parents.get(ref); parent !== undefined; parent = parents.get(parent))
    containers.push(parent);
  return containers;
}
