/** An answer as sections, sentences and tables. It is worded once, and shown as text, Markdown, HTML or in the window. */
import { describeBasis, describeGap, isSound, type Basis } from '../basis';
import type { MapColumn } from '../code-map';
import type { Place, Ref } from '../diagnostic';
import { countOf, listOf } from '../wording';

export type Inline =
  | string
  | { kind: 'code'; text: string }
  | { kind: 'place'; text: string; place: Place }
  /** `node` is one that has it. */
  | { kind: 'resource'; text: string; ref: Ref; node: string }
  /** To the section with that `id`. */
  | { kind: 'link'; text: string; id: string };

export type Words = readonly Inline[];

export interface Table {
  kind: 'table';
  columns: readonly string[];
  rows: readonly (readonly Words[])[];
}

export interface Section {
  kind: 'section';
  title: string;
  id?: string;
  /** How many things it lists. */
  count?: number;
  /** Closed at first, where the medium allows. */
  isFolded?: boolean;
  blocks: readonly Block[];
}

export type Block =
  | { kind: 'paragraph'; words: Words; tone?: 'warning' | 'quiet' }
  | Table
  | Section
  | { kind: 'map'; columns: readonly MapColumn[] }
  | { kind: 'picture'; description: string; svg: string };

export interface Page {
  title: string;
  blocks: readonly Block[];
}

export const code = (text: string): Inline => ({ kind: 'code', text });

export const paragraph = (...words: Inline[]): Block => ({ kind: 'paragraph', words });

export const warning = (...words: Inline[]): Block => ({ kind: 'paragraph', words, tone: 'warning' });

export const aside = (...words: Inline[]): Block => ({ kind: 'paragraph', words, tone: 'quiet' });

/** Nothing for a place without a file. */
export function at(place: Place | undefined, label?: string): Inline[] {
  if (place?.file === undefined) return label === undefined ? [] : [code(label)];
  const text = label ?? (place.line === undefined ? place.file : `${place.file}:${place.line}`);
  return [{ kind: 'place', text, place }];
}

export const joined = (items: readonly Inline[], separator = ', '): Inline[] =>
  items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));

export const plainText = (words: Words): string =>
  words.map((word) => (typeof word === 'string' ? word : word.text)).join('');

/** Without the columns that are empty in every row. */
export function table(columns: readonly string[], rows: Table['rows']): Table {
  const isUsed = columns.map((_, index) => rows.some((row) => plainText(row[index] ?? []) !== ''));
  const kept = <Cell>(cells: readonly Cell[]): Cell[] => cells.filter((_, index) => isUsed[index]);
  return { kind: 'table', columns: kept(columns), rows: rows.map(kept) };
}

/** Nothing if it would be empty. */
export const section = (
  title: string,
  blocks: readonly Block[],
  more: Pick<Section, 'id' | 'count' | 'isFolded'> = {},
): Section[] => (blocks.length > 0 ? [{ kind: 'section', title, blocks, ...more }] : []);

/** A section that is one table. Nothing if that has no row. */
export const listing = (
  title: string,
  columns: readonly string[],
  rows: Table['rows'],
  more: Pick<Section, 'id' | 'isFolded'> = {},
): Section[] =>
  section(title, rows.length > 0 ? [table(columns, rows)] : [], { count: rows.length, ...more });

const NODES_NAMED = 4;

/** `all 12 nodes`, or some of their names. */
export const whichNodes = (nodes: readonly string[], total: number): string =>
  nodes.length === total && total > 2 ? `all ${countOf(total, 'node')}` : listOf(nodes, NODES_NAMED);

const GAPS_SHOWN = 5;

export function basisBlocks(basis: Basis): Block[] {
  if (isSound(basis)) return [aside(describeBasis(basis))];
  const gaps = basis.gaps.slice(0, GAPS_SHOWN);
  return [
    warning(describeBasis(basis)),
    ...gaps.map((gap, index) =>
      aside(describeGap(gap), gap.remedy === gaps[index + 1]?.remedy ? '' : ` ${gap.remedy}`),
    ),
  ];
}
