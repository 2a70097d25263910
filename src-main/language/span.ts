import type { Edit, Place, Position } from '../../src-shared/diagnostic';
import { bytesOfString, contentIdOf } from '../source';

/** The text of one file. Offsets are in UTF-16 units; lines end at `\n`, as they do for Puppet. */
export class SourceFile {
  #lineStarts: number[] | undefined;
  #contentId: string | undefined;

  /** `path` is relative to the codebase, with `/`. */
  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  get contentId(): string {
    return (this.#contentId ??= contentIdOf(bytesOfString(this.text)));
  }

  /** Counts from 1. */
  lineAt(offset: number): number {
    const starts = this.lineStarts();
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  positionAt(offset: number): Position {
    const line = this.lineAt(offset);
    return { line, column: offset - this.lineStart(line) + 1 };
  }

  /** A position beyond the end of its line, or of the file, gives that end. */
  offsetAt({ line, column }: Position): number {
    return Math.min(this.lineStart(line) + Math.max(column, 1) - 1, this.lineEnd(line));
  }

  lineStart(line: number): number {
    return this.lineStarts()[Math.max(line, 1) - 1] ?? this.text.length;
  }

  /** The offset of the line's terminator, be that `\n` or `\r\n`. */
  lineEnd(line: number): number {
    const next = this.lineStarts()[Math.max(line, 1)];
    if (next === undefined) return this.text.length;
    return this.text[next - 2] === '\r' ? next - 2 : next - 1;
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineEnd(line));
  }

  private lineStarts(): number[] {
    if (this.#lineStarts) return this.#lineStarts;
    const starts = [0];
    for (let at = this.text.indexOf('\n'); at !== -1; at = this.text.indexOf('\n', at + 1)) {
      starts.push(at + 1);
    }
    return (this.#lineStarts = starts);
  }
}

/** A stretch of a file. `end` is exclusive. */
export interface Span {
  readonly source: SourceFile;
  readonly start: number;
  readonly end: number;
}

export function placeOf({ source, start, end }: Span): Required<Place> {
  const from = source.positionAt(start);
  const to = source.positionAt(end);
  return { file: source.path, line: from.line, column: from.column, endLine: to.line, endColumn: to.column };
}

/** Puts `text` in the place of the span. */
export const editOf = ({ source, start, end }: Span, text: string): Edit => ({
  file: source.path,
  start: source.positionAt(start),
  end: source.positionAt(end),
  text,
  baseId: source.contentId,
});

export const lineOf = (span: Span): number => span.source.lineAt(span.start);

export const textOf = (span: Span): string => span.source.text.slice(span.start, span.end);

/** From the start of `first` to the end of `last`, without either's other fields. */
export const spanOver = (first: Span, last: Span = first): Span => ({
  source: first.source,
  start: first.start,
  end: last.end,
});

/** Counts the end as inside, since a cursor just after a word is on that word. */
export const touches = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;
