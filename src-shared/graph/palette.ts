import type { BoxKind } from './box-tree';
import type { GlyphName } from './glyphs';
import type { Mark } from './options';

export type ThemeName = 'light' | 'dark';

interface Surface {
  fill: string;
  stroke: string;
}

/** Literal colours, because image converters do not know CSS variables. */
export interface Palette {
  background: string;
  text: string;
  mutedText: string;
  /** For links, and for what a view was asked about. */
  accent: string;
  edge: string;
  refreshEdge: string;
  closed: Record<BoxKind, Surface>;
  open: Record<BoxKind, Surface>;
  marks: Record<Mark, Surface>;
  glyphs: Record<GlyphName, string>;
}

const surface = (fill: string, stroke: string): Surface => ({ fill, stroke });

function palette(tones: Tones): Palette {
  const { card, lane, group, klass, define, red, green, amber, blue, violet, teal, grey } = tones;
  return {
    ...tones.base,
    accent: blue,
    closed: {
      stage: card,
      module: card,
      batch: card,
      class: surface(klass.fill, klass.closed),
      define: card,
      resource: card,
    },
    open: {
      stage: lane,
      module: group,
      batch: group,
      class: surface(klass.wash, klass.open),
      define,
      resource: card,
    },
    marks: {
      cycle: red,
      failed: red,
      removed: red,
      added: green,
      changed: amber,
      refreshed: violet,
      skipped: grey,
      slow: surface(klass.fill, blue),
    },
    glyphs: {
      stage: grey.stroke,
      module: grey.stroke,
      batch: grey.stroke,
      other: grey.stroke,
      class: blue,
      define: blue,
      file: teal,
      package: amber.stroke,
      service: green.stroke,
      exec: violet.stroke,
      user: teal,
    },
  };
}

interface Tones extends Record<
  'card' | 'lane' | 'group' | 'define' | 'red' | 'green' | 'amber' | 'violet' | 'grey',
  Surface
> {
  base: Pick<Palette, 'background' | 'text' | 'mutedText' | 'edge' | 'refreshEdge'>;
  klass: Record<'fill' | 'closed' | 'wash' | 'open', string>;
  blue: string;
  teal: string;
}

export const PALETTES: Record<ThemeName, Palette> = {
  light: palette({
    base: {
      background: '#ffffff',
      text: '#1c2330',
      mutedText: '#5b6575',
      edge: '#737e90',
      refreshEdge: '#7449d1',
    },
    card: surface('#ffffff', '#bcc4d0'),
    lane: surface('#f8f9fb', '#dde1e8'),
    group: surface('#eff1f5', '#d3d8e1'),
    define: surface('#fbfcfd', '#c9d0db'),
    klass: { fill: '#eaf1fe', closed: '#9db8e8', wash: '#f3f7ff', open: '#b3c8ee' },
    red: surface('#fdeeee', '#c92a34'),
    green: surface('#e9f8ee', '#1a7f3c'),
    amber: surface('#fff6e0', '#9a6400'),
    violet: surface('#f4effe', '#7449d1'),
    grey: surface('#eceef1', '#667080'),
    blue: '#2f63c8',
    teal: '#0f7c8a',
  }),
  dark: palette({
    base: {
      background: '#14171c',
      text: '#e3e7ee',
      mutedText: '#9ba5b4',
      edge: '#8792a4',
      refreshEdge: '#b497f7',
    },
    card: surface('#252a33', '#4a5362'),
    lane: surface('#191d23', '#2e343e'),
    group: surface('#1f242c', '#373e4a'),
    define: surface('#1c2027', '#414957'),
    klass: { fill: '#1f2d46', closed: '#43619a', wash: '#1a2333', open: '#354b75' },
    red: surface('#3a1d21', '#f4777f'),
    green: surface('#17301f', '#56c978'),
    amber: surface('#362b13', '#e0aa3e'),
    violet: surface('#2b2344', '#b497f7'),
    grey: surface('#23272e', '#98a2b1'),
    blue: '#7ea9f8',
    teal: '#52bfcc',
  }),
};
