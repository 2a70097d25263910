import { withoutCitation } from '../citation';
import type { CycleStep } from '../diagnostic';
import { BOX_HEIGHT, boxSize, FONTS } from './box-metrics';
import type { Point, Scene, SceneBox, SceneEdge } from './scene';
import { textWidth, wrapText } from './text';
import type { View } from './view';

export const NOTE_INSET = 18;
export const NOTE_LINE_HEIGHT = 16;
const NOTE_WIDTH = 400;
const MARGIN = 16;
/** The boxes' left side; the edge that closes the loop runs up the gutter before it. */
const LEFT = MARGIN + 32;
/** Edges run down under the boxes' glyphs. */
const SPINE = LEFT + 18;

/** Each cycle as a column to read from the top: a box, the step that leaves it with its explanation, the next box. */
export function cycleScene(view: View): Scene {
  const byId = new Map(view.boxes.map((box) => [box.id, box]));
  const boxWidth = Math.max(0, ...view.boxes.map((box) => boxSize(box).width));
  const boxes: SceneBox[] = [];
  const edges: SceneEdge[] = [];
  let y = MARGIN;
  let right = LEFT + boxWidth;
  for (const { steps } of view.cycles) {
    const top = y;
    for (const [index, step] of steps.entries()) {
      const box = byId.get(step.from);
      // A container can be passed twice, on the way in and on the way out.
      const id = boxes.some((drawn) => drawn.id === step.from) ? `${step.from} again at ${y}` : step.from;
      if (box) boxes.push({ ...box, id, mark: undefined, x: LEFT, y, width: boxWidth, height: BOX_HEIGHT });
      const note = noteOf(step);
      const start = { x: SPINE, y: y + BOX_HEIGHT };
      y = start.y + note.length * NOTE_LINE_HEIGHT + 34;
      right = Math.max(right, ...note.map((line) => SPINE + NOTE_INSET + textWidth(line, FONTS.note)));
      const rest = index === steps.length - 1 ? backTo(top, y) : [];
      const edge = view.edges.find(({ from, to }) => from === step.from && to === step.to);
      const labelAt = { x: SPINE, y: (start.y + y) / 2 - 2 };
      if (edge)
        edges.push({ ...edge, step: index + 1, points: [start, { x: SPINE, y }, ...rest], labelAt, note });
    }
    y += 2 * MARGIN;
  }
  return { view, width: right + MARGIN, height: y - MARGIN, boxes, edges };
}

function noteOf({ message, file, line }: CycleStep): string[] {
  const place = file === undefined ? '' : `${file}:${line ?? 1}`;
  return [withoutCitation(message, { file, line }).replaceAll('`', ''), place]
    .filter(Boolean)
    .flatMap((text) => wrapText(text, FONTS.note, NOTE_WIDTH));
}

function backTo(top: number, bottom: number): Point[] {
  const y = top + BOX_HEIGHT / 2;
  return [
    { x: MARGIN, y: bottom },
    { x: MARGIN, y },
    { x: LEFT, y },
  ];
}
