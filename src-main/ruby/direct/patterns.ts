/** Regular expressions. Only the everyday part of their syntax is taken, and only on ASCII. */
import { checkedRegexp, matchRegex, PuppetError, type PuppetRegexp, type Value } from '../../values';
import { ascii, decline, RubyObject } from './objects';

const ESCAPE = String.raw`\\(?:[^\w]|[_dDwWsSnrt])`;
const SET = String.raw`\[\^?(?:(?:[^\\[\]&-]-[^\\[\]&-]|${ESCAPE}(?!-[^\]])|[^\\[\]&-](?!-[^\]])|(?<=[[^])-(?!-)|-(?=\])))+\]`;
const REPEAT = String.raw`(?:(?:[*+?]|\{\d{1,3},\d{0,3}\})\??|\{\d{1,3}\})`;
const ATOM = String.raw`(?:${ESCAPE}|${SET}|[^\\[\](){}*+?^$|]|\))${REPEAT}?`;
const EVERYDAY = new RegExp(String.raw`^(?:${ATOM}|\((?:\?:)?|[|^$]|\\[AzZbB])*$`);
/** Engines differ in what a group captures in a round that takes no text. */
const MAY_REPEAT_NOTHING = /[(|*?}^$)]\)[*+{]|[(:]\||[*?}]\||\\[AzZbB]\)[*+{]/;
const REPEATED_GROUP = /\)[*+{]/;

/** Undefined for any other, valid or not. `options` may hold `i` and `m`. */
export function everydayPattern(source: string, options = ''): PuppetRegexp | undefined {
  if (source.length > 2000 || !/^[\t\n\r -~]*$/.test(source) || !EVERYDAY.test(source)) return undefined;
  if (REPEATED_GROUP.test(source) && MAY_REPEAT_NOTHING.test(source)) return undefined;
  try {
    return checkedRegexp(options ? `(?${options})${source}` : source);
  } catch (error) {
    if (error instanceof PuppetError) return undefined;
    throw error;
  }
}

export const patternOf = (source: string, options = ''): PuppetRegexp =>
  everydayPattern(source, options) ?? decline('an unusual regular expression');

export class MatchData extends RubyObject {
  constructor(
    readonly captures: readonly (string | null)[],
    readonly start: number,
  ) {
    super('MatchData');
  }
}

/** Where a method keeps `$~`. Undefined while it is not known. */
export interface LastMatch {
  lastMatch: MatchData | null | undefined;
}

/** Searches as `=~` does. */
export function search(pattern: PuppetRegexp, text: string | null, place: LastMatch): MatchData | null {
  const found = text === null ? null : matchRegex(pattern, ascii(text));
  return (place.lastMatch = found && new MatchData(found.captures, found.start));
}

export const positionOf = (match: MatchData | null): Value => match && BigInt(match.start);
