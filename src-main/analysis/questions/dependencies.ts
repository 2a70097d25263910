/** The origins of a compile as one graph, which can be walked from a cause to its effects and back. */
import { append } from '../../../src-shared/collections';
import type { Compilation, Declaration, Origin, Resource } from '../../compiler/model';
import { madeFrom } from '../diff/origin-walk';

/** A resource stands for its being there under its title. Each of its values is an origin. */
export type Vertex = Origin | Declaration | Resource;

export const isOrigin = (vertex: Vertex): vertex is Origin => 'origin' in vertex;

export const isResource = (vertex: Vertex): vertex is Resource => 'ref' in vertex;

export const isDeclaration = (vertex: Vertex): vertex is Declaration => 'form' in vertex;

export class Dependencies {
  private readonly requests = new Map<Resource, Vertex[]>();

  /** A class is there for every place that asks for it, and not only for the one that happened to be first. */
  constructor(readonly compilation: Compilation) {
    const { history, resources } = compilation;
    for (const { resource, declaration } of history.inclusions) append(this.requests, resource, declaration);
    const byDefinition = new Map(resources.map((each) => [each.definition, each]));
    for (const resource of resources) {
      const parent = resource.definition?.parent && byDefinition.get(resource.definition.parent);
      if (parent) append(this.requests, parent, resource);
      if (resource.realizedBy) append(this.requests, resource, resource.realizedBy.container);
    }
  }

  /** What it directly depends on. */
  causesOf(vertex: Vertex): Vertex[] {
    if (isOrigin(vertex)) return madeFrom(vertex);
    if (isResource(vertex)) return [...new Set([vertex.declaration, ...(this.requests.get(vertex) ?? [])])];
    return [...vertex.inputs, vertex.guard, vertex.container].filter((cause) => cause !== undefined);
  }

  /** The resources with their values, and all that those depend on, as far as `follows` lets the walk go. */
  behind(resources: readonly Resource[], follows: (cause: Vertex) => boolean = () => true): Set<Vertex> {
    const found = new Set<Vertex>(resources.flatMap((each) => [each, ...each.parameters.values()]));
    for (const vertex of found)
      for (const cause of this.causesOf(vertex)) if (follows(cause)) found.add(cause);
    return found;
  }

  /** What directly depends on each of these. */
  effectsAmong(vertices: Iterable<Vertex>): Map<Vertex, Vertex[]> {
    const effects = new Map<Vertex, Vertex[]>();
    for (const vertex of vertices)
      for (const cause of new Set(this.causesOf(vertex))) append(effects, cause, vertex);
    return effects;
  }

  /** These, and all that they declare, include, realize or inherit from, at any depth. */
  broughtBy(roots: readonly Resource[]): Set<Resource> {
    const structure = this.behind(this.compilation.resources, (cause) => !isOrigin(cause));
    const effects = this.effectsAmong([...structure].filter((vertex) => !isOrigin(vertex)));
    return new Set([...spread(roots, effects)].filter(isResource));
  }
}

/** These, and all that depends on them. */
export function spread(
  seeds: Iterable<Vertex>,
  effects: ReadonlyMap<Vertex, readonly Vertex[]>,
): Set<Vertex> {
  const reached = new Set(seeds);
  for (const vertex of reached) for (const effect of effects.get(vertex) ?? []) reached.add(effect);
  return reached;
}
