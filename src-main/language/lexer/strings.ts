import { MAX_NESTING, nestedTooDeeply } from '../limits';
import { hasMoreCode, scanCode } from './code';
import type { Scanner } from './scanner';
import type { Token } from './token';

export const VARIABLE_NAME = /(?:::)?\w+(?:::\w+)*/y;

const ESCAPE = /\\(?:u([\da-fA-F]{4})|u\{([\da-fA-F]{1,6})\}|(\r\n|[^]))/g;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', s: ' ', '\n': '', '\r\n': '' };

export interface TextStyle {
  /** Empty for a heredoc, whose text runs to the scanner's limit. */
  readonly quote: '"' | "'" | '';
  readonly escapes: string;
  readonly interpolates: boolean;
}

export function scanSingleQuoted(scanner: Scanner): void {
  scanText(scanner, { quote: "'", escapes: scanner.grammar.singleQuoteEscapes, interpolates: false });
}

export function scanDoubleQuoted(scanner: Scanner): void {
  scanText(scanner, { quote: '"', escapes: scanner.grammar.doubleQuoteEscapes, interpolates: true });
}

/** Emits one `string`, or the pieces of an interpolated one between `quote-start` and `quote-end`. */
export function scanText(scanner: Scanner, style: TextStyle): void {
  const opening = scanner.position;
  const textStart = opening + style.quote.length;
  let stop = findStop(scanner, style, textStart, opening);
  if (!stop.interpolates) {
    return scanner.emit('string', stop.next, readText(scanner, style, textStart, stop.at));
  }
  scanner.emit('quote-start', textStart, style.quote);
  for (;;) {
    if (stop.at > scanner.position) {
      scanner.emit('string', stop.at, readText(scanner, style, scanner.position, stop.at));
    }
    if (!stop.interpolates) return scanner.emit('quote-end', stop.next, style.quote);
    scanInterpolation(scanner);
    stop = findStop(scanner, style, scanner.position, opening);
  }
}

interface Stop {
  /** Where the stretch of plain text ends. */
  readonly at: number;
  /** The same, but past any closing quote. */
  readonly next: number;
  readonly interpolates: boolean;
}

function findStop(scanner: Scanner, style: TextStyle, start: number, opening: number): Stop {
  const { text, limit } = scanner;
  const backslashHides = style.quote !== '' || style.escapes.includes('$');
  for (let at = start; at < limit; at += 1) {
    const character = text[at];
    if (character === style.quote) return { at, next: at + 1, interpolates: false };
    if (character === '\\' && backslashHides) at += 1;
    else if (character === '$' && style.interpolates && opensInterpolation(scanner, at)) {
      return { at, next: at, interpolates: true };
    }
  }
  if (style.quote !== '')
    scanner.report(opening, opening + 1, `Unclosed quote: no ${style.quote} ends this string`);
  // Ending an unclosed string with its line leaves the rest of the file readable.
  const at = Math.max(start, style.quote === '' ? limit : scanner.endOfLine(start));
  return { at, next: at, interpolates: false };
}

const opensInterpolation = (scanner: Scanner, dollar: number): boolean =>
  scanner.text[dollar + 1] === '{' || scanner.match(VARIABLE_NAME, dollar + 1) !== undefined;

function readText(scanner: Scanner, { escapes }: TextStyle, start: number, end: number): string {
  const raw = withoutMargin(scanner, start, end);
  if (escapes === '' || !raw.includes('\\')) return raw;
  return raw.replace(ESCAPE, (written, short?: string, long?: string, character?: string) => {
    if (character === undefined) {
      return escapes.includes('u')
        ? readCodePoint(scanner, written, short ?? long ?? '', start, end)
        : written;
    }
    if (character === 'u' || character === 'L') return written;
    return escapes.includes(character === '\r\n' ? 'L' : character)
      ? (ESCAPED[character] ?? character)
      : written;
  });
}

function readCodePoint(
  scanner: Scanner,
  written: string,
  digits: string,
  start: number,
  end: number,
): string {
  const code = parseInt(digits, 16);
  if (code <= 0x10ffff && (code < 0xd800 || code > 0xdfff)) return String.fromCodePoint(code);
  scanner.report(start, end, `The escape '${written}' does not name a Unicode character`);
  return written;
}

function withoutMargin({ text, margin }: Scanner, start: number, end: number): string {
  const raw = text.slice(start, end);
  if (margin === '') return raw;
  const startsLine = text[start - 1] === '\n' && raw.startsWith(margin);
  return (startsLine ? raw.slice(margin.length) : raw).replaceAll(`\n${margin}`, '\n');
}

function scanInterpolation(scanner: Scanner): void {
  const dollar = scanner.position;
  if (scanner.text[dollar + 1] !== '{') return scanCode(scanner);

  scanner.stringDepth += 1;
  if (scanner.stringDepth > MAX_NESTING) throw nestedTooDeeply(scanner.span(dollar, dollar + 2));
  scanner.emit('${', dollar + 2, '${');
  const first = scanner.tokens.length;
  if (scanner.grammar.interpolationStartsWithVariable) scanLeadingVariable(scanner);
  const isClosed = scanToClosingBrace(scanner);
  if (!isClosed) scanner.report(dollar, dollar + 2, "Unclosed interpolation: no '}' ends this '${'");
  promoteToVariable(scanner, first);
  scanner.emit('interpolation-end', scanner.position + (isClosed ? 1 : 0), '}');
  scanner.stringDepth -= 1;
}

function scanLeadingVariable(scanner: Scanner): void {
  scanner.position += scanner.match(/[ \t\r\n]*/y)?.length ?? 0;
  const name = scanner.match(VARIABLE_NAME);
  if (name !== undefined) scanner.emit('variable', scanner.position + name.length, name);
}

function scanToClosingBrace(scanner: Scanner): boolean {
  let openBraces = 0;
  while (hasMoreCode(scanner)) {
    const character = scanner.text[scanner.position];
    if (character === '{') openBraces += 1;
    else if (character === '}' && openBraces-- === 0) return true;
    scanCode(scanner);
  }
  return false;
}

/** A name needs no `$` where it is the whole interpolation, or is indexed, or has a function called on it. */
function promoteToVariable(scanner: Scanner, index: number): void {
  const { tokens, grammar } = scanner;
  const first = tokens[index];
  if (!first || !(first.type === 'word' || first.type === 'number' || grammar.keywords.has(first.type)))
    return;
  if (!continuesVariable(tokens[index + 1])) return;
  if (first.type === 'true' || first.type === 'false')
    scanner.report(
      first.start,
      first.end,
      `Puppet's parser fails on '${first.type}' at the start of an interpolation`,
    );
  tokens[index] = { ...first, type: 'variable' };
}

const continuesVariable = (next: Token | undefined): boolean =>
  next === undefined || next.type === '.' || (next.type === '[' && !next.detached);
