import type { GraphLayout } from '../../src-shared/graph/layout';
import type { ViewOptions } from '../../src-shared/graph/options';
import { centreOf, type Point, type Rect, type Scene, type SceneBox } from '../../src-shared/graph/scene';
import { READABLE_SCALE, type Camera } from './camera';
import { handleOf } from './neighbour';

export interface ShownLayout extends GraphLayout {
  /** The same for as long as the user is looking at the same thing. */
  subject: string;
  options: ViewOptions;
}

/** What a view was asked about, or else what it marks: first the causes, and then what follows from them. */
function subjectsOf({ boxes }: Scene): Rect[] {
  const marksOf = ({ mark, marksInside }: SceneBox): string[] =>
    [mark ?? [], marksInside.map(([each]) => each)].flat();
  const isCause = (mark: string): boolean => mark !== 'refreshed' && mark !== 'skipped';
  const ranks = [
    boxes.filter(({ isFocus }) => isFocus),
    boxes.filter((box) => marksOf(box).some(isCause)),
    boxes.filter((box) => marksOf(box).length > 0),
  ];
  return ranks.find((rank) => rank.length > 0)?.map(handleOf) ?? [];
}

function boundsOf(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  const right = Math.max(...rects.map((rect) => rect.x + rect.width));
  const bottom = Math.max(...rects.map((rect) => rect.y + rect.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** Where reading starts, if not at the top in the middle. */
function startOf({ view, boxes }: Scene): Point | undefined {
  if (view.scope.kind === 'cycle') return { x: 0, y: 0 };
  const included = new Set(view.edges.map(({ to }) => to));
  const root = view.scope.kind === 'includes' && boxes.find(({ id, open }) => !open && !included.has(id));
  return root ? centreOf(root) : undefined;
}

/** All of the scene if that can be read, and else its subjects in the middle. */
export function showFromStart(camera: Camera, scene: Scene): void {
  camera.fit(scene, READABLE_SCALE, startOf(scene));
  const subjects = subjectsOf(scene);
  if (subjects[0] && !camera.hasRoomFor(scene)) {
    const all = boundsOf(subjects);
    camera.centre(camera.hasRoomFor(all) ? all : subjects[0], false);
  }
  camera.wasMoved = false;
}

/** Aims the camera at a new layout, so that what the user was looking at stays where it was. */
export function keepPlace(camera: Camera, before: ShownLayout | undefined, after: ShownLayout): void {
  const toggled =
    after.options.toggled === before?.options.toggled ? undefined : after.options.toggled.at(-1);
  if (before?.subject !== after.subject || (!camera.wasMoved && !toggled)) {
    showFromStart(camera, after.scene);
    return;
  }
  const now = new Map(after.scene.boxes.map((box) => [box.id, box]));
  const survivors = before.scene.boxes.filter(({ id }) => now.has(id));
  const anchor =
    survivors.find(({ id }) => id === toggled?.[0]) ?? nearestTo(centreOf(camera.visible), survivors);
  const moved = anchor && now.get(anchor.id);
  if (!moved) {
    showFromStart(camera, after.scene);
    return;
  }
  camera.follow(anchor, moved);
  if (toggled?.[0] === moved.id) camera.reveal(moved);
}

export function nearestTo(point: Point, boxes: SceneBox[]): SceneBox | undefined {
  const distance = (box: SceneBox): number => Math.hypot(box.x - point.x, box.y - point.y);
  return boxes.reduce<SceneBox | undefined>(
    (best, box) => (best && distance(best) <= distance(box) ? best : box),
    undefined,
  );
}
