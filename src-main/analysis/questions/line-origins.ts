/** Leads each line of a file's content back to where it is written. */
import type { Place } from '../../../src-shared/diagnostic';

/** A template, and what it gave. */
export interface Rendered {
  file: string;
  template: string;
  output: string;
}

export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

/** What a template's line must start with, and whether that is all of it. */
function literalOf(line: string): { start: string; isWhole: boolean } {
  const tag = line.indexOf('<%');
  return tag < 0
    ? { start: line.trim(), isWhole: true }
    : { start: line.slice(0, tag).trimStart(), isWhole: false };
}

/**
 * The next line of the template whose own text fits, going round again for a loop. A line that is all computed fits
 * none, and leads to the template as a whole.
 */
function placesIn({ file, template, output }: Rendered): Place[] {
  const literals = linesOf(template).map(literalOf);
  let cursor = 0;
  return linesOf(output).map((line) => {
    const text = line.trimStart();
    for (let step = 0; step < literals.length && text !== ''; step++) {
      const index = (cursor + step) % literals.length;
      const { start = '', isWhole } = literals[index] ?? {};
      if (start === '' || !(isWhole ? text.trimEnd() === start : text.startsWith(start))) continue;
      cursor = index + 1;
      return { file, line: index + 1 };
    }
    return { file };
  });
}

/** A template inside another wins its own lines. `elsewhere` is for the lines that no template gave. */
export function lineOrigins(text: string, renderings: readonly Rendered[], elsewhere: Place): Place[] {
  const places = linesOf(text).map(() => elsewhere);
  for (const rendered of renderings.toSorted((a, b) => b.output.length - a.output.length)) {
    const offset = rendered.output.trim() === '' ? -1 : text.indexOf(rendered.output);
    if (offset < 0) continue;
    const first = text.slice(0, offset).split('\n').length - 1;
    placesIn(rendered).forEach((place, index) => (places[first + index] = place));
  }
  return places;
}
