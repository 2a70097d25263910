/** Operators, from the loosest (`=`) to the tightest (`[`, `(`, `.`). */
import type { ArrowOperator, BinaryOperator, Expression, Lambda, Word } from '../ast';
import { type Precedence, PREFIX_PRECEDENCE } from '../grammar';
import { isPlainName, type TokenType } from '../lexer/token';
import { parseSelector } from './conditionals';
import type { Cursor } from './cursor';
import { parseValues } from './lists';
import { parseParameters, parseReturnType } from './parameters';
import { parsePrimary } from './primaries';
import { parseCollector, parseResource } from './resources';
import { parseBlock } from './statements';

// prettier-ignore
const EXPRESSION_STARTS = new Set<TokenType>([
  'variable', 'word', 'type-name', 'number', 'string', 'quote-start', 'heredoc', 'regex',
  'true', 'false', 'undef', 'default', 'private', 'attr', 'application', 'consumes', 'produces', 'site',
  'if', 'unless', 'case', 'class', 'define', 'node', 'function', 'type', 'import',
  '[', '{', '(', '!', '-', '*', '@', '@@', 'render-text', '<%=',
]);

export const startsExpression = (type: TokenType): boolean => EXPRESSION_STARTS.has(type);

const isArrow = (type: TokenType): type is ArrowOperator =>
  type === '->' || type === '~>' || type === '<-' || type === '<~';

export const startsOverrideOrChain = (type: TokenType): boolean => type === '{' || isArrow(type);

/** The widest form: assignments, chains of arrows and resource declarations too. */
export function parseAssignment(cursor: Cursor): Expression {
  const target = parseChain(cursor);
  const operator = cursor.token.type;
  if (operator !== '=' && operator !== '+=' && operator !== '-=') return target;
  const operatorSpan = cursor.spanOf(cursor.take());
  cursor.descend();
  const value = parseAssignment(cursor);
  cursor.ascend();
  const { source, start } = target;
  return {
    kind: 'assignment',
    source,
    start,
    end: cursor.endFrom(start),
    operator,
    operatorSpan,
    target,
    value,
  };
}

function parseChain(cursor: Cursor): Expression {
  let left = parseResource(cursor);
  const { source, start } = left;
  for (let operator = cursor.token.type; isArrow(operator); operator = cursor.token.type) {
    const operatorSpan = cursor.spanOf(cursor.take());
    const right = parseResource(cursor);
    left = {
      kind: 'relationship',
      source,
      start,
      end: cursor.endFrom(start),
      operator,
      operatorSpan,
      left,
      right,
    };
  }
  return left;
}

/** A value: everything whose operators bind tighter than `floor`. A following `{` is left alone. */
export function parseValue(cursor: Cursor, floor = 0, precedence = cursor.grammar.precedence): Expression {
  cursor.descend();
  let left = parsePrefixed(cursor, precedence);
  for (;;) {
    const extended = parseSuffix(cursor, left) ?? parseInfix(cursor, left, floor, precedence);
    if (!extended) break;
    left = extended;
  }
  cursor.ascend();
  return left;
}

function parsePrefixed(cursor: Cursor, precedence: Precedence): Expression {
  const { type: operator, start } = cursor.token;
  if (operator !== '!' && operator !== '-' && operator !== '*') return parsePrimary(cursor, precedence);
  cursor.take();
  const { source } = cursor;
  const operand = parseValue(cursor, PREFIX_PRECEDENCE, precedence);
  const end = cursor.endFrom(start);
  return operator === '*'
    ? { kind: 'splat', source, start, end, operand }
    : { kind: 'unary', source, start, end, operator, operand };
}

function parseInfix(
  cursor: Cursor,
  left: Expression,
  floor: number,
  precedence: Precedence,
): Expression | undefined {
  const { type } = cursor.token;
  const level = (precedence as Partial<Record<TokenType, number>>)[type];
  if (level === undefined || level <= floor) return undefined;
  if (type === '?') return parseSelector(cursor, left);
  const operator = type as BinaryOperator;
  const operatorSpan = cursor.spanOf(cursor.take());
  const right = parseValue(cursor, level, precedence);
  const { source, start } = left;
  return { kind: 'binary', source, start, end: cursor.endFrom(start), operator, operatorSpan, left, right };
}

function parseSuffix(cursor: Cursor, left: Expression): Expression | undefined {
  if (cursor.token.detached) return undefined;
  switch (cursor.token.type) {
    case '[':
      return parseAccess(cursor, left);
    case '(':
      return parseCall(cursor, left);
    case '.':
      return parseMethodCall(cursor, left);
    case '<|':
    case '<<|':
      return parseCollector(cursor, left);
    default:
      return undefined;
  }
}

const NOT_A_KEY = new Set([
  'assignment',
  'relationship',
  'resource',
  'resource-defaults',
  'resource-override',
]);

export function parseAccess(cursor: Cursor, left: Expression, refusesTrailingComma = false): Expression {
  const { source, start } = left;
  const keys = parseValues(cursor, ']', { refusesTrailingComma });
  const statement = keys.find((key) => NOT_A_KEY.has(key.kind));
  if (statement)
    cursor.failAt(statement, 'Syntax error: only values can stand between these square brackets');
  const target: Expression =
    left.kind === 'word' && cursor.grammar.lowerCaseReferences
      ? { kind: 'type-name', source, start, end: left.end, name: capitalised(left.value) }
      : left;
  return { kind: 'access', source, start, end: cursor.endFrom(start), target, keys };
}

const capitalised = (name: string): string =>
  name.replace(/(?:^|::)[a-z]/g, (initial) => initial.toUpperCase());

function parseCall(cursor: Cursor, callee: Expression): Expression {
  const { source, start } = callee;
  const args = parseValues(cursor, ')', { mayBeEmpty: true });
  const lambda = parseLambda(cursor);
  return {
    kind: 'call',
    source,
    start,
    end: cursor.endFrom(start),
    callee,
    args,
    lambda,
    isStatement: false,
  };
}

function parseMethodCall(cursor: Cursor, receiver: Expression): Expression {
  const { source, start } = receiver;
  cursor.take();
  const name = parseMethodName(cursor);
  const hasArguments = cursor.at('(') && !cursor.token.detached;
  const args = hasArguments ? parseValues(cursor, ')', { mayBeEmpty: true, refusesTrailingComma: true }) : [];
  const lambda = parseLambda(cursor);
  return { kind: 'method-call', source, start, end: cursor.endFrom(start), receiver, name, args, lambda };
}

function parseMethodName(cursor: Cursor): Word {
  if (cursor.at('type') || (cursor.at('word') && isPlainName(cursor.token.text)))
    return cursor.wordOf(cursor.take());
  cursor.unexpected("a function's name after '.'");
  return { ...cursor.spanFrom(cursor.end), text: '' };
}

function parseLambda(cursor: Cursor): Lambda | undefined {
  if (!cursor.at('|')) return undefined;
  const { start } = cursor.token;
  const parameters = parseParameters(cursor, '|');
  const returnType = parseReturnType(cursor);
  const body = parseBlock(cursor);
  return {
    kind: 'lambda',
    source: cursor.source,
    start,
    end: cursor.endFrom(start),
    parameters,
    returnType,
    body,
  };
}
