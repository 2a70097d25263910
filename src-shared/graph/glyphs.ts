import type { ViewBox } from './view';

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** Outlines on a square of 14 units. */
export const GLYPHS = {
  stage: 'M2.5 13V1.5H12L9.8 4.7L12 8H2.5',
  module: 'M1 3V11.5H13V4.5H7L5.5 2.5H1Z',
  batch: 'M1 4.5L7 1.5L13 4.5L7 7.5ZM1 7.3L7 10.3L13 7.3M1 10L7 13L13 10',
  class: 'M5 1.5C2 1.5 4.5 7 1.3 7C4.5 7 2 12.5 5 12.5M9 1.5C12 1.5 9.5 7 12.7 7C9.5 7 12 12.5 9 12.5',
  define: 'M1.5 1.5H9.5V9.5H1.5ZM12.5 4.5V12.5H4.5',
  file: 'M2.5 1H8.5L11.5 4V13H2.5ZM8.3 1.2V4.2H11.3M5 7.3H9M5 10H9',
  package: 'M7 1L12.5 4V10L7 13L1.5 10V4ZM1.7 4.1L7 7L12.3 4.1M7 7V13',
  service: `${circle(7, 7, 6)}M5.6 4.6L9.4 7L5.6 9.4Z`,
  exec: 'M1.5 3L5.5 7L1.5 11M7.5 11.5H12.5',
  user: `${circle(7, 4.2, 2.8)}M1.8 13C1.8 8.2 12.2 8.2 12.2 13`,
  other: 'M7 1.8L12.2 7L7 12.2L1.8 7Z',
};

export type GlyphName = keyof typeof GLYPHS;

const BY_TYPE = new Map<string, GlyphName>([
  ['File', 'file'],
  ['Concat_file', 'file'],
  ['Concat_fragment', 'file'],
  ['Package', 'package'],
  ['Service', 'service'],
  ['Exec', 'exec'],
  ['Cron', 'exec'],
  ['User', 'user'],
  ['Group', 'user'],
]);

export function glyphOf({ kind, caption }: Pick<ViewBox, 'kind' | 'caption'>): GlyphName {
  return kind === 'resource' ? (BY_TYPE.get(caption) ?? 'other') : kind;
}
