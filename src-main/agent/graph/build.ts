import { splitRef } from '../../../src-shared/catalog';
import { once } from '../../../src-shared/once';
import { finishedIn } from '../../compiler';
import {
  coreType,
  RELATIONSHIP_PARAMETERS,
  type RelationshipKind,
  type ResourceType,
} from '../../compiler/builtins';
import { type Compilation, type Containment, isInCatalog } from '../../compiler/model';
import type { Value } from '../../values';
import { type AgentCatalog, agentCatalog, isAgentDefault } from '../catalog';
import { inspect, mungedKey } from '../types/inspect';
import type { AgentView, GeneratedResource } from '../types/view';
import {
  type Edge,
  type Link,
  type Membership,
  type Mention,
  type OrderGraph,
  OrderNode,
  pointsBack,
  refreshes,
  type Vertex,
} from './graph';
import { mentionsOf } from './mentions';
import { keyOf, Names } from './names';
import { runOrder } from './order';

/** Linear in the size of the catalog. It gives a graph for a partial catalog too. */
export const buildGraph = (compilation: Compilation): OrderGraph => new GraphBuilder(compilation).build();

const declaredType = (node: OrderNode): ResourceType | undefined => node.resource.nativeType;

class GraphBuilder {
  private readonly names: Names;
  private readonly declared: OrderNode[];
  private readonly catalog: AgentCatalog;
  private readonly views = new Map<OrderNode, AgentView>();
  /** What types have looked for in vain. */
  private readonly missed: [type: string, name: string][] = [];
  private readonly links: Link[] = [];
  private readonly dangling: Mention[] = [];
  private readonly clashes: OrderGraph['clashes'][number][] = [];

  constructor(private readonly compilation: Compilation) {
    this.names = new Names(compilation);
    this.declared = finishedIn(compilation).map(({ resource, parameters }) => {
      const { type, title, tags } = resource;
      return new OrderNode({ type, title, tags, parameters }, resource);
    });
    this.catalog = agentCatalog(compilation, this.declared, (type, name) => this.findForType(type, name));
  }

  build(): OrderGraph {
    const { names, declared } = this;
    this.nameAll();
    this.addContainment();
    for (const node of declared) this.addMentions(node);
    for (const node of declared) this.addAutomatic(node);
    const nodes = this.addGenerated();
    for (const { isContainer, members, start, end } of declared) {
      if (isContainer && members.length === 0) connect({ from: start, to: end, via: undefined });
    }
    const vertices = verticesOf(nodes);
    return {
      nodes,
      vertices,
      runOrder: once(() => runOrder(vertices, this.compilation.dialect.unrelatedOrder)),
      declared,
      links: this.links,
      find: (type, name) => names.find(type, name),
      findReference: (reference) => names.findReference(reference),
      nodeOf: (resource) => (isInCatalog(resource) ? names.withRef(resource.ref) : undefined),
      dangling: this.dangling,
      rejections: declared.flatMap(
        (node) => this.views.get(node)?.errors?.map((error) => ({ node, error })) ?? [],
      ),
      clashes: this.clashes,
    };
  }

  /** Inspecting asks for files and users by their munged names, so the built-in types' keys come first. */
  private nameAll(): void {
    const { names, declared } = this;
    for (const node of declared) names.add(node, node.resource.nativeType);
    for (const node of declared) names.addAliases(node);
    const isFromModule = (node: OrderNode): boolean => node.resource.nativeType?.origin === 'module';
    for (const node of declared) if (!isFromModule(node)) this.claimNames(node);
    this.inspect(declared, declaredType);
    const missed = this.missed.splice(0);
    for (const node of declared) if (isFromModule(node)) this.claimNames(node);
    // A module's own names are known only now, and its code may have looked for one.
    if (missed.some(([type, name]) => names.find(type, name))) this.inspect(declared, declaredType);
  }

  private claimNames(node: OrderNode): void {
    const type = node.resource.nativeType;
    const view = this.views.get(node);
    const keys = view?.aliases?.map((alias): readonly Value[] => [alias]) ?? [];
    if (type?.isomorphic)
      keys.unshift(
        view?.key ?? mungedKey(type, node, this.catalog) ?? keyOf(type, node.title, node.parameters),
      );
    for (const key of keys) {
      const first = this.names.claim(node, key);
      if (first) return void this.clashes.push({ first, second: node, key });
    }
  }

  private findForType(type: string, name: string): OrderNode | undefined {
    const found = this.names.find(type, name);
    if (!found) this.missed.push([type, name]);
    return found;
  }

  private inspect(nodes: readonly OrderNode[], typeOf: (node: OrderNode) => ResourceType | undefined): void {
    for (const [node, view] of inspect(nodes, typeOf, this.catalog)) {
      this.views.set(node, view);
      node.refreshable = view.refreshable;
    }
  }

  private addContainment(): void {
    for (const containment of this.compilation.containment) {
      if (!isInCatalog(containment.container) || !isInCatalog(containment.member)) continue;
      const container = this.names.withRef(containment.container.ref);
      const member = this.names.withRef(containment.member.ref);
      if (container && member) enclose(container, member, containment);
    }
  }

  private addMentions(holder: OrderNode): void {
    for (const mention of mentionsOf(holder)) {
      const other = this.names.findReference(mention.reference);
      if (other) this.link(mention.parameter, other, mention);
      else if (!this.isSuppliedByAgent(mention.reference)) this.dangling.push(mention);
    }
  }

  private isSuppliedByAgent(reference: string): boolean {
    const { type, title } = splitRef(reference);
    return this.compilation.dialect.missingDependencyFoundBy === 'agent' && isAgentDefault(type, title);
  }

  /** An automatic relationship yields to any direct one between the two, in either direction. */
  private addAutomatic(holder: OrderNode): void {
    const automatic = this.views.get(holder)?.automatic;
    if (!automatic?.length) return;
    for (const kind of RELATIONSHIP_PARAMETERS) {
      for (const relationship of automatic) {
        if (relationship.kind !== kind) continue;
        const other = this.names.find(relationship.type, relationship.name);
        if (other && !leadsTo(holder, other) && !leadsTo(other, holder))
          this.link(kind, other, { kind: 'automatic', holder, relationship });
      }
    }
  }

  /** Comes last, so that the relationships among declared resources do not depend on it. */
  private addGenerated(): OrderNode[] {
    const nodes: OrderNode[] = [];
    for (const generator of this.declared) {
      const after: OrderNode[] = [];
      for (const resource of this.views.get(generator)?.generated ?? []) {
        const node = this.generate(generator, resource);
        if (node) (resource.first ? nodes : after).push(node);
      }
      nodes.push(generator);
      for (const node of after) nodes.push(node);
    }
    const generated = nodes.filter((node) => node.generatedBy);
    if (generated.length === 0) return nodes;
    this.inspect(generated, (node) => this.names.nativeType(node.type));
    for (const node of nodes) this.addAutomatic(node);
    return nodes;
  }

  private generate(generator: OrderNode, resource: GeneratedResource): OrderNode | undefined {
    if (this.names.find(resource.type, resource.title)) return undefined;
    const node = new OrderNode(resource, generator.resource, generator);
    const { puppet, bundledTypes: bundled } = this.compilation.settings;
    this.names.add(node, this.names.nativeType(node.type) ?? coreType(node.type, { puppet, bundled }));
    const [home] = generator.containers;
    if (home) enclose(home.container, node, home.containment);
    this.link(resource.first ? 'require' : 'before', node, { kind: 'generation', holder: generator });
    return node;
  }

  private link(kind: RelationshipKind, other: OrderNode, reason: Link['reason']): void {
    const [from, to] = pointsBack(kind) ? [other, reason.holder] : [reason.holder, other];
    const link: Link = { kind: 'link', from, to, refresh: refreshes(kind), reason };
    this.links.push(link);
    connect({ from: from.end, to: to.start, via: link });
  }
}

function verticesOf(nodes: readonly OrderNode[]): Vertex[] {
  const vertices: Vertex[] = [];
  for (const { start, end } of nodes) {
    start.index = vertices.push(start) - 1;
    if (end !== start) end.index = vertices.push(end) - 1;
  }
  return vertices;
}

/** Looks from the end that has fewer edges, as an anchor may have thousands. */
function leadsTo(from: OrderNode, to: OrderNode): boolean {
  const { outgoing } = from.end;
  const { incoming } = to.start;
  const edges = outgoing.length < incoming.length ? outgoing : incoming;
  return edges.some(({ via }) => via?.kind === 'link' && via.from === from && via.to === to);
}

function connect(edge: Edge): void {
  edge.from.outgoing.push(edge);
  edge.to.incoming.push(edge);
}

function enclose(container: OrderNode, member: OrderNode, containment: Containment): void {
  const via: Membership = { kind: 'membership', container, member, containment };
  container.members.push(via);
  member.containers.push(via);
  connect({ from: container.start, to: member.start, via });
  connect({ from: member.end, to: container.end, via });
}
