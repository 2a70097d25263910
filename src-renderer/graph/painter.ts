import { select, type Selection } from 'd3';
import { BOX_HEIGHT, TOGGLE_WIDTH } from '../../src-shared/graph/box-metrics';
import { nameOfBox } from '../../src-shared/graph/box-tree';
import { straightLine } from '../../src-shared/graph/grid-scene';
import { paintBox } from '../../src-shared/graph/paint-box';
import { markedLast, paintEdge, paintEdgeLabel, roundedPath } from '../../src-shared/graph/paint-edge';
import type { Palette } from '../../src-shared/graph/palette';
import type { Point, Rect, Scene, SceneBox, SceneEdge } from '../../src-shared/graph/scene';
import { svgAttributes, translation, type Shape } from '../../src-shared/graph/shapes';
import styles from './canvas.module.css';

type Layer = Selection<SVGGElement, unknown, null, undefined>;

/** What the pointer is over. `sign` is a container's open or close sign. */
export type Hit = { kind: 'box' | 'sign'; box: SceneBox } | { kind: 'edge'; edge: SceneEdge };

export interface Emphasis {
  selected?: string;
  /** The box that the keyboard is on. */
  cursor?: string;
  hovered?: Hit;
  isActive?(edge: SceneEdge): boolean;
}

/** Draws scenes into an SVG group, touching only the elements whose shapes have changed. */
export class Painter {
  private readonly layers: Record<'open' | 'edges' | 'closed' | 'withheld' | 'labels', Layer>;
  private readonly painted = new WeakMap<Element, string>();
  private shown: { scene: Scene; palette: Palette } | undefined;

  constructor(
    root: SVGGElement,
    private readonly elementId: (box: string) => string,
  ) {
    const layer = (): Layer => select(root).append('g');
    const decoration = (): Layer => layer().attr('aria-hidden', true);
    root.replaceChildren();
    this.layers = {
      open: layer(),
      edges: decoration(),
      closed: layer(),
      withheld: decoration(),
      labels: decoration(),
    };
  }

  paint(scene: Scene, palette: Palette): void {
    this.shown = { scene, palette };
    const levels = new Map<string | undefined, number>();
    for (const { id, parent } of scene.boxes) levels.set(id, (levels.get(parent) ?? 0) + 1);
    for (const open of [true, false]) {
      const boxes = scene.boxes.filter((box) => box.open === open);
      const groups = this.join(this.layers[open ? 'open' : 'closed'], boxes, (box) =>
        paintBox(box, scene.view, palette, true),
      );
      groups
        .attr('id', ({ id }) => this.elementId(id))
        .attr('class', styles.box ?? null)
        .attr('transform', translation)
        .attr('role', 'treeitem')
        .attr('aria-label', nameOfBox)
        .attr('aria-level', ({ id }) => levels.get(id) ?? 1)
        .attr('aria-expanded', (box) => (box.size > 0 ? box.open : null))
        .attr('data-mark', ({ mark }) => mark ?? null);
      addSigns(groups);
    }
    this.paintEdges(this.layers.edges, scene.edges.toSorted(markedLast), palette);
    this.join(this.layers.labels, scene.edges, (edge) => paintEdgeLabel(edge, palette)).attr(
      'class',
      styles.label ?? null,
    );
  }

  emphasise({ selected, cursor, hovered, isActive }: Emphasis): void {
    if (!this.shown) return;
    const { scene, palette } = this.shown;
    for (const layer of [this.layers.open, this.layers.closed]) {
      layer
        .selectChildren<SVGGElement, SceneBox>()
        .attr('aria-selected', ({ id }) => id === selected)
        .attr('data-cursor', ({ id }) => (id === cursor ? '' : null));
    }
    const pointed = hovered?.kind !== 'edge' && !hovered?.box.open ? hovered?.box.id : undefined;
    const touches = ({ from, to }: { from: string; to: string }): boolean =>
      [pointed, selected].some((id) => id === from || id === to);
    const isLit = (edge: SceneEdge): boolean =>
      hovered?.kind === 'edge' ? edge.id === hovered.edge.id : (isActive?.(edge) ?? touches(edge));
    const dimsOthers = hovered !== undefined && scene.edges.some(isLit);
    for (const layer of [this.layers.edges, this.layers.labels]) {
      layer
        .selectChildren<SVGGElement, SceneEdge>()
        .attr('data-emphasis', (edge) => (isLit(edge) ? 'lit' : dimsOthers && !edge.mark ? 'dim' : null));
    }
    this.paintEdges(this.layers.withheld, withheldEdges(scene, touches), palette);
  }

  markUnseen(visible: Rect): void {
    const isUnseen = ({ x, y, width, height }: Rect): boolean =>
      x > visible.x + visible.width ||
      x + width < visible.x ||
      y > visible.y + visible.height ||
      y + height < visible.y;
    for (const layer of [this.layers.open, this.layers.closed]) {
      layer.selectChildren<SVGGElement, SceneBox>().each(function (box) {
        this.toggleAttribute('data-unseen', isUnseen(box));
      });
    }
  }

  private paintEdges(layer: Layer, edges: SceneEdge[], palette: Palette): void {
    const reach = ({ points }: SceneEdge): Shape => ({
      shape: 'path',
      data: roundedPath(points),
      stroke: 'transparent',
      strokeWidth: 9,
    });
    this.join(layer, edges, (edge) => [...paintEdge(edge, palette), reach(edge)])
      .attr('class', styles.edge ?? null)
      .attr('data-from', ({ from }) => from)
      .attr('data-to', ({ to }) => to)
      .attr('data-mark', ({ mark }) => mark ?? null);
  }

  private join<Item extends { id: string }>(
    layer: Layer,
    items: Item[],
    shapesOf: (item: Item) => Shape[],
  ): Selection<SVGGElement, Item, SVGGElement, unknown> {
    const { painted } = this;
    return layer
      .selectChildren<SVGGElement, Item>()
      .data(items, ({ id }) => id)
      .join('g')
      .each(function (item) {
        const shapes = shapesOf(item);
        const signature = JSON.stringify(shapes);
        if (painted.get(this) === signature) return;
        painted.set(this, signature);
        this.replaceChildren(...shapes.map(shapeElement));
      });
  }
}

export const elementId = (prefix: string, box: string): string =>
  prefix + box.replace(/\W/g, (character) => `-${character.charCodeAt(0)}-`);

export function shapeElement(shape: Shape): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', shape.shape);
  for (const [name, value] of Object.entries(svgAttributes(shape))) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  if (shape.shape === 'text') element.textContent = shape.text;
  return element;
}

/** A target larger than the sign itself. */
function addSigns(boxes: Selection<SVGGElement, SceneBox, SVGGElement, unknown>): void {
  boxes
    .selectAll('[data-sign]')
    .data((box) => (box.size > 0 ? [box] : []))
    .join('rect')
    .attr('data-sign', '')
    .attr('x', ({ width }) => width - TOGGLE_WIDTH)
    .attr('y', ({ open, height }) => (open ? 6 : (height - BOX_HEIGHT) / 2 + 7))
    .attr('width', TOGGLE_WIDTH - 2)
    .attr('height', 24)
    .attr('rx', 4);
}

function withheldEdges(
  { view, boxes }: Scene,
  wanted: (edge: { from: string; to: string }) => boolean,
): SceneEdge[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  return view.withheld.filter(wanted).flatMap((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    const points: Point[] = from && to ? straightLine(from, to) : [];
    return points[0] ? [{ ...edge, points, labelAt: points[0] }] : [];
  });
}

export function hitOf(element: EventTarget | null): Hit | undefined {
  const group = element instanceof Element ? element.closest('g') : null;
  const item = group ? select<Element, SceneBox | SceneEdge | undefined>(group).datum() : undefined;
  if (!item) return undefined;
  if ('points' in item) return { kind: 'edge', edge: item };
  return {
    kind: element instanceof Element && element.hasAttribute('data-sign') ? 'sign' : 'box',
    box: item,
  };
}
