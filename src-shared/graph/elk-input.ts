import type { ElkExtendedEdge, ElkNode, ElkPort } from 'elkjs/lib/elk-api';
import { groupBy } from '../collections';
import { BOX_PADDING, boxSize, HEADER_HEIGHT } from './box-metrics';
import type { ViewEdge } from './bundles';
import { widthForBadges } from './paint-box';
import { packInRows } from './packing';
import type { Flow, Rect, Size } from './scene';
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
  /** The children that have their places already, and which ELK does not see. By their container's id there. */
  packed: Map<string, ElkNode[]>;
}

const LAYERED = {
  'elk.algorithm': 'layered',
  'elk.direction': 'RIGHT',
  'elk.aspectRatio': '1.5',
  'elk.layered.thoroughness': '3',
  'elk.layered.nodePlacement.bk.fixedAlignment': 'BALANCED',
  'elk.spacing.nodeNode': '20',
  'elk.spacing.componentComponent': '20',
  'elk.spacing.edgeNode': '12',
  'elk.spacing.edgeEdge': '8',
  'elk.spacing.portPort': '16',
  'elk.layered.spacing.nodeNodeBetweenLayers': '52',
  'elk.layered.spacing.edgeNodeBetweenLayers': '36',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '8',
};

const FLOWS = {
  right: LAYERED,
  down: {
    ...LAYERED,
    'elk.direction': 'DOWN',
    // These keep it about as wide as a page.
    'elk.aspectRatio': '0.8',
    'elk.layered.layering.strategy': 'COFFMAN_GRAHAM',
    'elk.layered.layering.coffmanGraham.layerBound': '4',
    'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
    'elk.spacing.portPort': '26',
    'elk.spacing.portsSurrounding': '[top=12,left=12,bottom=12,right=12]',
    'elk.layered.spacing.nodeNodeBetweenLayers': '46',
    'elk.layered.spacing.edgeNodeBetweenLayers': '34',
  },
};

type Side = 'NORTH' | 'EAST' | 'SOUTH' | 'WEST';

const SIDES: Record<Flow, Record<'from' | 'to', Side>> = {
  right: { from: 'EAST', to: 'WEST' },
  down: { from: 'SOUTH', to: 'NORTH' },
};

const PACKED = { 'elk.algorithm': 'rectpacking', 'elk.aspectRatio': '1.3' };

const STACKED = { ...LAYERED, 'elk.direction': 'DOWN', 'elk.layered.spacing.nodeNodeBetweenLayers': '30' };

/**
 * ELK lays out nested boxes several times faster one container at a time, but then cannot route an edge
 * across a border. So each edge is cut into legs that meet at ports on the borders it crosses.
 * Edges that look alike and share one end also share their ports, and so are drawn as one tree.
 */
export function elkInput(view: View, flow: Flow): ElkInput {
  const builder = new Builder(view, flow);
  const fans = { from: fansAt('from', view.edges), to: fansAt('to', view.edges) };
  const routes = new Map<ViewEdge, Route>();
  for (const edge of view.edges) {
    const fanSize = (end: 'from' | 'to'): number => fans[end].get(fanKey(end, edge))?.length ?? 0;
    const trunk = fanSize('to') > fanSize('from') ? 'to' : 'from';
    routes.set(edge, { trunk, legs: builder.route(edge, trunk) });
  }
  const packed = new Map<string, ElkNode[]>();
  packEdgeless(builder.root, packed);
  return { root: builder.root, boxes: builder.boxes, routes, packed };
}

/** A container with no edge in it is packed: here if the sizes in it are known, which is quicker, and else by ELK. */
function packEdgeless(node: Node, packed: ElkInput['packed']): void {
  const { children, edges, id } = node;
  for (const child of children) packEdgeless(child, packed);
  if (children.length === 0 || edges.length > 0) return;
  if (children.some((child) => child.children.length > 0)) {
    if (children.length > 1) node.layoutOptions = { ...node.layoutOptions, ...PACKED };
    return;
  }
  const closed = children.filter((child) => !packed.has(child.id));
  const widest = Math.max(...closed.map(({ width }) => width));
  for (const child of closed) child.width = widest;
  const { width, height } = packInRows(children, id === ROOT ? BOX_PADDING : HEADER_HEIGHT + 10);
  packed.set(id, children);
  Object.assign(node, { children: [], width: Math.max(node.width, width), height });
  node.layoutOptions = { ...node.layoutOptions, ...leastSize(node, 'PORTS,MINIMUM_SIZE') };
}

const leastSize = ({ width, height }: Size, constraints: string): Record<string, string> => ({
  'elk.nodeSize.constraints': constraints,
  'elk.nodeSize.minimum': `(${width},${height})`,
});

const ROOT = 'root';

const fanKey = (end: 'from' | 'to', edge: ViewEdge): string =>
  JSON.stringify([end, edge[end], edge.kind, edge.refresh, edge.back, edge.mark]);

const fansAt = (end: 'from' | 'to', edges: ViewEdge[]): Map<string, ViewEdge[]> =>
  groupBy(edges, (edge) => fanKey(end, edge));

interface Node extends Omit<ElkNode, keyof Rect>, Rect {
  children: Node[];
  ports: ElkPort[];
  edges: ElkExtendedEdge[];
}

class Builder {
  readonly root: Node = { id: ROOT, x: 0, y: 0, width: 0, height: 0, children: [], ports: [], edges: [] };
  readonly boxes = new Map<string, ViewBox>();
  private readonly nodes = new Map<string | undefined, Node>([[undefined, this.root]]);
  private readonly lineages = new Map<string | undefined, string[]>();
  /** The containers whose border an edge passes. */
  private readonly crossed = new Set<string | undefined>();
  private readonly ids = new Map<string, string>();

  /** Whether the stages lie one below the other. */
  private readonly hasLanes: boolean;

  constructor(
    view: View,
    private readonly flow: Flow,
  ) {
    this.hasLanes = view.boxes.some(({ kind, open }) => kind === 'stage' && open);
    this.root.layoutOptions = { ...(this.hasLanes ? STACKED : FLOWS[flow]), 'elk.padding': padding(12, 12) };
    for (const { id, parent } of view.boxes)
      this.lineages.set(id, [...(this.lineages.get(parent) ?? []), id]);
    for (const edge of view.edges) {
      const { leaving, entering } = this.bordersOf(edge);
      const withinItself = leaving.length === 0 ? [edge.from] : entering.length === 0 ? [edge.to] : [];
      for (const box of [...leaving.slice(1), ...entering.slice(0, -1), ...withinItself])
        this.crossed.add(box);
    }
    for (const box of view.boxes) {
      const node = elkNode(`n${this.boxes.size}`, box, view, this.flowIn(box.id), this.flowIn(box.parent));
      this.boxes.set(node.id, box);
      this.nodes.set(box.id, node);
      this.nodes.get(box.parent)?.children.push(node);
    }
  }

  /** An edge that came down into a container would run through its title. */
  private flowIn(container: string | undefined): Flow {
    return this.crossed.has(container) ? 'right' : this.flow;
  }

  private parentOf(box: string): string | undefined {
    return this.lineages.get(box)?.at(-2);
  }

  /** The boxes that an edge leaves, from the inside out, and those that it then enters. */
  private bordersOf(edge: ViewEdge): Record<'leaving' | 'entering', string[]> {
    const [from, to] = [this.lineages.get(edge.from) ?? [], this.lineages.get(edge.to) ?? []];
    let shared = 0;
    while (shared < Math.min(from.length, to.length) && from[shared] === to[shared]) shared++;
    if (edge.from === edge.to) shared--;
    return { leaving: from.slice(shared).reverse(), entering: to.slice(shared) };
  }

  route(edge: ViewEdge, trunk: 'from' | 'to'): Leg[] {
    const key = fanKey(trunk, edge);
    if (this.hasLanes && this.parentOf(edge.from) === undefined && this.parentOf(edge.to) === undefined) {
      return [
        this.leg(this.port(edge.from, 'SOUTH', edge.id), this.port(edge.to, 'NORTH', edge.id), undefined),
      ];
    }
    const { leaving, entering } = this.bordersOf(edge);
    const sideOf = (box: string, end: 'from' | 'to'): Side =>
      SIDES[box === edge[end] ? this.flowIn(this.parentOf(box)) : 'right'][end];
    const stops = [
      // An edge between a container and its own contents ends on the inside of its border.
      ...(leaving.length === 0 ? [{ port: this.port(edge.from, 'WEST', edge.id), next: edge.from }] : []),
      ...leaving.map((box) => ({
        port: this.port(box, sideOf(box, 'from'), key + (box === edge.from)),
        next: this.parentOf(box),
      })),
      ...entering.map((box) => ({
        port: this.port(box, sideOf(box, 'to'), key + (box === edge.to)),
        next: box,
      })),
      ...(entering.length === 0 ? [{ port: this.port(edge.to, 'EAST', edge.id), next: undefined }] : []),
    ];
    return stops.flatMap(({ port, next }, index) => {
      const following = stops[index + 1];
      return following ? [this.leg(port, following.port, next)] : [];
    });
  }

  private port(box: string, side: Side, key: string): string {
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

const ROOM_FOR_PORTS = 70;

function elkNode(id: string, box: ViewBox, view: View, flow: Flow, parentFlow: Flow): Node {
  const size = boxSize(box);
  // Badges stand at the right of the lower border, so edges leave from its left.
  const hasLowerBadges = view.withheld.some((edge) => edge.hub && edge[edge.hub] === box.id);
  const beside = hasLowerBadges && parentFlow === 'down' ? ROOM_FOR_PORTS : 0;
  const [width, height] = [Math.max(size.width, widthForBadges(box, view) + beside), size.height];
  const layoutOptions = {
    'elk.portConstraints': 'FIXED_SIDE',
    ...leastSize({ width, height }, box.open ? 'MINIMUM_SIZE' : 'PORTS,MINIMUM_SIZE'),
    'elk.portAlignment.default': beside > 0 ? 'BEGIN' : 'CENTER',
    ...(box.open && { ...FLOWS[flow], 'elk.padding': padding(HEADER_HEIGHT + 10, BOX_PADDING) }),
  };
  return { id, x: 0, y: 0, width, height, layoutOptions, children: [], ports: [], edges: [] };
}
