import { centreOf, type Point, type Scene, type SceneBox } from '../../src-shared/graph/scene';
import { READABLE_SCALE, type Camera } from './camera';
import type { ShownLayout } from './use-layout';

/** Where a new subject is first looked at, if it is too large to show whole. */
function focusOf({ view, boxes }: Scene): Point | undefined {
  const { scope } = view;
  if (scope.kind === 'cycle') return { x: 0, y: 0 };
  const subject =
    scope.kind === 'around'
      ? view.standIns.get(scope.ref)
      : scope.kind === 'paths'
        ? view.standIns.get(scope.from)
        : undefined;
  const box = boxes.find(({ id, mark, marksInside, open }) =>
    subject ? id === subject : !open && (mark ?? marksInside.length > 0),
  );
  if (box) return centreOf(box);
  return scope.kind === 'includes'
    ? { x: 0, y: boxes.reduce((root, other) => (other.x < root.x ? other : root), { x: Infinity, y: 0 }).y }
    : undefined;
}

export function showFromStart(camera: Camera, scene: Scene): void {
  camera.fit(scene, READABLE_SCALE, focusOf(scene));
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
