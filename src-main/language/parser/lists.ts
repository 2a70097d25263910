import type { Expression, HashEntry, HashLiteral } from '../ast';
import { ORCHESTRATION_KEYWORDS } from '../grammar';
import type { Token, TokenType } from '../lexer/token';
import { type Cursor, isCloser } from './cursor';
import { parseAssignment, startsExpression } from './expressions';
import { missingToken, wrongToken } from './syntax-errors';

interface ListRules {
  readonly mayBeEmpty?: boolean;
  readonly refusesTrailingComma?: boolean;
  readonly arrowIsComma?: boolean;
}

/** Reads from the opening bracket at the cursor to `closer`, calling `parseItem` between the commas. */
export function parseList(cursor: Cursor, closer: TokenType, rules: ListRules, parseItem: () => void): void {
  const opener = cursor.take();
  if (rules.mayBeEmpty && cursor.accept(closer)) return;
  for (;;) {
    const before = cursor.index;
    parseItem();
    if (cursor.accept(',') || (rules.arrowIsComma && cursor.accept('=>'))) {
      if (!cursor.at(closer)) continue;
      if (rules.refusesTrailingComma) cursor.unexpected('a value, since this list may not end with a comma');
    }
    if (cursor.at(closer) || !resumeList(cursor, opener, closer, before)) break;
  }
  cursor.close(closer, opener);
}

/** After an item that no comma follows: whether more items seem to come. */
function resumeList(cursor: Cursor, opener: Token, closer: TokenType, itemIndex: number): boolean {
  if (isCloser(cursor.token.type) || cursor.at('{') || cursor.hasLeft(opener)) return false;
  if (cursor.index > itemIndex && startsExpression(cursor.token.type)) {
    cursor.fail(() => missingToken(cursor, ',', `expected ',' or '${closer}' before it`));
  } else {
    cursor.unexpected(`',' or '${closer}'`);
    cursor.skip();
  }
  return true;
}

/** Arguments, elements or keys. Neighbouring `key => value` pairs among them become one hash. */
export function parseValues(cursor: Cursor, closer: ']' | ')', rules: ListRules): Expression[] {
  const { source } = cursor;
  const { arrowIsComma, hashesWithoutBraces } = cursor.grammar;
  const values: Expression[] = [];
  let entries: HashEntry[] = [];
  const keywordsAreValues = closer === ']' && rules.mayBeEmpty;

  parseList(cursor, closer, { ...rules, arrowIsComma }, () => {
    const mayBeKeyword = keywordsAreValues || cursor.peek().type === '=>';
    const value = mayBeKeyword ? parseElement(cursor) : parseAssignment(cursor);
    if (arrowIsComma || !cursor.at('=>')) {
      if (entries.length > 0) entries = [];
      values.push(value);
      return;
    }
    if (!hashesWithoutBraces)
      cursor.unexpected(`',' or '${closer}'. A hash needs its braces before Puppet 5`);
    const entry = parseEntry(cursor, value);
    if (entries.length > 0) values.pop();
    entries.push(entry);
    values.push({ kind: 'hash', source, start: (entries[0] ?? entry).start, end: entry.end, entries });
  });
  return values;
}

export function parseHash(cursor: Cursor): HashLiteral {
  const { start } = cursor.token;
  const entries: HashEntry[] = [];
  parseList(cursor, '}', { mayBeEmpty: true }, () => entries.push(parseEntry(cursor, parseElement(cursor))));
  return { kind: 'hash', source: cursor.source, start, end: cursor.endFrom(start), entries };
}

function parseEntry(cursor: Cursor, key: Expression): HashEntry {
  const { source } = cursor;
  const value = expectArrow(cursor) ? parseElement(cursor) : missingValue(cursor);
  return { source, start: key.start, end: Math.max(key.end, value.end), key, value };
}

/** Takes `=>`, or a symbol that other languages use in its place. */
export function expectArrow(cursor: Cursor): boolean {
  if (!cursor.at('=') && !cursor.at(':') && !cursor.at('->')) return cursor.expect('=>');
  cursor.fail(() => wrongToken(cursor, '=>', "a name and its value are joined by '=>'"));
  cursor.skip();
  return true;
}

export const missingValue = ({ source, end }: Cursor): Expression => ({
  kind: 'invalid',
  source,
  start: end,
  end,
});

const KEYWORDS_AS_ELEMENTS = new Set<TokenType>(['type', 'function', ...ORCHESTRATION_KEYWORDS]);

/** In hashes and arrays, some keywords may be plain strings. */
function parseElement(cursor: Cursor): Expression {
  const next = cursor.peek().type;
  const isPlain =
    KEYWORDS_AS_ELEMENTS.has(cursor.token.type) && (next === '=>' || next === ',' || isCloser(next));
  if (!isPlain) return parseAssignment(cursor);
  const { start, end, text } = cursor.take();
  return { kind: 'string', source: cursor.source, start, end, value: text };
}
