import { shownRef, splitRef } from '../catalog';
import { groupBy } from '../collections';
import type { Ref } from '../diagnostic';
import { Family } from './family';
import { isClass, isStage, moduleOfClass, type Graph, type GraphResource } from './graph';

/** `module` and `batch` boxes are not resources: they only gather siblings, to keep a picture small. */
export type BoxKind = 'stage' | 'class' | 'define' | 'resource' | 'module' | 'batch';

/** A box that a view can show. */
export interface TreeBox {
  /** The reference, for a resource. */
  id: string;
  kind: BoxKind;
  resource?: GraphResource;
  caption: string;
  label: string;
  parent?: TreeBox;
  children: TreeBox[];
  /** How many resources it holds, at any depth. */
  size: number;
}

export interface BoxTree {
  roots: TreeBox[];
  /** Parents come before their children. */
  byId: Map<string, TreeBox>;
}

/** A stage with more classes than this gathers them by module. */
const MOST_LOOSE_CLASSES = 12;
/** A container with more resources of one type than this gathers them in a batch. */
const MOST_LOOSE_OF_A_TYPE = 7;
const BATCH_SIZE = 100;
/** A site's own classes tell its story, so they stay in plain sight. */
const UNGATHERED_MODULE = /^(roles?|profiles?)$/;

export function buildBoxTree(graph: Graph): BoxTree {
  const family = new Family(graph);
  const roots = family.children(undefined).map((resource) => resourceBox(resource, family));
  const all = [...roots];
  for (const box of all) {
    if (box.resource)
      box.children = gather(
        box,
        family.children(box.id).map((child) => resourceBox(child, family)),
      );
    for (const child of box.children) {
      child.parent = box;
      all.push(child);
    }
  }
  for (const { parent, size, resource } of all.toReversed())
    if (parent) parent.size += size + (resource ? 1 : 0);
  return { roots, byId: new Map(all.map((box) => [box.id, box])) };
}

export const nameOfBox = ({
  resource,
  caption,
  label,
}: Pick<TreeBox, 'resource' | 'caption' | 'label'>): string =>
  resource ? shownRef(resource.ref, resource.pattern) : `${caption} ${label}`.trim();

/** Outermost first. */
export function boxesAbove(box: TreeBox | undefined): TreeBox[] {
  const above: TreeBox[] = [];
  for (let at = box?.parent; at; at = at.parent) above.push(at);
  return above.reverse();
}

function resourceBox(resource: GraphResource, family: Family): TreeBox {
  const { type, title } = splitRef(shownRef(resource.ref, resource.pattern));
  const kind = kindOf(resource.ref, family.children(resource.ref).length > 0);
  const label = isClass(resource.ref) ? title.toLowerCase() : title;
  return { id: resource.ref, kind, resource, caption: type, label, children: [], size: 0 };
}

function kindOf(ref: Ref, holdsResources: boolean): BoxKind {
  if (isStage(ref)) return 'stage';
  if (isClass(ref) || ref.startsWith('Node[')) return 'class';
  return holdsResources ? 'define' : 'resource';
}

function gather(container: TreeBox, children: TreeBox[]): TreeBox[] {
  if (container.kind !== 'stage') {
    return [...groupBy(children, (child) => child.caption)].flatMap(([type, same]) =>
      same.length > MOST_LOOSE_OF_A_TYPE && type !== 'Class' ? batches(container, type, same) : same,
    );
  }
  if (children.length <= MOST_LOOSE_CLASSES) return children;
  return [...groupBy(children, (child) => moduleOfClass(child.id))].flatMap(([module, classes]): TreeBox[] =>
    classes.length > 1 && !UNGATHERED_MODULE.test(module)
      ? [
          {
            id: `module ${module} in ${container.id}`,
            kind: 'module',
            caption: 'Module',
            label: module,
            children: classes,
            size: 0,
          },
        ]
      : classes,
  );
}

function batches(container: TreeBox, type: string, members: TreeBox[]): TreeBox[] {
  return Array.from({ length: Math.ceil(members.length / BATCH_SIZE) }, (_, index) => {
    const first = index * BATCH_SIZE;
    const children = members.slice(first, first + BATCH_SIZE);
    const range = members.length > BATCH_SIZE ? ` ${first + 1}–${first + children.length}` : '';
    return {
      id: `batch ${index} of ${type} in ${container.id}`,
      kind: 'batch',
      caption: 'Group',
      label: type + range,
      children,
      size: 0,
    };
  });
}
