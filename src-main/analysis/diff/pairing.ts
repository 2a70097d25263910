import type { Renamed } from '../../../src-shared/api/edits';
import { refOf, type CatalogResource } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import type { Ref } from '../../../src-shared/diagnostic';
import { declaredType } from './exports';
import { underNewName } from './renamed';
import { resourcesOf, textParameter, type Resources, type Sides } from './side';

/** One resource as each side has it. At least one side does. */
export interface Pair extends Partial<Sides<CatalogResource>> {
  /** As on the `to` side, if it is there. */
  ref: Ref;
  /** The `to` side's, if it is there. */
  latest: CatalogResource;
}

const NAMEVARS = new Map([
  ['File', 'path'],
  ['Tidy', 'path'],
  ['Concat', 'path'],
  ['Concat_file', 'path'],
  ['Exec', 'command'],
]);

export const namevarOf = (resource: CatalogResource): string =>
  NAMEVARS.get(declaredType(resource)) ?? 'name';

/** What a resource manages, whatever it is titled. */
export function managedName(resource: CatalogResource): string {
  const name = textParameter(resource, namevarOf(resource)) ?? resource.title;
  return resource.type === 'File' ? name.replace(/(?<=.)\/+$/, '') : name;
}

/** Matches the resources of two catalogs: by reference, and the rest by what they manage. */
export class Pairing {
  readonly pairs = new Map<Ref, Pair>();
  /** Of the resources that were retitled. */
  private readonly newRefs = new Map<Ref, Ref>();

  constructor(catalogs: Sides<Resources>, renamed?: Renamed) {
    const [before, after] = [resourcesOf(catalogs.from), resourcesOf(catalogs.to)];
    const identity = (resource: CatalogResource): string =>
      refOf({ type: resource.type, title: managedName(resource) });
    const onlyIn = (own: typeof before, other: typeof before): CatalogResource[] =>
      [...own].filter(([ref]) => !other.has(ref)).map(([, resource]) => resource);
    const gone = groupBy(onlyIn(before, after), (resource) => identity(underNewName(resource, renamed)));
    const come = groupBy(onlyIn(after, before), identity);
    for (const [ref, to] of after) {
      const candidates =
        !before.has(ref) && come.get(identity(to))?.length === 1 ? gone.get(identity(to)) : undefined;
      const from = candidates?.length === 1 ? candidates[0] : before.get(ref);
      if (from && !before.has(ref)) this.newRefs.set(refOf(from), ref);
      this.pairs.set(ref, { ref, from, to, latest: to });
    }
    for (const [ref, from] of before)
      if (!after.has(ref) && !this.newRefs.has(ref)) this.pairs.set(ref, { ref, from, latest: from });
  }

  /** What a resource of the `from` side is called now. */
  current(ref: Ref): Ref {
    return this.newRefs.get(ref) ?? ref;
  }

  isOnBothSides(ref: Ref): boolean {
    const pair = this.pairs.get(ref);
    return pair?.from !== undefined && pair.to !== undefined;
  }
}
