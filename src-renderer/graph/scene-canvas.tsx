import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import type { Palette } from '../../src-shared/graph/palette';
import { centreOf, type Point, type Rect, type SceneBox, type SceneEdge } from '../../src-shared/graph/scene';
import { IconButton } from '../ui';
import { Camera, ZOOM_STEP } from './camera';
import styles from './canvas.module.css';
import { HoverCard } from './hover-card';
import { keepPlace, nearestTo, showFromStart, type ShownLayout } from './keep-place';
import { Legend } from './legend';
import { Minimap } from './minimap';
import { DIRECTIONS, handleOf, neighbourOf } from './neighbour';
import { elementId, Painter, hitOf, type Hit } from './painter';

export interface CanvasActions {
  /** `deliberate`: by Enter or a double click, rather than in passing. */
  pick(box: SceneBox | undefined, deliberate: boolean): void;
  pickEdge(edge: SceneEdge, at: Point): void;
  toggle(box: SceneBox): void;
  showMenu(box: SceneBox, at: Point): void;
}

interface SceneCanvasProps {
  layout: ShownLayout;
  palette: Palette;
  /** The id of a box. It is centred when something other than the canvas changes it. */
  selected: string | undefined;
  /** Rises with each search, which centres even what was selected already. */
  searches: number;
  isActiveEdge?: (edge: SceneEdge) => boolean;
  actions: CanvasActions;
}

const PAN_STEP = 80;
/** Below this scale text is a blur, and drawing it slows every frame. */
const LEAST_SCALE_FOR_TEXT = 0.28;

/** One laid-out scene, with its pointer and keyboard handling. React owns the frame; d3 owns what is inside. */
export function SceneCanvas({
  layout,
  palette,
  selected,
  searches,
  isActiveEdge,
  actions,
}: SceneCanvasProps): ReactNode {
  const { scene } = layout;
  const idPrefix = useId();
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const tools = useRef<{ camera: Camera; painter: Painter; shown?: ShownLayout }>(undefined);
  const [visible, setVisible] = useState<Rect>();
  const [hover, setHover] = useState<{ target: Hit; at: Point }>();
  const [cursorId, setCursorId] = useState<string>();
  const cursor = scene.boxes.find(({ id }) => id === (cursorId ?? selected));
  const hovered = hover?.target;

  useLayoutEffect(() => {
    const [element, group] = [svg.current, world.current];
    if (!element || !group) return undefined;
    const camera = new Camera(element, (transform) => {
      group.setAttribute('transform', transform.toString());
      group.toggleAttribute('data-distant', transform.k < LEAST_SCALE_FOR_TEXT);
      setVisible(camera.visible);
      setHover(undefined);
    });
    tools.current = { camera, painter: new Painter(group, (box) => elementId(idPrefix, box)) };
    const resizing = new ResizeObserver(() => {
      const shown = tools.current?.shown;
      if (element.clientWidth === 0) return;
      if (shown && !camera.wasMoved) showFromStart(camera, shown.scene);
      setVisible(camera.visible);
    });
    resizing.observe(element);
    return () => resizing.disconnect();
  }, [idPrefix]);

  useLayoutEffect(() => {
    if (!tools.current) return;
    const { camera, painter, shown } = tools.current;
    painter.paint(layout.scene, palette);
    if (shown !== layout) keepPlace(camera, shown, layout);
    tools.current.shown = layout;
  }, [layout, palette]);

  useLayoutEffect(() => {
    tools.current?.painter.emphasise({ selected, cursor: cursor?.id, hovered, isActive: isActiveEdge });
  }, [layout, palette, selected, cursor, hovered, isActiveEdge]);

  useLayoutEffect(() => {
    if (visible) tools.current?.painter.markUnseen(visible);
  }, [layout, visible]);

  const centreSelection = useEffectEvent((evenIfPointedAt: boolean) => {
    const box = scene.boxes.find(({ id }) => id === selected);
    const camera = tools.current?.camera;
    if (!box || !camera || (box.id === cursorId && !evenIfPointedAt)) return;
    setCursorId(box.id);
    if (!camera.showsReadably(scene)) camera.centre(handleOf(box));
  });
  useEffect(() => centreSelection(false), [selected]);
  useEffect(() => centreSelection(true), [searches]);

  const revealActiveEdge = useEffectEvent((isActive: typeof isActiveEdge) => {
    const at = isActive && scene.edges.find(isActive)?.labelAt;
    if (at) tools.current?.camera.reveal({ x: at.x - 40, y: at.y - 80, width: 80, height: 160 });
  });
  useEffect(() => revealActiveEdge(isActiveEdge), [isActiveEdge]);

  function moveCursor(box: SceneBox | undefined): void {
    if (!box) return;
    setCursorId(box.id);
    tools.current?.camera.reveal(handleOf(box));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const camera = tools.current?.camera;
    if (!camera || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = DIRECTIONS[event.key];
    if (direction && event.shiftKey) camera.panBy({ x: direction.x * PAN_STEP, y: direction.y * PAN_STEP });
    else if (direction)
      moveCursor(
        cursor ? neighbourOf(cursor, direction, scene.boxes) : nearestTo(camera.visible, scene.boxes),
      );
    else if (event.key === '+' || event.key === '=') camera.zoomBy(ZOOM_STEP);
    else if (event.key === '-') camera.zoomBy(1 / ZOOM_STEP);
    else if (event.key === '0') fit();
    else if (event.key === 'Escape') actions.pick(undefined, false);
    else if (cursor && event.key === 'Enter') actions.pick(cursor, true);
    else if (cursor && event.key === ' ') actions.toggle(cursor);
    else if (cursor && (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey))) {
      actions.showMenu(cursor, camera.toScreen(centreOf(handleOf(cursor))));
    } else return;
    event.preventDefault();
  }

  function fit(): void {
    tools.current?.camera.fit(scene);
  }

  function onClick(event: MouseEvent): void {
    const target = hitOf(event.target);
    setHover(undefined);
    if (target?.kind === 'edge') return actions.pickEdge(target.edge, pointOf(event));
    setCursorId(target?.box.id);
    const isDouble = event.detail === 2;
    if (target?.kind === 'sign') return isDouble ? undefined : actions.toggle(target.box);
    return isDouble && target && target.box.size > 0
      ? actions.toggle(target.box)
      : actions.pick(target?.box, isDouble);
  }

  function onContextMenu(event: MouseEvent): void {
    const target = hitOf(event.target);
    event.preventDefault();
    setHover(undefined);
    if (target && target.kind !== 'edge') actions.showMenu(target.box, pointOf(event));
  }

  function onPointerOver(event: MouseEvent): void {
    const target = event.buttons === 0 ? hitOf(event.target) : undefined;
    const isBackdrop = target?.kind !== 'edge' && target?.box.open;
    setHover(target && !isBackdrop ? { target, at: pointOf(event) } : undefined);
  }

  return (
    <div className={styles.frame}>
      <svg
        ref={svg}
        role="tree"
        aria-label={`Graph of ${scene.view.node}`}
        aria-activedescendant={cursor && elementId(idPrefix, cursor.id)}
        tabIndex={0}
        className={styles.canvas}
        onKeyDown={onKeyDown}
        onClick={onClick}
        onContextMenu={onContextMenu}
        onPointerOver={onPointerOver}
        onPointerLeave={() => setHover(undefined)}
      >
        <g ref={world} />
      </svg>
      {visible && (
        <Minimap
          scene={scene}
          palette={palette}
          visible={visible}
          onMove={(centre) => tools.current?.camera.centreOn(centre)}
        />
      )}
      <div className={styles.footer}>
        <Legend view={scene.view} palette={palette} />
        <div className={styles.zoom}>
          <IconButton
            icon={ZoomOut}
            label="Zoom out"
            onClick={() => tools.current?.camera.zoomBy(1 / ZOOM_STEP)}
          />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => tools.current?.camera.zoomBy(ZOOM_STEP)} />
          <IconButton icon={Maximize} label="Fit to view" onClick={fit} />
        </div>
      </div>
      {hover && <HoverCard {...hover} />}
    </div>
  );
}

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
