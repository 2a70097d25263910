import { boxText, FONTS, HEADER_HEIGHT, TEXT_INSET, TOGGLE_WIDTH } from './box-metrics';
import { glyphOf, GLYPHS } from './glyphs';
import type { Mark } from './options';
import { PALETTES, type Palette } from './palette';
import type { Point, SceneBox } from './scene';
import type { Shape } from './shapes';
import { textWidth } from './text';
import type { View, ViewBox } from './view';

const BADGE_HEIGHT = 14;
const BADGE_INSET = 8;
const BADGE_GAP = 3;
const SIGNS = { open: 'M0 4H8', closed: 'M0 4H8M4 0V8' };

/** The shapes of a box, from its own top left corner. `interactive` adds the sign that opens or closes it. */
export function paintBox(box: SceneBox, view: View, palette: Palette, interactive: boolean): Shape[] {
  const middle = box.open ? HEADER_HEIGHT / 2 + 2 : box.height / 2;
  const glyph = glyphOf(box);
  const shapes: Shape[] = [
    ...frame(box, palette),
    {
      shape: 'path',
      data: GLYPHS[glyph],
      at: { x: 11, y: middle - 7 },
      stroke: palette.glyphs[glyph],
      strokeWidth: 1.25,
    },
    ...labels(box, middle, palette),
    ...paintBadges(upperBadges(box, palette), { x: box.width, y: -2 }),
    ...paintBadges(lowerBadges(box, view, palette), { x: box.width, y: box.height + 4 }),
  ];
  if (interactive && box.size > 0) {
    const at = { x: box.width - TOGGLE_WIDTH + 8, y: middle - 4 };
    shapes.push({
      shape: 'path',
      data: SIGNS[box.open ? 'open' : 'closed'],
      at,
      stroke: palette.mutedText,
      strokeWidth: 1.4,
    });
  }
  return shapes;
}

function frame({ kind, open, mark, isFocus, width, height, size }: SceneBox, palette: Palette): Shape[] {
  const plain = palette[open ? 'open' : 'closed'][kind];
  const marked = mark && palette.marks[mark];
  const outline = {
    shape: 'rect',
    x: 0,
    y: 0,
    width,
    height,
    radius: open ? 9 : 6,
    fill: marked && !open ? marked.fill : plain.fill,
    stroke: marked?.stroke ?? (isFocus ? palette.accent : plain.stroke),
    strokeWidth: isFocus ? 2.5 : marked ? 1.5 : 1,
    dash: mark === 'removed' || mark === 'skipped' ? [4, 3] : undefined,
  } as const;
  if (size === 0 || open) return [outline];
  // A second card below the first says that there is more inside.
  return [{ ...outline, x: 4, y: 3, width: width - 8, strokeWidth: 1 }, outline];
}

function labels(box: SceneBox, middle: number, palette: Palette): Shape[] {
  const { caption, label, labelFont } = boxText(box);
  const captionAt = box.open
    ? { x: TEXT_INSET + textWidth(label, labelFont) + 8, y: middle + 4 }
    : { x: TEXT_INSET, y: middle - 4 };
  return [
    {
      shape: 'text',
      text: label,
      font: labelFont,
      fill: palette.text,
      x: TEXT_INSET,
      y: middle + (box.open ? 4 : 11),
    },
    {
      shape: 'text',
      text: caption,
      font: FONTS.caption,
      fill: box.page ? palette.accent : palette.mutedText,
      ...captionAt,
    },
  ];
}

const badgeWidth = (text: string): number => Math.max(BADGE_HEIGHT, textWidth(text, FONTS.badge) + 8);

type BadgeColours = Record<'fill' | 'stroke' | 'text', string>;

/** A small pill centred on `centre`. */
export function paintBadge(text: string, centre: Point, colours: BadgeColours): Shape[] {
  const width = badgeWidth(text);
  const pill = { x: centre.x - width / 2, y: centre.y - BADGE_HEIGHT / 2, width, height: BADGE_HEIGHT };
  const textAt = { x: centre.x - textWidth(text, FONTS.badge) / 2 + 0.3, y: centre.y + 3.6 };
  return [
    {
      shape: 'rect',
      ...pill,
      radius: BADGE_HEIGHT / 2,
      fill: colours.fill,
      stroke: colours.stroke,
      strokeWidth: 1,
    },
    { shape: 'text', text, font: FONTS.badge, fill: colours.text, ...textAt },
  ];
}

function markColours(mark: Mark, palette: Palette, solid = true): BadgeColours {
  const { fill, stroke } = palette.marks[mark];
  return solid ? { fill: stroke, stroke, text: palette.background } : { fill, stroke, text: stroke };
}

export const paintMark = (mark: Mark, text: string, centre: Point, palette: Palette): Shape[] =>
  paintBadge(text, centre, markColours(mark, palette));

interface Badge {
  text: string;
  colours: BadgeColours;
}

/** Marks are spelt out, so that they never rest on colour alone. */
function upperBadges({ mark, marksInside, isFocus }: ViewBox, palette: Palette): Badge[] {
  const { accent, background } = palette;
  const inside = marksInside.filter(([each]) => !(each === 'cycle' && mark === 'cycle'));
  return [
    ...(isFocus ? [{ text: 'focus', colours: { fill: accent, stroke: accent, text: background } }] : []),
    ...(mark ? [{ text: mark, colours: markColours(mark, palette) }] : []),
    ...inside.map(([each, count]) => ({
      text: `${count} ${each === 'cycle' ? 'in cycle' : each}`,
      colours: markColours(each, palette, false),
    })),
  ];
}

/** How many of its edges are not drawn. */
function lowerBadges({ id }: ViewBox, view: View, palette: Palette): Badge[] {
  const colours = { fill: palette.background, stroke: palette.edge, text: palette.mutedText };
  return (['from', 'to'] as const).flatMap((end) => {
    const count = new Set(
      view.withheld.filter((edge) => edge.hub === end && edge[end] === id).map(({ from, to }) => from + to),
    ).size;
    return count === 0 ? [] : { text: `${end === 'from' ? 'before' : 'after'} ${count}`, colours };
  });
}

/** Along a border, from the right. */
function paintBadges(badges: Badge[], corner: Point): Shape[] {
  let right = corner.x - BADGE_INSET;
  return badges.flatMap(({ text, colours }) => {
    const centre = { x: right - badgeWidth(text) / 2, y: corner.y };
    right -= badgeWidth(text) + BADGE_GAP;
    return paintBadge(text, centre, colours);
  });
}

/** The least width at which a box's badges stay on its borders. */
export function widthForBadges(box: ViewBox, view: View): number {
  const rows = [upperBadges(box, PALETTES.light), lowerBadges(box, view, PALETTES.light)];
  return Math.max(
    ...rows.map((row) => row.reduce((sum, { text }) => sum + badgeWidth(text) + BADGE_GAP, BADGE_INSET)),
  );
}
