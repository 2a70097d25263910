import { FONTS } from './box-metrics';
import type { EdgeKind } from './bundles';
import { NOTE_INSET, NOTE_LINE_HEIGHT } from './cycle-scene';
import { paintBadge, paintMark } from './paint-box';
import type { Palette } from './palette';
import { toward, type Point, type SceneEdge } from './scene';
import { round, type Shape } from './shapes';

export type EdgeLook = Pick<SceneEdge, 'points' | 'kind' | 'refresh' | 'back' | 'mark'>;

const CORNER_RADIUS = 7;
const DASHES: Partial<Record<EdgeKind, number[]>> = { automatic: [5, 4], containment: [0.5, 4] };
const CHANGE_SIGNS = { added: '+', removed: '−', changed: '~' };

export const markedLast = (a: { mark?: string }, b: { mark?: string }): number =>
  Number(Boolean(a.mark)) - Number(Boolean(b.mark));

export function edgeColour({ mark, refresh, back }: Omit<EdgeLook, 'points'>, palette: Palette): string {
  if (mark) return palette.marks[mark].stroke;
  return refresh || back?.refresh ? palette.refreshEdge : palette.edge;
}

/** The line and its head: one arrow for order, two for refresh, a diamond for containment. */
export function paintEdge(edge: EdgeLook, palette: Palette): Shape[] {
  const colour = edgeColour(edge, palette);
  const strokeWidth = edge.mark || edge.kind === 'containment' ? 1.8 : 1.15;
  const backHead = edge.back ? headPath({ ...edge, ...edge.back, points: edge.points.toReversed() }) : '';
  return [
    { shape: 'path', data: roundedPath(edge.points), stroke: colour, strokeWidth, dash: DASHES[edge.kind] },
    { shape: 'path', data: headPath(edge) + backHead, fill: colour },
  ];
}

/** Its step number, sign of change or count, and its explanation. */
export function paintEdgeLabel(edge: SceneEdge, palette: Palette): Shape[] {
  const { labelAt, note = [] } = edge;
  const lines = note.map((text, index): Shape => ({
    shape: 'text',
    text,
    font: FONTS.note,
    fill: palette.mutedText,
    x: labelAt.x + NOTE_INSET,
    y: labelAt.y + 4 + (index - (note.length - 1) / 2) * NOTE_LINE_HEIGHT,
  }));
  return [...badge(edge, palette), ...lines];
}

function badge(edge: SceneEdge, palette: Palette): Shape[] {
  const { mark, step, count, labelAt } = edge;
  if (mark === 'cycle') return paintMark(mark, String(step), labelAt, palette);
  if (mark) return paintMark(mark, CHANGE_SIGNS[mark] + (count > 1 ? count : ''), labelAt, palette);
  if (count === 1) return [];
  return paintBadge(String(count), labelAt, {
    fill: palette.background,
    stroke: edgeColour(edge, palette),
    text: palette.mutedText,
  });
}

const pair = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;
const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);

export function roundedPath(points: Point[]): string {
  const commands = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before) return `M${pair(point)}`;
    // The line stops inside its head, so that it does not blunt the tip.
    if (!after) return `L${pair(toward(point, before, Math.min(3, distance(point, before))))}`;
    const radius = Math.min(CORNER_RADIUS, distance(before, point) / 2, distance(point, after) / 2);
    const [entry, exit] = [toward(point, before, radius), toward(point, after, radius)];
    return `L${pair(entry)}C${pair(toward(point, before, radius / 2))} ${pair(toward(point, after, radius / 2))} ${pair(exit)}`;
  });
  return commands.join('');
}

function headPath({ points, kind, refresh }: EdgeLook): string {
  const [before, tip] = points.slice(-2);
  if (!before || !tip) return '';
  const back = toward(tip, before, 1);
  const [dx, dy] = [back.x - tip.x, back.y - tip.y];
  const polygon = (...corners: [along: number, across: number][]): string =>
    `M${corners.map(([along, across]) => pair({ x: tip.x + along * dx - across * dy, y: tip.y + along * dy + across * dx })).join('L')}Z`;
  const arrow = (start: number): string => polygon([start, 0], [start + 7, 3.6], [start + 7, -3.6]);
  if (kind === 'containment') return polygon([0, 0], [5, 3.6], [10, 0], [5, -3.6]);
  return refresh ? arrow(0) + arrow(6) : arrow(0);
}
