import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import type { Size } from '../../../src-shared/graph/scene';
import type { Drawing, Paint, Shape } from '../../../src-shared/graph/shapes';
import { printable } from '../../../src-shared/graph/text';
import { facesOf, readFont, runsOf } from './fonts';

/** Points for each CSS pixel. */
export const PDF_SCALE = 0.75;
/** Some readers refuse a longer page. */
const LONGEST_SIDE = 14_400;

export const pdfScale = ({ width, height }: Size): number =>
  Math.min(PDF_SCALE, LONGEST_SIDE / Math.max(width, height));

export interface PdfPage {
  drawing: Drawing;
  /** Its entry in the reader's list of contents. */
  bookmark?: string;
  /** The page beneath whose entry that goes. */
  under?: number;
}

const destinationOf = (page: number): string => `page-${page}`;

/** The document takes its title from the first page. */
export function writePdf(pages: readonly PdfPage[]): Promise<Uint8Array> {
  const pdf = new PdfDocument({
    autoFirstPage: false,
    info: { Title: printable(pages[0]?.drawing.title ?? ''), Creator: 'Catwalk' },
  });
  for (const face of new Set(pages.flatMap(({ drawing }) => [...facesOf(drawing)])))
    pdf.registerFont(String(face), readFont(face, 'woff'));
  const bookmarks = new Map<number | undefined, PDFKit.PDFOutline>();
  for (const [index, { drawing, bookmark, under }] of pages.entries()) {
    const scale = pdfScale(drawing);
    pdf.addPage({ size: [drawing.width * scale, drawing.height * scale], margin: 0 });
    pdf.addNamedDestination(destinationOf(index + 1));
    if (bookmark)
      bookmarks.set(index + 1, (bookmarks.get(under) ?? pdf.outline).addItem(printable(bookmark)));
    pdf.scale(scale).lineCap('round').lineJoin('round');
    drawPage(pdf, drawing);
  }
  pdf.end();
  return buffer(pdf);
}

function drawPage(pdf: PDFKit.PDFDocument, drawing: Drawing): void {
  pdf.rect(0, 0, drawing.width, drawing.height).fill(drawing.background);
  for (const { at, shapes } of drawing.layers) {
    for (const shape of shapes) {
      pdf.save().translate(at.x, at.y);
      draw(pdf, shape);
      pdf.restore();
    }
  }
  for (const { x, y, width, height, page } of drawing.links)
    pdf.goTo(x, y, width, height, destinationOf(page));
}

function drawText(pdf: PDFKit.PDFDocument, { text, font, fill, x, y }: Shape & { shape: 'text' }): void {
  let left = x;
  pdf.fillColor(fill);
  for (const run of runsOf(text, font.weight)) {
    // With `features` a run is shaped whole, and not word by word from the left.
    const options: PDFKit.Mixins.TextOptions = {
      baseline: 'alphabetic',
      lineBreak: false,
      ...(run.face !== font.weight && { features: [] }),
    };
    pdf.font(String(run.face), font.size).text(run.text, left, y, options);
    left += pdf.widthOfString(run.text, options);
  }
}

function draw(pdf: PDFKit.PDFDocument, shape: Shape): void {
  switch (shape.shape) {
    case 'text':
      drawText(pdf, shape);
      return;
    case 'rect':
      paint(pdf, shape, () => pdf.roundedRect(shape.x, shape.y, shape.width, shape.height, shape.radius));
      return;
    case 'path':
      if (shape.at) pdf.translate(shape.at.x, shape.at.y);
      paint(pdf, shape, () => pdf.path(shape.data));
  }
}

/** PDF allows no change of pen between a path and its painting, so the pen is set first. */
function paint(
  pdf: PDFKit.PDFDocument,
  { fill, stroke, strokeWidth = 1, dash }: Paint,
  trace: () => void,
): void {
  if (fill) pdf.fillColor(fill);
  if (stroke) pdf.strokeColor(stroke).lineWidth(strokeWidth);
  if (dash?.[0]) pdf.dash(dash[0], { space: dash[1] });
  trace();
  if (fill && stroke) pdf.fillAndStroke();
  else if (fill) pdf.fill();
  else pdf.stroke();
}
