import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import type { Size } from '../../../src-shared/graph/scene';
import type { Drawing, Paint, Shape } from '../../../src-shared/graph/shapes';
import { printable } from '../../../src-shared/graph/text';
import { needsFallback, readFallbackFont, readFont, WEIGHTS } from './fonts';

/** Points for each CSS pixel. */
export const PDF_SCALE = 0.75;
/** Some readers refuse a longer page. */
const LONGEST_SIDE = 14_400;

export const pdfScale = ({ width, height }: Size): number =>
  Math.min(PDF_SCALE, LONGEST_SIDE / Math.max(width, height));

export function writePdf(drawing: Drawing): Promise<Uint8Array> {
  const scale = pdfScale(drawing);
  const pdf = new PdfDocument({
    size: [drawing.width * scale, drawing.height * scale],
    margin: 0,
    info: { Title: printable(drawing.title), Creator: 'Catwalk' },
  });
  for (const weight of WEIGHTS) pdf.registerFont(String(weight), readFont(weight, 'woff'));
  pdf.registerFont('fallback', readFallbackFont());
  pdf.scale(scale).lineCap('round').lineJoin('round');
  pdf.rect(0, 0, drawing.width, drawing.height).fill(drawing.background);
  for (const { at, shapes } of drawing.layers) {
    for (const shape of shapes) {
      pdf.save().translate(at.x, at.y);
      draw(pdf, shape);
      pdf.restore();
    }
  }
  pdf.end();
  return buffer(pdf);
}

function draw(pdf: PDFKit.PDFDocument, shape: Shape): void {
  switch (shape.shape) {
    case 'text':
      pdf.font(needsFallback(shape.text) ? 'fallback' : String(shape.font.weight), shape.font.size);
      pdf
        .fillColor(shape.fill)
        .text(shape.text, shape.x, shape.y, { baseline: 'alphabetic', lineBreak: false });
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
