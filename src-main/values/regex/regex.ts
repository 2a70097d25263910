import { PuppetError } from '../error';
import { checkCount, checkLength } from '../limits';
import { requireUtf8, withoutTrailingEmpty } from '../strings';
import { PuppetRegexp } from '../value';
import { Matcher } from './matcher';
import { compileProgram, type Program } from './program';
import { parseRegex } from './syntax';

/** A regular expression in Ruby's syntax, or its source, which is compiled at each use. */
export type Regex = PuppetRegexp | string;

export interface RegexMatch {
  /** The whole match, then each group; null for a group that took no part. */
  readonly captures: readonly (string | null)[];
  /** UTF-16 offsets. */
  readonly start: number;
  readonly end: number;
}

const programs = new WeakMap<PuppetRegexp, Program>();

function programOf(regex: Regex): Program {
  if (typeof regex === 'string') return compileProgram(parseRegex(regex));
  let program = programs.get(regex);
  if (!program) programs.set(regex, (program = programOf(regex.source)));
  return program;
}

const literals = new WeakMap<object, PuppetRegexp>();

/** One value for each literal of a syntax tree, so that it is compiled once for all nodes. */
export function regexpOfLiteral(literal: { readonly pattern: string }): PuppetRegexp {
  let regexp = literals.get(literal);
  if (!regexp) literals.set(literal, (regexp = new PuppetRegexp(literal.pattern)));
  return regexp;
}

/** Throws a PuppetError if Ruby would reject the source. */
export function checkedRegexp(source: string): PuppetRegexp {
  const regexp = new PuppetRegexp(source);
  programOf(regexp);
  return regexp;
}

const matcherOf = (program: Program, text: string): Matcher =>
  new Matcher(program, requireUtf8(text, 'A regular expression'));

export const matchesRegex = (regex: Regex, text: string): boolean =>
  matcherOf(programOf(regex), text).search(0) !== null;

export function matchRegex(regex: Regex, text: string): RegexMatch | null {
  const [first = null] = matchesOf(regex, text);
  return first;
}

/** Every match in turn, as `gsub` finds them. */
export function* matchesOf(regex: Regex, text: string): Iterable<RegexMatch> {
  const program = programOf(regex);
  const matcher = matcherOf(program, text);
  for (let offsets = matcher.search(0); offsets;) {
    const [start = 0, end = 0] = offsets;
    const captures: (string | null)[] = [];
    for (let group = 0; group <= program.names.length; group++) {
      captures.push(
        offsets[2 * group] === -1 ? null : text.slice(offsets[2 * group], offsets[2 * group + 1]),
      );
    }
    yield { captures, start, end };
    offsets = matcher.search(start === end ? matcher.after(end) : end);
  }
}

/** Ruby's `sub` or, with `all`, `gsub`. */
export function replaceMatches(
  regex: Regex,
  text: string,
  all: boolean,
  replacementOf: (match: RegexMatch) => string,
): string {
  let result = '';
  let copied = 0;
  for (const match of matchesOf(regex, text)) {
    result += text.slice(copied, match.start) + replacementOf(match);
    copied = match.end;
    checkLength(result.length + text.length - copied);
    if (!all) break;
  }
  return result + text.slice(copied);
}

/** Fills in `\0` to `\9`, `\k<name>`, `\&`, `` \` ``, `\'` and `\+`. */
export function expandReplacement(template: string, regex: Regex, text: string, match: RegexMatch): string {
  const { captures, start, end } = match;
  return template.replace(/\\(?:k<([^>]*)>|([\d&`'+\\]))/g, (_, name?: string, sign?: string) => {
    const { names } = programOf(regex);
    if (name !== undefined && !names.includes(name)) {
      throw new PuppetError(
        'bad-regex',
        `The replacement uses a group '${name}', which the pattern does not have`,
      );
    }
    if (name !== undefined)
      return captures.findLast((found, group) => found !== null && names[group - 1] === name) ?? '';
    if (sign === '\\') return sign;
    if (sign === '`') return text.slice(0, start);
    if (sign === "'") return text.slice(end);
    if (sign === '+') return captures.slice(1).findLast((found) => found !== null) ?? '';
    const group = sign === '&' ? 0 : Number(sign);
    return names[group - 1] ? '' : (captures[group] ?? '');
  });
}

/** Ruby's `split`: captured groups become fields too. */
export function splitByRegex(regex: Regex, text: string): string[] {
  const fields: string[] = [];
  let fieldStart = 0;
  for (const { captures, start, end } of matchesOf(regex, text)) {
    if (start === end && start === fieldStart) continue;
    checkCount(
      fields.push(text.slice(fieldStart, start), ...captures.slice(1).filter((found) => found !== null)),
    );
    fieldStart = end;
  }
  return withoutTrailingEmpty([...fields, text.slice(fieldStart)]);
}

const WHITESPACE_ESCAPES: Readonly<Record<string, string>> = {
  '\n': 'n',
  '\r': 'r',
  '\t': 't',
  '\f': 'f',
  '\v': 'v',
};

/** Ruby's `Regexp.escape`. */
export const escapeRegex = (text: string): string =>
  text.replace(/[.*?+^$|\\(){}[\]# \t-\r-]/g, (special) => `\\${WHITESPACE_ESCAPES[special] ?? special}`);
