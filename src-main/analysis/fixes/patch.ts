import type { Edit } from '../../../src-shared/diagnostic';
import { editOf, type SourceFile } from '../../language';
import type { Change } from './candidate';

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

interface FilePatch {
  readonly original: SourceFile;
  /** Offsets into the original. In order, and no two touch. */
  readonly splices: readonly Splice[];
  readonly text: string;
}

/** Changes, each made to the text that the earlier ones left, kept as edits to the original files. */
export class Patch {
  constructor(private readonly files: ReadonlyMap<string, FilePatch> = new Map()) {}

  /** `changes` are placed in the text as this patch leaves it. */
  with(changes: readonly Change[]): Patch {
    const files = new Map(this.files);
    // From the last to the first, so that each leaves the offsets of the rest as they are.
    for (const { source, start, end, text } of changes
      .toReversed()
      .sort((a, b) => b.start - a.start || b.end - a.end)) {
      const file = files.get(source.path) ?? { original: source, splices: [], text: source.text };
      const lineBreak = source.text.includes('\r\n') ? '\r\n' : '\n';
      files.set(source.path, spliced(file, { start, end, text: text.replace(/\r?\n/g, lineBreak) }));
    }
    return new Patch(files);
  }

  get texts(): Record<string, string> {
    return Object.fromEntries(
      [...this.files.keys()].sort().map((path) => [path, this.files.get(path)?.text ?? '']),
    );
  }

  get edits(): Edit[] {
    return [...this.files.values()].flatMap(({ original, splices }) =>
      splices
        .map((splice) => trimmed(splice, original.text))
        .filter(({ start, end, text }) => start < end || text !== '')
        .map(({ start, end, text }) => editOf({ source: original, start, end }, text)),
    );
  }
}

const growthOf = (splices: readonly Splice[]): number =>
  splices.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);

/** Earlier splices that the change touches become one with it. */
function spliced({ original, splices, text }: FilePatch, change: Splice): FilePatch {
  const earlier: Splice[] = [];
  const touched: Splice[] = [];
  let { start, end } = change;
  let growth = 0;
  for (const splice of splices) {
    const from = splice.start + growth;
    const to = from + splice.text.length;
    if (from > change.end) break;
    growth += growthOf([splice]);
    if (to < change.start) earlier.push(splice);
    else {
      touched.push(splice);
      [start, end] = [Math.min(start, from), Math.max(end, to)];
    }
  }
  const merged = {
    start: start - growthOf(earlier),
    end: end - growth,
    text: text.slice(start, change.start) + change.text + text.slice(change.end, end),
  };
  return {
    original,
    splices: [...earlier, merged, ...splices.slice(earlier.length + touched.length)],
    text: text.slice(0, change.start) + change.text + text.slice(change.end),
  };
}

const wordsOf = (text: string): string[] => text.match(/\r?\n|\w+|[^]/gu) ?? [];

/** Without the words at either end that it leaves as they were, so that two fixes on one line can both be applied. */
function trimmed({ start, end, text }: Splice, original: string): Splice {
  const [before, after] = [wordsOf(original.slice(start, end)), wordsOf(text)];
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head += 1;
  let tail = 0;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return {
    start: start + before.slice(0, head).join('').length,
    end: end - before.slice(before.length - tail).join('').length,
    text: after.slice(head, after.length - tail).join(''),
  };
}
