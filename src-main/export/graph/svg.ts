import {
  svgAttributes,
  translation,
  type Drawing,
  type Shape,
  type SvgAttributes,
} from '../../../src-shared/graph/shapes';
import { FONT_FAMILY, printable } from '../../../src-shared/graph/text';
import { escapeMarkup } from '../../../src-shared/markup';
import { readFont, WEIGHTS } from './fonts';

export function writeSvg({ title, width, height, background, layers }: Drawing): string {
  const root = {
    xmlns: 'http://www.w3.org/2000/svg',
    width,
    height,
    viewBox: `0 0 ${width} ${height}`,
    role: 'img',
    'font-family': `${FONT_FAMILY}, 'DejaVu Sans', sans-serif`,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  };
  const content = [
    element('title', {}, escapeMarkup(printable(title))),
    element('style', {}, fontFaces()),
    element('rect', { width, height, fill: background }),
    ...layers.map(({ at, shapes }) =>
      element('g', { transform: translation(at) }, shapes.map(shapeElement).join('')),
    ),
  ];
  return `${element('svg', root, `\n${content.join('\n')}\n`)}\n`;
}

export function fontFaces(): string {
  const faces = WEIGHTS.map((weight) => {
    const source = `url(data:font/woff2;base64,${readFont(weight, 'woff2').toString('base64')})`;
    return `@font-face{font-family:${FONT_FAMILY};font-weight:${weight};src:${source}}`;
  });
  // Ligatures would turn a title's "->" into an arrow.
  return `${faces.join('')}text{font-variant-ligatures:none;text-rendering:geometricPrecision}`;
}

const shapeElement = (shape: Shape): string =>
  element(shape.shape, svgAttributes(shape), shape.shape === 'text' ? escapeMarkup(shape.text) : undefined);

function element(name: string, attributes: SvgAttributes, content?: string): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${value}"`)
    .join('');
  return content === undefined ? `<${name}${written}/>` : `<${name}${written}>${content}</${name}>`;
}
