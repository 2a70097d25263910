import { boxText, FONTS, HEADER_HEIGHT, TEXT_INSET, TOGGLE_WIDTH } from './box-metrics';
import { glyphOf, GLYPHS } from './glyphs';
import type { Mark } from './options';
import type { Palette } from './palette';
import type { Point, SceneBox } from './scene';
import type { Shape } from './shapes';
import { textWidth } from './text';
import type { View } from './view';

const BADGE_HEIGHT = 13;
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
    ...markBadges(box, palette),
    ...hubBadges(box, view, palette),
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

function frame({ kind, open, mark, width, height, size }: SceneBox, palette: Palette): Shape[] {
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
    stroke: (marked ?? plain).stroke,
    strokeWidth: marked ? 1.5 : 1,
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
    { shape: 'text', text: caption, font: FONTS.caption, fill: palette.mutedText, ...captionAt },
  ];
}

const badgeWidth = (text: string): number => Math.max(BADGE_HEIGHT, textWidth(text, FONTS.badge) + 8);

/** A small pill centred on `centre`. */
export function paintBadge(
  text: string,
  centre: Point,
  colours: { fill: string; stroke: string; text: string },
): Shape[] {
  const width = badgeWidth(text);
  const pill = { x: centre.x - width / 2, y: centre.y - BADGE_HEIGHT / 2, width, height: BADGE_HEIGHT };
  const textAt = { x: centre.x - textWidth(text, FONTS.badge) / 2 + 0.3, y: centre.y + 3.2 };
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

export function paintMark(mark: Mark, text: string, centre: Point, palette: Palette, solid = true): Shape[] {
  const { fill, stroke } = palette.marks[mark];
  return paintBadge(
    text,
    centre,
    solid ? { fill: stroke, stroke, text: palette.background } : { fill, stroke, text: stroke },
  );
}

/** Marks are spelt out along the top border, from the right, so that they never rest on colour alone. */
function markBadges({ mark, marksInside, width }: SceneBox, palette: Palette): Shape[] {
  const badges = [
    ...(mark ? [{ mark, text: mark as string, solid: true }] : []),
    ...marksInside
      .filter(([inside]) => !(inside === 'cycle' && mark === 'cycle'))
      .map(([inside, count]) => ({
        mark: inside,
        text: `${count} ${inside === 'cycle' ? 'in cycle' : inside}`,
        solid: false,
      })),
  ];
  let right = width - 8;
  return badges.flatMap(({ mark, text, solid }) => {
    const centre = { x: right - badgeWidth(text) / 2, y: -1 };
    right -= badgeWidth(text) + 3;
    return paintMark(mark, text, centre, palette, solid);
  });
}

function hubBadges({ id, width, height }: SceneBox, view: View, palette: Palette): Shape[] {
  const colours = { fill: palette.background, stroke: palette.edge, text: palette.mutedText };
  return (['from', 'to'] as const).flatMap((end) => {
    const count = view.withheld.filter((edge) => edge.hub === end && edge[end] === id).length;
    if (count === 0) return [];
    const text = `${end === 'from' ? 'before' : 'after'} ${count} more`;
    const inset = 6 + badgeWidth(text) / 2;
    return paintBadge(text, { x: end === 'from' ? width - inset : inset, y: height + 2 }, colours);
  });
}
