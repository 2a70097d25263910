import type { ElkNode } from 'elkjs/lib/elk-api';
import type { ElkInput, Route } from './elk-input';
import { toward, type Point, type Scene, type SceneBox } from './scene';
import type { View } from './view';

/** How far from an edge's end its label sits: before the first bend, and clear of any head, or of the badges beneath a box. */
const LABEL_DISTANCE = { plain: 13, head: 24 };

/** Reads ELK's answer to `input`, turning its nested coordinates into absolute ones. */
export function sceneFromElk(view: View, input: ElkInput, laidOut: ElkNode): Scene {
  const boxes = new Map<string | undefined, SceneBox>();
  const legs = new Map<string, Point[]>();
  const nodes = [laidOut];
  for (const node of nodes) {
    const box = input.boxes.get(node.id);
    if (box) {
      const { x, y } = offset({ x: node.x ?? 0, y: node.y ?? 0 }, boxes.get(box.parent));
      boxes.set(box.id, { ...box, x, y, width: node.width ?? 0, height: node.height ?? 0 });
    }
    for (const { id, sections = [] } of node.edges ?? []) {
      legs.set(
        id,
        sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
          startPoint,
          ...bendPoints,
          endPoint,
        ]),
      );
    }
    nodes.push(...(input.packed.get(node.id) ?? node.children ?? []));
  }
  const edges = [...input.routes].map(([edge, route]) => {
    const points = withoutStraightBends(
      route.legs.flatMap(({ id, container }) =>
        (legs.get(id) ?? []).map((point) => offset(point, boxes.get(container))),
      ),
    );
    return { ...edge, points, labelAt: labelPoint(points, route, edge.back !== undefined) };
  });
  const { width = 0, height = 0 } = input.packed.has(laidOut.id) ? input.root : laidOut;
  return { view, width, height, boxes: [...boxes.values()], edges };
}

const offset = ({ x, y }: Point, origin: Point = { x: 0, y: 0 }): Point => ({
  x: x + origin.x,
  y: y + origin.y,
});

function withoutStraightBends(points: Point[]): Point[] {
  const kept: Point[] = [];
  const isLevel = (axis: 'x' | 'y', ...others: Point[]): boolean =>
    others.every((other) => Math.abs(other[axis] - (others[0]?.[axis] ?? 0)) < 0.75);
  for (const point of points) {
    const [before, last] = [kept.at(-2), kept.at(-1)];
    if (before && last && (isLevel('x', before, last, point) || isLevel('y', before, last, point)))
      kept.pop();
    kept.push(point);
  }
  return kept;
}

/** On the branch, where the edge is not drawn over its siblings. */
function labelPoint(points: Point[], { trunk }: Route, hasTwoHeads: boolean): Point {
  const [end = { x: 0, y: 0 }, next = end] = trunk === 'from' ? points.toReversed() : points;
  return toward(
    end,
    next,
    LABEL_DISTANCE[trunk === 'from' || hasTwoHeads || end.x === next.x ? 'head' : 'plain'],
  );
}
