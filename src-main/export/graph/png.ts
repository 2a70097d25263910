import { readFileSync } from 'node:fs';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import wasmFile from '@resvg/resvg-wasm/index_bg.wasm?asset';
import type { Size } from '../../../src-shared/graph/scene';
import type { Drawing } from '../../../src-shared/graph/shapes';
import { FONT_FAMILY } from '../../../src-shared/graph/text';
import { once } from '../../../src-shared/once';
import { facesOf, readFont, WEIGHTS } from './fonts';
import { writeSvg } from './svg';

/** Sharp on a dense screen and in print. */
const PNG_SCALE = 2;
/** The renderer needs about 8 bytes of memory for each pixel. */
const MOST_PIXELS = 32_000_000;
const LONGEST_SIDE = 16_384;

const loadRenderer = once(() => initWasm(readFileSync(wasmFile)));

export function pngScale({ width, height }: Size): number {
  return Math.min(
    PNG_SCALE,
    Math.sqrt(MOST_PIXELS / (width * height)),
    LONGEST_SIDE / Math.max(width, height),
  );
}

export async function writePng(drawing: Drawing): Promise<Uint8Array> {
  await loadRenderer();
  const renderer = new Resvg(writeSvg(drawing), {
    fitTo: { mode: 'zoom', value: pngScale(drawing) },
    font: {
      fontBuffers: [...new Set([...WEIGHTS, 'alphabets' as const, ...facesOf(drawing)])].map((face) =>
        readFont(face, 'woff2'),
      ),
      defaultFontFamily: FONT_FAMILY,
    },
  });
  const image = renderer.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    renderer.free();
  }
}
