export type Weight = 400 | 600;

export interface Font {
  size: number;
  weight: Weight;
}

export const FONT_FAMILY = 'Inter';

/**
 * The advances of Inter's printable ASCII, in hundredths of the font size. Measuring from
 * a table lets the window and the command line arrive at the same picture.
 */
const ADVANCES: Record<Weight, number[]> = {
  400: [
    28, 29, 47, 63, 64, 98, 64, 30, 36, 36, 50, 66, 29, 46, 29, 36, 63, 41, 61, 62, 65, 59, 62, 57, 62, 62,
    29, 30, 66, 66, 66, 51, 97, 69, 65, 73, 72, 60, 59, 75, 74, 27, 57, 67, 57, 90, 75, 76, 64, 76, 64, 64,
    65, 74, 69, 99, 68, 68, 63, 36, 36, 36, 47, 46, 32, 56, 61, 57, 61, 58, 37, 61, 59, 24, 24, 55, 24, 88,
    59, 60, 61, 61, 38, 53, 33, 59, 56, 82, 55, 56, 55, 43, 33, 43, 66,
  ],
  600: [
    25, 32, 52, 64, 65, 100, 66, 33, 37, 37, 54, 67, 32, 47, 32, 38, 66, 42, 62, 64, 67, 61, 64, 58, 64, 64,
    32, 33, 67, 67, 67, 54, 100, 73, 66, 74, 72, 61, 59, 75, 75, 28, 58, 70, 57, 92, 76, 77, 65, 77, 65, 65,
    66, 74, 73, 102, 72, 71, 65, 37, 38, 37, 48, 47, 35, 57, 62, 58, 62, 59, 39, 63, 61, 26, 26, 57, 26, 90,
    61, 61, 62, 62, 40, 55, 35, 61, 59, 84, 57, 59, 57, 45, 36, 45, 67,
  ],
};
const FIRST_PRINTABLE = 32;
/** From the scripts of India on, letters are about as wide as they are high. */
const FIRST_WIDE = 0x900;
const ELLIPSIS = '…';

function advanceOf(character: string, weight: Weight): number {
  const code = character.codePointAt(0) ?? 0;
  return ADVANCES[weight][code - FIRST_PRINTABLE] ?? (code >= FIRST_WIDE ? 100 : 70);
}

export function textWidth(text: string, { size, weight }: Font): number {
  let hundredths = 0;
  for (const character of text) hundredths += advanceOf(character, weight);
  return Math.ceil((hundredths * size) / 100);
}

/** One line, without the characters that XML forbids or that reorder the text around them. */
export function printable(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\uFFFE\uFFFF]/gu, '\uFFFD');
}

/** Shortens in the middle, because paths differ at their ends. */
export function fitText(text: string, font: Font, width: number): string {
  const whole = printable(text);
  if (textWidth(whole, font) <= width) return whole;
  const characters = [...whole];
  const keeping = (count: number): string => {
    const head = Math.floor(count * 0.4);
    return [
      ...characters.slice(0, head),
      ELLIPSIS,
      ...characters.slice(characters.length - count + head),
    ].join('');
  };
  let count = 0;
  while (textWidth(keeping(count + 1), font) <= width) count++;
  return keeping(count);
}

export function wrapText(text: string, font: Font, width: number): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, font) <= width) lines[lines.length - 1] = longer;
    else lines.push(fitText(word, font, width));
  }
  return lines;
}
