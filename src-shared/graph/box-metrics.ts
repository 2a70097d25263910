import type { Size } from './scene';
import { fitText, textWidth, type Font } from './text';
import type { ViewBox } from './view';

/** No label is drawn smaller than this many pixels, unless the user zooms out. */
export const SMALLEST_LABEL = 10;

export const FONTS = {
  caption: { size: SMALLEST_LABEL, weight: 400 },
  label: { size: 12, weight: 400 },
  heading: { size: 12, weight: 600 },
  badge: { size: SMALLEST_LABEL, weight: 600 },
  note: { size: 12, weight: 400 },
  title: { size: 18, weight: 600 },
} as const satisfies Record<string, Font>;

export const BOX_HEIGHT = 38;
export const HEADER_HEIGHT = 32;
export const BOX_PADDING = 14;
/** Where a box's text starts, after its glyph. */
export const TEXT_INSET = 32;
/** The room at a container's right for its open or close sign. */
export const TOGGLE_WIDTH = 26;
const WIDEST_TEXT = 250;

export interface BoxText {
  caption: string;
  label: string;
  labelFont: Font;
}

export function boxText({ kind, caption, label, size, open, page }: ViewBox): BoxText {
  const labelFont = kind === 'resource' || kind === 'define' ? FONTS.label : FONTS.heading;
  const counted =
    size > 0 && !open ? `${caption} · ${size.toLocaleString('en')}${page ? ` · page ${page}` : ''}` : caption;
  return {
    caption: fitText(counted, FONTS.caption, WIDEST_TEXT),
    label: fitText(label, labelFont, WIDEST_TEXT),
    labelFont,
  };
}

/** For an open box, the least that its header needs. */
export function boxSize(box: ViewBox): Size {
  const { caption, label, labelFont } = boxText(box);
  const [captionWidth, labelWidth] = [textWidth(caption, FONTS.caption), textWidth(label, labelFont)];
  const text = box.open ? labelWidth + 8 + captionWidth : Math.max(captionWidth, labelWidth);
  return { width: TEXT_INSET + text + (box.size > 0 ? TOGGLE_WIDTH : 12), height: BOX_HEIGHT };
}
