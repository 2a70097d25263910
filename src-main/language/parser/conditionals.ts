import type { Block, Case, CaseOption, Expression, If, Selector, SelectorOption } from '../ast';
import type { Cursor } from './cursor';
import { parseValue, startsExpression } from './expressions';
import { expectArrow, missingValue, parseList } from './lists';
import { opensBlock, parseBlock } from './statements';
import { errorAtToken, missingToken, wrongToken } from './syntax-errors';

export function parseIf(cursor: Cursor): If {
  const { source } = cursor;
  const negated = cursor.at('unless');
  const first = parseBranch(cursor);
  const others = [];
  while (cursor.at('elsif')) {
    if (negated) cursor.fail(() => errorAtToken(cursor, "'unless' can have an 'else' but no 'elsif'"));
    others.push(parseBranch(cursor));
  }
  let otherwise: Block | If | undefined = cursor.accept('else') ? parseElse(cursor) : undefined;
  const end = cursor.endFrom((others.at(-1) ?? first).start);
  for (const { start, condition, body } of others.reverse()) {
    otherwise = { kind: 'if', source, start, end, negated: false, condition, body, otherwise };
  }
  const { start, condition, body } = first;
  return { kind: 'if', source, start, end, negated, condition, body, otherwise };
}

function parseBranch(cursor: Cursor): { start: number; condition: Expression; body: Block } {
  const { start } = cursor.take();
  const isMissing = opensBlock(cursor);
  if (isMissing) cursor.unexpected('a condition');
  const condition = isMissing ? missingValue(cursor) : parseValue(cursor);
  if (cursor.at('=')) cursor.fail(() => wrongToken(cursor, '==', "a comparison is written '=='"));
  return { start, condition, body: parseBlock(cursor) };
}

function parseElse(cursor: Cursor): Block | If {
  if (!cursor.at('if')) return parseBlock(cursor);
  cursor.unexpected("'{'");
  cursor.descend();
  const branch = parseIf(cursor);
  cursor.ascend();
  return branch;
}

export function parseCase(cursor: Cursor): Case {
  const { start } = cursor.take();
  const subject = parseValue(cursor);
  const opener = cursor.token;
  const options: CaseOption[] = [];
  if (cursor.expect('{')) {
    do {
      if (startsExpression(cursor.token.type)) options.push(parseCaseOption(cursor));
      else cursor.unexpected('a value to match');
      if (cursor.at(',') || cursor.at(';')) {
        cursor.fail(() => errorAtToken(cursor, 'nothing separates the options of a case'));
        cursor.skip();
      }
    } while (startsExpression(cursor.token.type) && !cursor.at('@') && !cursor.at('@@'));
    cursor.close('}', opener);
  }
  return { kind: 'case', source: cursor.source, start, end: cursor.endFrom(start), subject, options };
}

function parseCaseOption(cursor: Cursor): CaseOption {
  const { start } = cursor.token;
  const patterns = [parseValue(cursor)];
  while (cursor.accept(',')) patterns.push(parseValue(cursor));
  if (!cursor.accept(':')) {
    const advice = "an option of a case is written 'value: { ... }'";
    cursor.fail(() => (cursor.at('{') ? missingToken(cursor, ':', advice) : errorAtToken(cursor, advice)));
  }
  const body = parseBlock(cursor);
  return { source: cursor.source, start, end: cursor.endFrom(start), patterns, body };
}

export function parseSelector(cursor: Cursor, subject: Expression): Selector {
  const { source, start } = subject;
  cursor.take();
  const options: SelectorOption[] = [];
  const { arrowIsComma, precedence, forms } = cursor.grammar;
  if (cursor.at('{'))
    parseList(cursor, '}', { arrowIsComma }, () => options.push(parseSelectorOption(cursor, 0)));
  else options.push(parseSelectorOption(cursor, forms === 'statements' ? precedence['?'] - 1 : 0));
  return { kind: 'selector', source, start, end: cursor.endFrom(start), subject, options };
}

function parseSelectorOption(cursor: Cursor, floor: number): SelectorOption {
  const pattern = parseValue(cursor);
  const value = expectArrow(cursor) ? parseValue(cursor, floor) : missingValue(cursor);
  return { source: cursor.source, start: pattern.start, end: cursor.endFrom(pattern.start), pattern, value };
}
