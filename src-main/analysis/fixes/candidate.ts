import type { Span } from '../../language';

/** Puts `text` in the place of the span. Its line breaks are `\n`, whatever the file's are. */
export interface Change extends Span {
  readonly text: string;
}

/** A fix that has not been checked yet. */
export interface Candidate {
  readonly title: string;
  readonly note?: string | undefined;
  readonly changes: readonly Change[];
  /** How much of the author's intent it gives up: 1 for next to none, 5 for a relationship that mattered. */
  readonly cost: number;
  /** It is known not to be enough by itself. */
  readonly partial?: boolean;
  /** Works out a better `cost` and `partial`, which is worth its time only once fixes are wanted. */
  readonly refine?: () => Pick<Candidate, 'cost' | 'partial'>;
  /** It corrects a title, so that a resource which had the wrong one may go. */
  readonly renames?: boolean;
}

export const replace = ({ source, start, end }: Span, text: string): Change => ({ source, start, end, text });

export const insertAt = ({ source }: Span, offset: number, text: string): Change => ({
  source,
  start: offset,
  end: offset,
  text,
});
