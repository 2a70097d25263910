import type { Point, Rect, Size } from './scene';
import type { Font } from './text';

export interface Paint {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  dash?: number[];
}

/** The few things that a canvas must be able to draw. Lines have round caps and joins. */
export type Shape =
  | ({ shape: 'rect'; radius: number } & Rect & Paint)
  /** SVG path data, moved to `at` if that is given. */
  | ({ shape: 'path'; data: string; at?: Point } & Paint)
  /** `x` and `y` are the left end of the baseline. */
  | ({ shape: 'text'; text: string; font: Font; fill: string } & Point);

/** A finished picture. */
export interface Drawing extends Size {
  title: string;
  background: string;
  /** Back to front; each layer's shapes count from its `at`. */
  layers: { at: Point; shapes: Shape[] }[];
  /** To other pages of the same document, which count from 1. */
  links: (Rect & { page: number })[];
}

export const round = (value: number): number => Math.round(value * 10) / 10;

export type SvgAttributes = Record<string, string | number | undefined>;

/** The attributes of the SVG element named by `shape.shape`. */
export function svgAttributes(shape: Shape): SvgAttributes {
  if (shape.shape === 'text') {
    const { x, y, fill, font } = shape;
    return { x: round(x), y: round(y), fill, 'font-size': font.size, 'font-weight': font.weight };
  }
  const paint = {
    fill: shape.fill ?? 'none',
    stroke: shape.stroke,
    'stroke-width': shape.strokeWidth,
    'stroke-dasharray': shape.dash?.join(' '),
  };
  if (shape.shape === 'path')
    return { d: shape.data, transform: shape.at && translation(shape.at), ...paint };
  const { x, y, width, height, radius } = shape;
  return { x: round(x), y: round(y), width: round(width), height: round(height), rx: radius, ...paint };
}

export const translation = ({ x, y }: Point): string => `translate(${round(x)} ${round(y)})`;
