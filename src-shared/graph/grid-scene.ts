import { groupBy } from '../collections';
import { BOX_PADDING, boxSize, HEADER_HEIGHT } from './box-metrics';
import { packInRows } from './packing';
import { centreOf, type Point, type Rect, type Scene, type SceneBox } from './scene';
import type { View } from './view';

/** Packs boxes in rows and joins them with straight lines. It takes no time, so it stands in when ELK cannot. */
export function gridScene(view: View): Scene {
  const boxes = view.boxes.map((box): SceneBox => ({ ...box, ...boxSize(box), x: 0, y: 0 }));
  const byParent = groupBy(boxes, (box) => box.parent);
  for (const box of boxes.toReversed().filter(({ open }) => open)) {
    const { width, height } = packInRows(byParent.get(box.id) ?? [], HEADER_HEIGHT + BOX_PADDING);
    Object.assign(box, { width: Math.max(box.width, width), height });
  }
  const size = packInRows(byParent.get(undefined) ?? [], BOX_PADDING);
  const byId = new Map<string | undefined, SceneBox>(boxes.map((box) => [box.id, box]));
  for (const box of boxes) {
    box.x += byId.get(box.parent)?.x ?? 0;
    box.y += byId.get(box.parent)?.y ?? 0;
  }
  const edges = view.edges.flatMap((edge) => {
    const [from, to] = [byId.get(edge.from), byId.get(edge.to)];
    if (!from || !to) return [];
    const [start, end] = straightLine(from, to);
    return [
      { ...edge, points: [start, end], labelAt: { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 } },
    ];
  });
  return { view, ...size, boxes, edges };
}

/** From the border of one box to the border of the other. */
export function straightLine(from: Rect, to: Rect): [Point, Point] {
  return [borderPoint(from, centreOf(to)), borderPoint(to, centreOf(from))];
}

function borderPoint(box: Rect, toward: Point): Point {
  const centre = centreOf(box);
  const [dx, dy] = [toward.x - centre.x, toward.y - centre.y];
  const scale = Math.max(Math.abs(dx) / (box.width / 2), Math.abs(dy) / (box.height / 2));
  return scale === 0 ? { x: box.x, y: centre.y } : { x: centre.x + dx / scale, y: centre.y + dy / scale };
}
