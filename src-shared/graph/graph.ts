import { refOf, splitRef, type CatalogResource, type PuppetCatalog, type Relationship } from '../catalog';
import type { Cause, CycleStep, Diagnostic, Place, Ref } from '../diagnostic';

/** Set only in a graph that compares two catalogs. */
export type GraphChange = 'added' | 'removed' | 'changed';

export interface GraphResource extends Place {
  ref: Ref;
  tags: string[];
  /** The container that it is drawn inside. Any further containers are `containment` edges. */
  parent?: Ref;
  change?: GraphChange;
  /** As written, for a node that a pattern matched. */
  pattern?: string;
}

/** `from` runs first, or for `containment` holds `to`, or for `include` brought it in. */
export interface GraphEdge extends Place {
  from: Ref;
  to: Ref;
  refresh: boolean;
  cause: Cause | 'include';
  change?: GraphChange;
}

export interface GraphCycle {
  resources: Ref[];
  steps: CycleStep[];
}

/** The class or node `from` first brought in the class `to`, at this place. */
export interface Inclusion extends Place {
  from: Ref;
  to: Ref;
}

/** Everything that the views of one node draw from. */
export interface Graph {
  node: string;
  resources: GraphResource[];
  edges: GraphEdge[];
  cycles: GraphCycle[];
  inclusions: Inclusion[];
  /** The compile failed, and this is as far as it got. */
  partial: boolean;
  incomplete: boolean;
}

export interface GraphSource {
  node: string;
  catalog: Pick<PuppetCatalog, 'resources' | 'edges'>;
  relationships: readonly Relationship[];
  diagnostics: readonly Diagnostic[];
  inclusions?: Inclusion[];
  /** Resources that the agent adds, such as concat's File. Each is drawn beside the one that makes it. */
  generated?: { ref: Ref; by: Ref }[];
  partial: boolean;
  incomplete: boolean;
}

export const isStage = (ref: Ref): boolean => ref.startsWith('Stage[');
export const isClass = (ref: Ref): boolean => ref.startsWith('Class[');

/** `apache` for `Class[Apache::Mod::Ssl]`. */
export function moduleOfClass(ref: Ref): string {
  return (splitRef(ref).title.split('::')[0] ?? '').toLowerCase();
}

export function buildGraph(source: GraphSource): Graph {
  const resources = new Map<Ref, GraphResource>();
  for (const resource of source.catalog.resources) {
    const ref = refOf(resource);
    if (!resource.exported && !resources.has(ref)) resources.set(ref, graphResource(ref, resource));
  }
  const containment = nest(resources, source.catalog.edges);
  for (const { ref, by } of source.generated ?? []) {
    const maker = resources.get(by);
    if (maker && !resources.has(ref)) resources.set(ref, { ...maker, ref });
  }
  const relationships = source.relationships
    .filter(({ from, to }) => resources.has(from) && resources.has(to))
    .map(({ generated: _generated, ...edge }) => edge);
  return {
    node: source.node,
    resources: [...resources.values()],
    edges: [...relationships, ...containment],
    cycles: source.diagnostics.flatMap(({ resources, steps }) =>
      resources && steps ? [{ resources, steps }] : [],
    ),
    inclusions: source.inclusions ?? [],
    partial: source.partial,
    incomplete: source.incomplete,
  };
}

function graphResource(ref: Ref, { tags, file, line }: CatalogResource): GraphResource {
  return file === undefined ? { ref, tags } : { ref, tags, file, line };
}

/** Gives each resource one parent, and returns the containment that nesting cannot show. */
function nest(resources: Map<Ref, GraphResource>, edges: PuppetCatalog['edges']): GraphEdge[] {
  const isWithin = (inner: Ref, outer: Ref): boolean => {
    for (let at: Ref | undefined = inner; at !== undefined; at = resources.get(at)?.parent) {
      if (at === outer) return true;
    }
    return false;
  };
  // A contained class also belongs to its stage; the class that contains it says more.
  const stagesLast = edges.toSorted((a, b) => Number(isStage(a.source)) - Number(isStage(b.source)));
  const further = new Map<string, GraphEdge>();
  for (const { source, target } of stagesLast) {
    const child = resources.get(target);
    if (!child || !resources.has(source)) continue;
    if (child.parent === undefined && !isWithin(source, target)) child.parent = source;
    else
      further.set(`${source}\n${target}`, { from: source, to: target, refresh: false, cause: 'containment' });
  }
  return [...further.values()].filter(({ from, to }) => !isWithin(to, from));
}
