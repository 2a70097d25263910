import { readFileSync } from 'node:fs';
import regularWoff from '@fontsource/inter/files/inter-latin-400-normal.woff?asset';
import regularWoff2 from '@fontsource/inter/files/inter-latin-400-normal.woff2?asset';
import semiboldWoff from '@fontsource/inter/files/inter-latin-600-normal.woff?asset';
import semiboldWoff2 from '@fontsource/inter/files/inter-latin-600-normal.woff2?asset';
import fallback from 'dejavu-fonts-ttf/ttf/DejaVuSans.ttf?asset';
import type { Weight } from '../../../src-shared/graph/text';

const FILES = {
  woff: { 400: regularWoff, 600: semiboldWoff },
  woff2: { 400: regularWoff2, 600: semiboldWoff2 },
};

export const WEIGHTS: Weight[] = [400, 600];

/** resvg reads only WOFF2, and pdfkit embeds only WOFF correctly. */
export const readFont = (weight: Weight, format: 'woff' | 'woff2'): Buffer =>
  readFileSync(FILES[format][weight]);

export const readFallbackFont = (): Buffer => readFileSync(fallback);

/** Whether a text has characters beyond the Latin ones of the main font. */
export const needsFallback = (text: string): boolean => /[^\u0020-\u00ff\u2010-\u2027\u2212]/.test(text);
