import type { ElkExtendedEdge, ElkNode, ElkPort } from 'elkjs/lib/elk-api';
import { groupBy } from '../collections';
import { BOX_PADDING, boxSize, HEADER_HEIGHT } from './box-metrics';
import type { ViewEdge } from './bundles';
import type { View, ViewBox } from './view';

/** One piece of an edge, inside one container. */
interface Leg {
  id: string;
  /** The box whose corner the leg's coordinates count from; undefined at the top. */
  container: string | undefined;
}

export interface Route {
  legs: Leg[];
  /** The end that it shares with other edges, as a branch shares a trunk. */
  trunk: 'from' | 'to';
}

export interface ElkInput {
  root: ElkNode;
  /** By ELK's id. */
  boxes: Map<string, ViewBox>;
  routes: Map<ViewEdge, Route>;
}

const LAYERED = {
  'elk.algorithm': 'layered',
  'elk.direction': 'RIGHT',
  'elk.aspectRatio': '1.5',
  'elk.layered.thoroughness': '3',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
  'elk.spacing.nodeNode': '16',
  'elk.spacing.componentComponent': '18',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.portPort': '15',
  'elk.layered.spacing.nodeNodeBetweenLayers': '52',
  'elk.layered.spacing.edgeNodeBetweenLayers': '36',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
};

const STACKED = { 'elk.direction': 'DOWN', 'elk.layered.spacing.nodeNodeBetweenLayers': '30' };

/**
 * ELK lays out nested boxes several times faster one container at a time, but then cannot route an edge
 * across a border. So each edge is cut into legs that meet at ports on the borders it crosses.
 * Edges that look alike and share one end also share their ports, and so are drawn as one tree.
 */
export function elkInput(view: View): ElkInput {
  const builder = new Builder(view.boxes);
  const fans = { from: fansAt('from', view.edges), to: fansAt('to', view.edges) };
  const routes = new Map<ViewEdge, Route>();
  for (const edge of view.edges) {
    const fanSize = (end: 'from' | 'to'): number => fans[end].get(fanKey(end, edge))?.length ?? 0;
    const trunk = fanSize('to') > fanSize('from') ? 'to' : 'from';
    routes.set(edge, { trunk, legs: builder.route(edge, trunk) });
  }
  return { root: builder.root, boxes: builder.boxes, routes };
}

const fanKey = (end: 'from' | 'to', edge: ViewEdge): string =>
  JSON.stringify([end, edge[end], edge.kind, edge.refresh, edge.back, edge.mark]);

const fansAt = (end: 'from' | 'to', edges: ViewEdge[]): Map<string, ViewEdge[]> =>
  groupBy(edges, (edge) => fanKey(end, edge));

interface Node extends ElkNode {
  children: Node[];
  ports: ElkPort[];
  edges: ElkExtendedEdge[];
}

class Builder {
  readonly root: Node = {
    id: 'root',
    children: [],
    ports: [],
    edges: [],
    layoutOptions: { ...LAYERED, 'elk.padding': padding(12, 12) },
  };
  readonly boxes = new Map<string, ViewBox>();
  private readonly nodes = new Map<string | undefined, Node>([[undefined, this.root]]);
  private readonly lineages = new Map<string | undefined, string[]>();
  private readonly ids = new Map<string, string>();

  /** Whether the stages lie one below the other. */
  private readonly hasLanes: boolean;

  constructor(boxes: ViewBox[]) {
    this.hasLanes = boxes.some(({ kind, open }) => kind === 'stage' && open);
    if (this.hasLanes) this.root.layoutOptions = { ...this.root.layoutOptions, ...STACKED };
    for (const box of boxes) {
      const node = elkNode(`n${this.boxes.size}`, box);
      this.boxes.set(node.id, box);
      this.nodes.set(box.id, node);
      this.nodes.get(box.parent)?.children.push(node);
      this.lineages.set(box.id, [...(this.lineages.get(box.parent) ?? []), box.id]);
    }
  }

  route(edge: ViewEdge, trunk: 'from' | 'to'): Leg[] {
    const [from, to] = [this.lineages.get(edge.from) ?? [], this.lineages.get(edge.to) ?? []];
    let shared = 0;
    while (shared < Math.min(from.length, to.length) && from[shared] === to[shared]) shared++;
    if (edge.from === edge.to) shared--;
    const key = fanKey(trunk, edge);
    if (this.hasLanes && from.length === 1 && to.length === 1) {
      return [
        this.leg(this.port(edge.from, 'SOUTH', edge.id), this.port(edge.to, 'NORTH', edge.id), undefined),
      ];
    }
    const [leaving, entering] = [from.slice(shared).reverse(), to.slice(shared)];
    const stops = [
      // An edge between a container and its own contents ends on the inside of its border.
      ...(leaving.length === 0 ? [{ port: this.port(edge.from, 'WEST', edge.id), next: edge.from }] : []),
      ...leaving.map((box) => ({
        port: this.port(box, 'EAST', key + (box === edge.from)),
        next: this.lineages.get(box)?.at(-2),
      })),
      ...entering.map((box) => ({ port: this.port(box, 'WEST', key + (box === edge.to)), next: box })),
      ...(entering.length === 0 ? [{ port: this.port(edge.to, 'EAST', edge.id), next: undefined }] : []),
    ];
    return stops.flatMap(({ port, next }, index) => {
      const following = stops[index + 1];
      return following ? [this.leg(port, following.port, next)] : [];
    });
  }

  private port(box: string, side: 'NORTH' | 'EAST' | 'SOUTH' | 'WEST', key: string): string {
    return this.once(JSON.stringify([box, side, key]), (id) =>
      this.nodes.get(box)?.ports.push({ id, width: 0, height: 0, layoutOptions: { 'elk.port.side': side } }),
    );
  }

  private leg(source: string, target: string, container: string | undefined): Leg {
    const id = this.once(`${source} ${target}`, (id) =>
      this.nodes.get(container)?.edges.push({ id, sources: [source], targets: [target] }),
    );
    return { id, container };
  }

  private once(key: string, create: (id: string) => void): string {
    let id = this.ids.get(key);
    if (id === undefined) {
      id = `e${this.ids.size}`;
      this.ids.set(key, id);
      create(id);
    }
    return id;
  }
}

const padding = (top: number, rest: number): string =>
  `[top=${top},left=${rest},bottom=${rest},right=${rest}]`;

function elkNode(id: string, box: ViewBox): Node {
  const { width, height } = boxSize(box);
  const layoutOptions = {
    'elk.portConstraints': 'FIXED_SIDE',
    'elk.nodeSize.constraints': box.open ? 'MINIMUM_SIZE' : 'PORTS,MINIMUM_SIZE',
    'elk.nodeSize.minimum': `(${width},${height})`,
    'elk.portAlignment.default': 'CENTER',
    ...(box.open && { ...LAYERED, 'elk.padding': padding(HEADER_HEIGHT + 10, BOX_PADDING) }),
  };
  return { id, width, height, layoutOptions, children: [], ports: [], edges: [] };
}
