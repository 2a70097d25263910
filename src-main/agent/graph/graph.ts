/** The graph that an agent walks, with the reason for every edge. */
import type { Moment, Ref } from '../../../src-shared/diagnostic';
import type { RelationshipKind } from '../../compiler/builtins';
import type { Arrow, Assignment, Containment, Resource } from '../../compiler/model';
import type { Value } from '../../values';
import type { AgentResource } from '../catalog';
import type { AgentError, AutomaticRelationship } from '../types/view';

export class OrderNode implements AgentResource {
  readonly type: string;
  readonly title: string;
  readonly ref: Ref;
  readonly parameters: ReadonlyMap<string, Value>;
  readonly tags: Iterable<string>;
  /** A class, define, node or stage. */
  readonly isContainer: boolean;
  /** The same vertex as `end`, unless this is a container. */
  readonly start: Vertex;
  readonly end: Vertex;
  /** The one that declared it comes first, unless it is a class: then its stage does. */
  readonly containers: Membership[] = [];
  readonly members: Membership[] = [];
  refreshable = false;

  /** For a node that the agent generates, `resource` is that of its generator. */
  constructor(
    { type, title, parameters, tags }: AgentResource,
    readonly resource: Resource,
    readonly generatedBy?: OrderNode,
  ) {
    this.type = type;
    this.title = title;
    this.ref = generatedBy ? `${type}[${title}]` : resource.ref;
    this.parameters = parameters;
    this.tags = tags;
    this.isContainer = !generatedBy && (!resource.nativeType || type === 'Stage');
    this.start = vertexOf(this, this.isContainer ? 'start' : undefined);
    this.end = this.isContainer ? vertexOf(this, 'end') : this.start;
  }
}

const vertexOf = (node: OrderNode, moment: Moment | undefined): Vertex => ({
  node,
  moment,
  incoming: [],
  outgoing: [],
  index: -1,
});

export interface Vertex {
  readonly node: OrderNode;
  readonly moment: Moment | undefined;
  readonly incoming: Edge[];
  readonly outgoing: Edge[];
  /** In the graph's `vertices`. */
  index: number;
}

export interface Edge {
  readonly from: Vertex;
  readonly to: Vertex;
  /** Undefined for the edge from the start of an empty container to its end. */
  readonly via: Link | Membership | undefined;
}

export interface Membership {
  readonly kind: 'membership';
  readonly container: OrderNode;
  readonly member: OrderNode;
  readonly containment: Containment;
}

/** A relationship: `from` runs first. */
export interface Link {
  readonly kind: 'link';
  readonly from: OrderNode;
  readonly to: OrderNode;
  readonly refresh: boolean;
  readonly reason: Mention | Automatic | Generation;
}

/** A reference in a relationship metaparameter, however it came to be there. */
export interface Mention {
  readonly kind: 'mention';
  readonly holder: OrderNode;
  readonly parameter: RelationshipKind;
  /** As text: `File[/a]`. */
  readonly reference: string;
  readonly assignment: Assignment;
  readonly arrow: Arrow | undefined;
}

export interface Automatic {
  readonly kind: 'automatic';
  readonly holder: OrderNode;
  readonly relationship: AutomaticRelationship;
}

/** Between a generator, the holder, and what it generates. */
export interface Generation {
  readonly kind: 'generation';
  readonly holder: OrderNode;
}

export interface Rejection {
  readonly node: OrderNode;
  readonly error: AgentError;
}

export interface OrderGraph {
  /** In the catalog's order, each generated one beside its generator. */
  readonly nodes: readonly OrderNode[];
  /** The same without the generated ones. */
  readonly declared: readonly OrderNode[];
  readonly links: readonly Link[];
  readonly vertices: readonly Vertex[];
  /** The order in which the agent visits the vertices. Those in or behind a cycle are left out. */
  runOrder(): readonly Vertex[];
  /** By title, alias or name, as the agent finds it. */
  find(type: string, name: string): OrderNode | undefined;
  findReference(reference: string): OrderNode | undefined;
  nodeOf(resource: Resource): OrderNode | undefined;
  /** References that the agent cannot resolve. */
  readonly dangling: readonly Mention[];
  readonly rejections: readonly Rejection[];
  /** Resources that the compiler told apart and the agent finds to be one thing. */
  readonly clashes: readonly {
    readonly first: OrderNode;
    readonly second: OrderNode;
    readonly key: readonly Value[];
  }[];
}

export const isGenerated = ({ from, to }: Link): boolean => Boolean(from.generatedBy ?? to.generatedBy);

export const pointsBack = (kind: RelationshipKind): boolean => kind === 'require' || kind === 'subscribe';

export const refreshes = (kind: RelationshipKind): boolean => kind === 'notify' || kind === 'subscribe';

/** Every container that holds the node, directly or not, nearest first. */
export function enclosing(node: OrderNode): OrderNode[] {
  const found = new Set([node]);
  for (const each of found) for (const { container } of each.containers) found.add(container);
  return [...found].slice(1);
}

export const linksOf = (edges: readonly Edge[]): Link[] =>
  edges.flatMap(({ via }) => (via?.kind === 'link' ? [via] : []));
