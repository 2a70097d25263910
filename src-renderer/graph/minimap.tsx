import { memo, type PointerEvent, type ReactNode } from 'react';
import type { Palette } from '../../src-shared/graph/palette';
import type { Point, Rect, Scene } from '../../src-shared/graph/scene';
import styles from './overlays.module.css';

const LONGEST_SIDE = 112;

interface MinimapProps {
  scene: Scene;
  palette: Palette;
  visible: Rect;
  onMove: (centre: Point) => void;
}

/** Shown only while part of the scene is out of view. The keyboard has its own ways to pan. */
export function Minimap({ scene, palette, visible, onMove }: MinimapProps): ReactNode {
  const slack = 16;
  const showsAll =
    visible.x <= slack &&
    visible.y <= slack &&
    visible.x + visible.width >= scene.width - slack &&
    visible.y + visible.height >= scene.height - slack;
  if (showsAll) return null;
  const scale = LONGEST_SIDE / Math.max(scene.width, scene.height);

  function point(event: PointerEvent<SVGSVGElement>): void {
    if (event.buttons !== 1) return;
    const { left, top } = event.currentTarget.getBoundingClientRect();
    event.currentTarget.setPointerCapture(event.pointerId);
    onMove({ x: (event.clientX - left) / scale, y: (event.clientY - top) / scale });
  }

  return (
    <svg
      role="img"
      aria-label="Minimap"
      className={styles.minimap}
      width={scene.width * scale}
      height={scene.height * scale}
      viewBox={`0 0 ${scene.width} ${scene.height}`}
      onPointerDown={point}
      onPointerMove={point}
    >
      <Blocks scene={scene} palette={palette} />
      <rect className={styles.window} {...visible} />
    </svg>
  );
}

const Blocks = memo(function Blocks({ scene, palette }: Pick<MinimapProps, 'scene' | 'palette'>): ReactNode {
  return scene.boxes.map(({ id, x, y, width, height, open, kind, mark, marksInside }) => {
    const shown = open ? undefined : (mark ?? marksInside[0]?.[0]);
    const plain = open ? palette.open[kind].fill : palette.closed[kind].stroke;
    return (
      <rect
        key={id}
        x={x}
        y={y}
        width={width}
        height={height}
        fill={shown ? palette.marks[shown].stroke : plain}
      />
    );
  });
});
