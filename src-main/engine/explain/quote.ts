/** Lines of source to show beside a problem, with their secrets starred out. */
import type { Hunk, Quoted, ToQuote } from '../../../src-shared/api/local';
import type { Edit } from '../../../src-shared/diagnostic';
import { editedText } from '../../../src-shared/edits';
import { starredSource } from '../../analysis/secrets';
import { SourceFile } from '../../language';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';

type Sources = Readonly<Record<string, { text: string }>>;

/** Data files may hold secrets, and are not quoted. */
const CODE_FILE = /\.(pp|epp|erb|rb)$/;

function lineAt(
  { file, line, onSecretLine }: ToQuote['places'][number],
  sources: Sources,
): string | undefined {
  if (file === undefined || line === undefined || !CODE_FILE.test(file)) return undefined;
  const source = sources[file];
  return source && new SourceFile(file, starredSource(file, source.text, onSecretLine)).lineText(line);
}

/** Edits whose lines touch, so that each group can be shown as one hunk. */
function touching(edits: readonly Edit[]): Edit[][] {
  const groups: Edit[][] = [];
  for (const edit of edits) {
    const last = groups.at(-1)?.at(-1);
    if (last?.file === edit.file && edit.start.line <= last.end.line + 1) groups.at(-1)?.push(edit);
    else groups.push([edit]);
  }
  return groups;
}

function hunkOf(edits: readonly Edit[], sources: Sources): Hunk {
  const file = edits[0]?.file ?? '';
  const text = sources[file]?.text ?? '';
  const [before = [], after = []] = [text, editedText(text, edits)].map((each) =>
    each === '' ? [] : each.replace(/\n$/, '').split(/\r?\n/),
  );
  let head = 0;
  while (head < before.length && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail))
    tail += 1;
  const hasSecret = edits.some(({ onSecretLine }) => onSecretLine);
  const changed = (lines: string[]): string[] =>
    starredSource(file, lines.join('\n'), hasSecret)
      .split('\n')
      .slice(head, lines.length - tail);
  return { file, line: head + 1, removed: changed(before), added: changed(after) };
}

export async function quote(
  codebase: Codebase,
  snapshot: Snapshot,
  { places, fixes }: ToQuote,
): Promise<Quoted> {
  const files = new Set([...places, ...fixes.flat()].flatMap(({ file }) => file ?? []));
  const sources = await codebase.run('check/sources', { ...snapshot, files: [...files] });
  return {
    lines: places.map((place) => lineAt(place, sources)),
    hunks: fixes.map((edits) => touching(edits).map((group) => hunkOf(group, sources))),
  };
}
