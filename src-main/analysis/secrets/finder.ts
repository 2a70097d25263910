import { append } from '../../../src-shared/collections';
import type { Stretch } from './texts';

/** A text to look for. */
export interface Needle {
  readonly text: string;
  /** It counts only where it is no part of a longer word. */
  readonly isWord?: boolean;
  /** The parts of it that are secret, if not all of it is. */
  readonly secret?: readonly Stretch[];
}

export interface Found extends Stretch {
  readonly needle: Needle;
}

const PREFIX = 3;
/** Few texts have this much of a needle without having it all. */
const OPENING = 6;
const NOTHING: readonly Found[] = [];
const LETTER = /[\p{L}\p{N}]/u;

/** Keeps the length, which `toLowerCase` does not. */
const folded = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export const isBoundary = (text: string, at: number): boolean =>
  !(LETTER.test(text.charAt(at - 1)) && LETTER.test(text.charAt(at)));

const anyOf = (texts: Iterable<string>, flags: string): RegExp =>
  new RegExp([...texts].map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), flags);

/** Finds many texts in one pass: in any case, as Puppet changes that of tags and names, and also cut short by `…`. */
export class Finder {
  private readonly byPrefix = new Map<string, { needle: Needle; wanted: string }[]>();
  /** Matches every text in which something is found, and few others. */
  private readonly signs: RegExp;
  private prefixes: RegExp | undefined;

  constructor(needles: Iterable<Needle>) {
    const signs = new Set(['…', '...']);
    for (const needle of needles) {
      if (needle.text.length < PREFIX) continue;
      const wanted = folded(needle.text);
      append(this.byPrefix, wanted.slice(0, PREFIX), { needle, wanted });
      signs.add(wanted.slice(0, OPENING));
    }
    this.signs = anyOf(signs, 'i');
  }

  find(text: string): readonly Found[] {
    if (this.byPrefix.size === 0 || !this.signs.test(text)) return NOTHING;
    const prefixes = (this.prefixes ??= anyOf(this.byPrefix.keys(), 'gi'));
    const found: Found[] = [];
    const lower = folded(text);
    prefixes.lastIndex = 0;
    for (let match = prefixes.exec(text); match; match = prefixes.exec(text)) {
      const start = match.index;
      prefixes.lastIndex = start + 1;
      for (const { needle, wanted } of this.byPrefix.get(lower.slice(start, start + PREFIX)) ?? []) {
        const end = endOfMatch(lower, start, wanted);
        if (end !== undefined && (!needle.isWord || (isBoundary(text, start) && isBoundary(text, end))))
          found.push({ needle, start, end });
      }
    }
    return found;
  }
}

function endOfMatch(text: string, start: number, wanted: string): number | undefined {
  let end = start;
  while (end - start < wanted.length && text[end] === wanted[end - start]) end++;
  // The first of three dots may be one that the needle has too.
  const isCutShort = text[end] === '…' || text.slice(end - 1, end + 3).includes('...');
  return end - start === wanted.length || isCutShort ? end : undefined;
}
