import { FONTS } from './box-metrics';
import { caveatsOf, describeScope, legendOf, omissionsOf } from './legend';
import { paintBadge, paintBox } from './paint-box';
import { paintEdge, paintEdgeLabel } from './paint-edge';
import { PALETTES, type Palette, type ThemeName } from './palette';
import type { Scene } from './scene';
import type { Drawing, Shape } from './shapes';
import { fitText, textWidth, type Font } from './text';
import type { View } from './view';

export interface PageOptions {
  theme: ThemeName;
  /** In place of the node's name. */
  title?: string;
  revision?: string;
}

const MARGIN = 24;
const HEADING_HEIGHT = 64;
const ROW_HEIGHT = 22;
const NARROWEST = 640;

/** A scene as a picture that stands alone: with a title, its revision and a legend. */
export function composePage(scene: Scene, options: PageOptions): Drawing {
  const palette = PALETTES[options.theme];
  const { view } = scene;
  const title = options.title ?? view.node;
  const innerWidth = Math.max(scene.width - MARGIN, NARROWEST);
  const subtitle = [describeScope(view.scope), options.title && view.node, options.revision]
    .filter(Boolean)
    .join(' · ');
  const line = (text: string, font: Font, fill: string, y: number): Shape => ({
    shape: 'text',
    font,
    fill,
    x: 0,
    y,
    text: fitText(text, font, innerWidth),
  });
  const omissions = omissionsOf(view);
  const remarks = [
    ...caveatsOf(view).map((text) => ({ text, fill: palette.marks.changed.stroke })),
    ...(omissions.length > 0
      ? [{ text: `Not drawn: ${omissions.join(', ')}.`, fill: palette.mutedText }]
      : []),
  ];
  const legend = paintLegend(view, palette);
  const legendHeight = legend.length > 0 ? ROW_HEIGHT : 0;
  // The scene has half a margin of its own.
  const origin = { x: MARGIN / 2, y: HEADING_HEIGHT };
  const footer = origin.y + scene.height + 10;
  return {
    title: `${title}: ${describeScope(view.scope)}`,
    width: Math.ceil(innerWidth + 2 * MARGIN),
    height: Math.ceil(footer + legendHeight + remarks.length * ROW_HEIGHT + MARGIN / 2),
    background: palette.background,
    layers: [
      {
        at: { x: MARGIN, y: MARGIN },
        shapes: [
          line(title, FONTS.title, palette.text, 14),
          line(subtitle, FONTS.note, palette.mutedText, 34),
        ],
      },
      ...boxLayers(true),
      { at: origin, shapes: scene.edges.toSorted(markedLast).flatMap((edge) => paintEdge(edge, palette)) },
      ...boxLayers(false),
      { at: origin, shapes: scene.edges.flatMap((edge) => paintEdgeLabel(edge, palette)) },
      { at: { x: MARGIN, y: footer }, shapes: legend },
      {
        at: { x: MARGIN, y: footer + legendHeight },
        shapes: remarks.map(({ text, fill }, row) => line(text, FONTS.note, fill, row * ROW_HEIGHT + 8)),
      },
    ],
  };

  function boxLayers(open: boolean): Drawing['layers'] {
    return scene.boxes
      .filter((box) => box.open === open)
      .map((box) => ({
        at: { x: origin.x + box.x, y: origin.y + box.y },
        shapes: paintBox(box, view, palette, false),
      }));
  }
}

export const markedLast = (a: { mark?: string }, b: { mark?: string }): number =>
  Number(Boolean(a.mark)) - Number(Boolean(b.mark));

function paintLegend(view: View, palette: Palette): Shape[] {
  const y = 4;
  let x = 0;
  const entry = (sample: Shape[], sampleWidth: number, text: string): Shape[] => {
    const label: Shape = {
      shape: 'text',
      text,
      font: FONTS.note,
      fill: palette.mutedText,
      x: x + sampleWidth + 7,
      y: y + 4,
    };
    x = label.x + textWidth(text, FONTS.note) + 20;
    return [...sample, label];
  };
  const shapes = legendOf(view).flatMap((look) =>
    entry(
      paintEdge(
        {
          ...look,
          points: [
            { x, y },
            { x: x + 34, y },
          ],
        },
        palette,
      ),
      34,
      look.label,
    ),
  );
  if (!view.edges.some(({ count, mark }) => count > 1 && !mark)) return shapes;
  const colours = { fill: palette.background, stroke: palette.edge, text: palette.mutedText };
  return [...shapes, ...entry(paintBadge('n', { x: x + 7, y }, colours), 14, 'edges drawn as one')];
}
