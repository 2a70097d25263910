import { groupBy } from '../collections';
import type { Ref } from '../diagnostic';
import { isClass, moduleOfClass, type Graph, type GraphResource } from './graph';

/** Who holds whom in a graph. */
export class Family {
  private readonly byRef: Map<Ref, GraphResource>;
  private readonly byParent: Map<Ref | undefined, GraphResource[]>;

  constructor(graph: Graph) {
    this.byRef = new Map(graph.resources.map((resource) => [resource.ref, resource]));
    this.byParent = groupBy(graph.resources, (resource) => resource.parent);
  }

  get(ref: Ref): GraphResource | undefined {
    return this.byRef.get(ref);
  }

  children(ref: Ref | undefined): GraphResource[] {
    return this.byParent.get(ref) ?? [];
  }

  /** Innermost first. */
  ancestors(ref: Ref): Ref[] {
    const found: Ref[] = [];
    for (let at = this.get(ref)?.parent; at !== undefined; at = this.get(at)?.parent) found.push(at);
    return found;
  }

  withDescendants(ref: Ref): Ref[] {
    const found = [ref];
    for (const container of found) for (const child of this.children(container)) found.push(child.ref);
    return found;
  }

  /** The module of the nearest class, which may be the resource itself. */
  moduleOf(ref: Ref): string | undefined {
    const nearest = [ref, ...this.ancestors(ref)].find(isClass);
    return nearest && moduleOfClass(nearest);
  }
}
