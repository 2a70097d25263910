import { readFileSync } from 'node:fs';
import regularWoff from '@fontsource/inter/files/inter-latin-400-normal.woff?asset';
import regularWoff2 from '@fontsource/inter/files/inter-latin-400-normal.woff2?asset';
import semiboldWoff from '@fontsource/inter/files/inter-latin-600-normal.woff?asset';
import semiboldWoff2 from '@fontsource/inter/files/inter-latin-600-normal.woff2?asset';
import lastResortWoff from '@fontsource/unifontex/files/unifontex-latin-400-normal.woff?asset';
import lastResortWoff2 from '@fontsource/unifontex/files/unifontex-latin-400-normal.woff2?asset';
import dejaVu from 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf?asset';
import type { Drawing } from '../../../src-shared/graph/shapes';
import type { Weight } from '../../../src-shared/graph/text';

/** Inter in its weights has Latin. DejaVu has the alphabets from Greek to Arabic, and Unifont all the rest. */
export type Face = Weight | 'alphabets' | 'rest';

const FILES = {
  woff: { 400: regularWoff, 600: semiboldWoff, alphabets: dejaVu, rest: lastResortWoff },
  woff2: { 400: regularWoff2, 600: semiboldWoff2, alphabets: dejaVu, rest: lastResortWoff2 },
};

export const WEIGHTS: Weight[] = [400, 600];

/** resvg reads only WOFF2, and pdfkit embeds only WOFF correctly. */
export const readFont = (face: Face, format: 'woff' | 'woff2'): Buffer => readFileSync(FILES[format][face]);

const LATIN = String.raw`\u0020-\u00ff\u2013\u2014\u2018-\u201a\u201c-\u201e\u2022\u2026\u2039\u203a\u2212`;
/** Those from left to right, Hebrew and Arabic. Each is shaped by its own rules. */
const ALPHABETS = [
  String.raw`\u0100-\u04ff\u0531-\u0587\u10a0-\u10fc\u1e00-\u1ef9\u2190-\u21ff\ufffd`,
  String.raw`\u05b0-\u05f4`,
  String.raw`\u0621-\u0655\u0660-\u066d`,
];
/** The spaces between words of one script stay in its run, so that a phrase from right to left keeps its order. */
const PHRASES = ALPHABETS.map((letters) => `[${letters}]+(?: +[${letters}]+)*`);
const RUN = new RegExp(
  `(?<latin>[${LATIN}]+)|(?<alphabets>${PHRASES.join('|')})|[^${LATIN}${ALPHABETS.join('')}]+`,
  'gu',
);

/** A text in the pieces that one face can draw. */
export const runsOf = (text: string, weight: Weight): { text: string; face: Face }[] =>
  [...text.matchAll(RUN)].map(({ 0: run, groups }) => ({
    text: run,
    face: groups?.latin ? weight : groups?.alphabets ? 'alphabets' : 'rest',
  }));

/** The faces that a drawing needs. The last resort is large, and seldom among them. */
export function facesOf({ layers }: Drawing): Set<Face> {
  const texts = layers.flatMap(({ shapes }) => shapes.filter((shape) => shape.shape === 'text'));
  return new Set(texts.flatMap(({ text, font }) => runsOf(text, font.weight).map(({ face }) => face)));
}
