import type { ViewEdge } from './bundles';
import type { View, ViewBox } from './view';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The way in which order runs. */
export type Flow = 'right' | 'down';

export interface Rect extends Point, Size {}

export interface SceneBox extends ViewBox, Rect {}

export interface SceneEdge extends ViewEdge {
  points: Point[];
  /** Where its count or step number goes. */
  labelAt: Point;
  /** Lines of explanation beside the label. */
  note?: string[];
}

/** A view with a position for everything. The window and every image format draw from this. */
export interface Scene extends Size {
  view: View;
  /** Parents come before their children. */
  boxes: SceneBox[];
  edges: SceneEdge[];
}

/** The point at `length` from `from`, on the way to `to`. */
export function toward(from: Point, to: Point, length: number): Point {
  const share = length / (Math.hypot(to.x - from.x, to.y - from.y) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });
