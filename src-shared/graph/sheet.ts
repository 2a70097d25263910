import { FONTS } from './box-metrics';
import { legendOf } from './legend';
import { paintBadge, paintBox } from './paint-box';
import { markedLast, paintEdge, paintEdgeLabel } from './paint-edge';
import type { Palette } from './palette';
import type { Point, Scene } from './scene';
import type { Drawing, Shape } from './shapes';
import { textWidth, wrapText, type Font } from './text';
import type { View } from './view';

/** Words that stay on one line, if they can. */
export interface Span {
  text: string;
  font?: Font;
  fill?: string;
  /** The page that they link to. */
  page?: number;
}

/** Something in a line of text. Its shapes count from the left end of the baseline. */
interface Piece {
  shapes: Shape[];
  width: number;
  page?: number;
}

export const SHEET_MARGIN = 24;
const LINE_HEIGHT = 20;
const SAMPLE_WIDTH = 34;

/** Builds a picture from the top down. */
export class Sheet {
  private readonly layers: Drawing['layers'] = [];
  private readonly links: Drawing['links'] = [];
  private top = SHEET_MARGIN;

  /** `width` is that between the margins. */
  constructor(
    readonly width: number,
    private readonly palette: Palette,
  ) {}

  skip(height: number): void {
    this.top += height;
  }

  /** A paragraph. Its later lines are indented by `hanging`. */
  write(spans: Span[], hanging = 0): void {
    const pieces = spans.flatMap(({ text, ...look }) =>
      wrapText(text, look.font ?? FONTS.note, this.width - hanging).map((line) =>
        this.pieceOf({ ...look, text: line }),
      ),
    );
    this.flow(pieces, 4, hanging);
  }

  /** One line of a table. Each cell starts at its `x`, or with `endsAt` ends there. */
  writeRow(cells: (Span & { x: number; endsAt?: boolean })[]): void {
    for (const cell of cells) {
      const piece = this.pieceOf(cell);
      this.place(piece, cell.endsAt ? cell.x - piece.width : cell.x);
    }
    this.top += LINE_HEIGHT;
  }

  draw({ view, boxes, edges, width, height }: Scene, alignment: 'centre' | 'left' = 'centre'): void {
    const { palette } = this;
    const origin = {
      x: alignment === 'left' ? SHEET_MARGIN / 2 : SHEET_MARGIN + (this.width - width) / 2,
      y: this.top,
    };
    const cornerOf = ({ x, y }: Point): Point => ({ x: origin.x + x, y: origin.y + y });
    const boxLayers = (open: boolean): Drawing['layers'] =>
      boxes
        .filter((box) => box.open === open)
        .map((box) => ({ at: cornerOf(box), shapes: paintBox(box, view, palette, false) }));
    this.layers.push(
      ...boxLayers(true),
      { at: origin, shapes: edges.toSorted(markedLast).flatMap((edge) => paintEdge(edge, palette)) },
      ...boxLayers(false),
      { at: origin, shapes: edges.flatMap((edge) => paintEdgeLabel(edge, palette)) },
    );
    for (const box of boxes)
      if (box.page)
        this.links.push({ ...cornerOf(box), width: box.width, height: box.height, page: box.page });
    this.top += height;
  }

  drawLegend(view: View): void {
    const { palette } = this;
    const middle = -4;
    const entry = (sample: Shape[], sampleWidth: number, text: string): Piece => {
      const label = this.pieceOf({ text }, sampleWidth + 7);
      return { ...label, shapes: [...sample, ...label.shapes] };
    };
    const points = [0, SAMPLE_WIDTH].map((x) => ({ x, y: middle }));
    const entries = legendOf(view).map((look) =>
      entry(paintEdge({ ...look, points }, palette), SAMPLE_WIDTH, look.label),
    );
    const colours = { fill: palette.background, stroke: palette.edge, text: palette.mutedText };
    if (view.edges.some(({ count, mark }) => count > 1 && !mark))
      entries.push(entry(paintBadge('n', { x: 7, y: middle }, colours), 14, 'edges drawn as one'));
    this.flow(entries, 20);
  }

  finish(title: string, leastHeight = 0): Drawing {
    return {
      title,
      width: Math.ceil(this.width + 2 * SHEET_MARGIN),
      height: Math.ceil(Math.max(leastHeight, this.top + SHEET_MARGIN)),
      background: this.palette.background,
      layers: this.layers,
      links: this.links,
    };
  }

  private pieceOf({ text, font = FONTS.note, fill, page }: Span, x = 0): Piece {
    const colour = fill ?? (page ? this.palette.accent : this.palette.mutedText);
    return {
      shapes: [{ shape: 'text', text, font, fill: colour, x, y: 0 }],
      width: x + textWidth(text, font),
      page,
    };
  }

  private flow(pieces: Piece[], gap: number, hanging = 0): void {
    let x = 0;
    for (const piece of pieces) {
      if (x > 0 && x + piece.width > this.width) {
        this.top += LINE_HEIGHT;
        x = hanging;
      }
      this.place(piece, x);
      x += piece.width + gap;
    }
    if (pieces.length > 0) this.top += LINE_HEIGHT;
  }

  private place({ shapes, width, page }: Piece, x: number): void {
    const corner = { x: SHEET_MARGIN + x, y: this.top };
    this.layers.push({ at: { x: corner.x, y: corner.y + 14 }, shapes });
    if (page) this.links.push({ ...corner, width, height: LINE_HEIGHT, page });
  }
}
