import { select, zoom, zoomIdentity, zoomTransform, type Selection, type ZoomTransform } from 'd3';
import { centreOf, type Point, type Rect, type Size } from '../../src-shared/graph/scene';

const SCALES: [number, number] = [0.02, 3];
/** Fitting never magnifies beyond this. */
const LARGEST_FIT = 1.1;
/** Below this the smallest labels cannot be read. Only the user zooms out further. */
export const READABLE_SCALE = 1;
export const ZOOM_STEP = 1.3;
const MARGIN = 16;
const GLIDE_MS = 220;

/** Pans and zooms one SVG element. Rectangles and points are in the scene's coordinates. */
export class Camera {
  /** False until the user or a command has chosen where to look. */
  wasMoved = false;
  private readonly svg: Selection<SVGSVGElement, unknown, null, undefined>;
  private readonly behaviour = zoom<SVGSVGElement, unknown>().scaleExtent(SCALES).clickDistance(4);

  constructor(
    private readonly element: SVGSVGElement,
    onMove: (transform: ZoomTransform) => void,
  ) {
    this.behaviour.on('zoom', (event: { transform: ZoomTransform; sourceEvent: unknown }) => {
      if (event.sourceEvent) this.wasMoved = true;
      onMove(event.transform);
    });
    this.svg = select(element).call(this.behaviour).on('dblclick.zoom', null);
  }

  get transform(): ZoomTransform {
    return zoomTransform(this.element);
  }

  get visible(): Rect {
    const { k, x, y } = this.transform;
    const { width, height } = this.size;
    return { x: -x / k, y: -y / k, width: width / k, height: height / k };
  }

  /** Shows the whole scene or, if that would make it smaller than `leastScale`, the part around `focus`. */
  fit(scene: Size, leastScale = SCALES[0], focus: Point = { x: scene.width / 2, y: 0 }): void {
    const { width, height } = this.size;
    const k = Math.max(leastScale, this.scaleToFit(scene));
    const offset = (room: number, extent: number, at: number): number =>
      extent * k <= room
        ? (room - extent * k) / 2
        : Math.min(0, Math.max(room - extent * k, room / 2 - at * k));
    this.moveTo(offset(width, scene.width, focus.x), offset(height, scene.height, focus.y), k, false);
  }

  /** Brings `target` into view, zooming out only while that stays readable. One that was out of sight is centred. */
  reveal(target: Rect): void {
    const now = this.transform;
    const { width, height } = this.size;
    const k = Math.min(now.k, Math.max(READABLE_SCALE, this.scaleToFit(target)));
    const offset = (room: number, start: number, extent: number, current: number): number => {
      const onScreen = current + start * now.k;
      const isOutOfSight = onScreen > room || onScreen + extent * now.k < 0;
      const wanted = isOutOfSight ? (room - extent * k) / 2 : onScreen;
      const allowed = Math.max(MARGIN, Math.min(wanted, room - MARGIN - extent * k));
      return allowed === onScreen && k === now.k ? current : allowed - start * k;
    };
    const [x, y] = [
      offset(width, target.x, target.width, now.x),
      offset(height, target.y, target.height, now.y),
    ];
    if (x !== now.x || y !== now.y || k !== now.k) this.moveTo(x, y, k, true);
  }

  /** Puts `target` in the middle, at a size that can be read. */
  centre(target: Rect, glides = true): void {
    const { width, height } = this.size;
    const k = Math.max(READABLE_SCALE, this.transform.k);
    const { x, y } = centreOf(target);
    this.moveTo(width / 2 - x * k, height / 2 - y * k, k, glides);
  }

  hasRoomFor(target: Size): boolean {
    return this.scaleToFit(target) >= READABLE_SCALE;
  }

  /** Whether all of a scene is in view, and can be read. */
  showsReadably(scene: Size): boolean {
    const { x, y, width, height } = this.visible;
    const isInView = x <= 0 && y <= 0 && x + width >= scene.width && y + height >= scene.height;
    return isInView && this.transform.k >= READABLE_SCALE;
  }

  /** Keeps a point that has moved in the scene where it was on the screen. */
  follow(before: Point, after: Point): void {
    const { k, x, y } = this.transform;
    if (before.x !== after.x || before.y !== after.y)
      this.moveTo(x + (before.x - after.x) * k, y + (before.y - after.y) * k, k, false);
  }

  centreOn(point: Point): void {
    this.follow(centreOf(this.visible), point);
  }

  panBy({ x, y }: Point): void {
    const { k } = this.transform;
    this.follow({ x: 0, y: 0 }, { x: x / k, y: y / k });
  }

  zoomBy(factor: number): void {
    this.wasMoved = true;
    this.svg.interrupt().call(this.behaviour.scaleBy, factor);
  }

  toScreen(point: Point): Point {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: left + this.transform.applyX(point.x), y: top + this.transform.applyY(point.y) };
  }

  private get size(): Size {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  private scaleToFit(target: Size): number {
    const { width, height } = this.size;
    return Math.min(LARGEST_FIT, (width - MARGIN) / target.width, (height - MARGIN) / target.height);
  }

  private moveTo(x: number, y: number, k: number, glides: boolean): void {
    const target = zoomIdentity.translate(x, y).scale(k);
    this.wasMoved = true;
    if (glides && !matchMedia('(prefers-reduced-motion: reduce)').matches) {
      this.svg.transition().duration(GLIDE_MS).call(this.behaviour.transform, target);
    } else {
      this.svg.interrupt().call(this.behaviour.transform, target);
    }
  }
}
