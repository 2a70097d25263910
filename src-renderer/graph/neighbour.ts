import { HEADER_HEIGHT } from '../../src-shared/graph/box-metrics';
import { centreOf, type Point, type Rect, type SceneBox } from '../../src-shared/graph/scene';

export const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const HEADER_WIDTH = 160;
/** How much more a step sideways costs than a step ahead. */
const SIDEWAYS_COST = 2.5;

/** The part of a box that stands for it: all of a closed one, the title of an open one. */
export const handleOf = (box: SceneBox): Rect =>
  box.open ? { x: box.x, y: box.y, width: Math.min(box.width, HEADER_WIDTH), height: HEADER_HEIGHT } : box;

/** The box that an arrow key leads to. `direction` has length 1. */
export function neighbourOf(from: SceneBox, direction: Point, boxes: SceneBox[]): SceneBox | undefined {
  const origin = centreOf(handleOf(from));
  let best: { box: SceneBox; cost: number } | undefined;
  for (const box of boxes) {
    const { x, y } = centreOf(handleOf(box));
    const [dx, dy] = [x - origin.x, y - origin.y];
    const ahead = dx * direction.x + dy * direction.y;
    const sideways = Math.abs(dx * direction.y - dy * direction.x);
    const cost = ahead + SIDEWAYS_COST * sideways;
    const isAhead = direction.x === 0 ? ahead > 1 : ahead > Math.min(sideways, handleOf(from).width / 2);
    if (isAhead && (!best || cost < best.cost)) best = { box, cost };
  }
  return best?.box;
}
