import type { BareWord, Block, Call, Expression } from '../ast';
import type { TokenType } from '../lexer/token';
import type { Cursor } from './cursor';
import { parseAssignment, parseValue, startsExpression, startsOverrideOrChain } from './expressions';
import { errorAtToken } from './syntax-errors';

export function parseBlock(cursor: Cursor): Block {
  const { source, token: opener } = cursor;
  if (!cursor.expect('{') && !skipToBrace(cursor)) {
    return { kind: 'block', source, start: cursor.end, end: cursor.end, statements: [] };
  }
  const statements = parseStatements(cursor, '}');
  cursor.close('}', opener);
  const { start } = opener;
  return { kind: 'block', source, start, end: cursor.endFrom(start), statements };
}

/** After a damaged heading, takes the brace that opens the body if it is on the same line. */
function skipToBrace(cursor: Cursor): boolean {
  const { source } = cursor;
  const lineEnd = source.lineEnd(source.lineAt(cursor.end));
  while (
    cursor.token.start < lineEnd &&
    !cursor.at('{') &&
    !cursor.at('}') &&
    !cursor.at('interpolation-end')
  ) {
    cursor.skip();
  }
  return cursor.accept('{');
}

/** Stops before `closer`. */
export function parseStatements(cursor: Cursor, closer: '}' | 'end'): Expression[] {
  const statements: Expression[] = [];
  const isOver = (): boolean =>
    cursor.at(closer) || cursor.at('end') || (closer === '}' && cursor.at('interpolation-end'));
  while (!isOver()) {
    if (!startsExpression(cursor.token.type)) {
      rejectStatement(cursor);
      continue;
    }
    statements.push(parseStatement(cursor));
    if (cursor.grammar.forms === 'expressions' && cursor.accept(';') && isOver()) {
      cursor.fail(() => errorAtToken(cursor, "a ';' goes only between two statements, not after the last"));
    }
  }
  return statements;
}

function rejectStatement(cursor: Cursor): void {
  if (cursor.at('}')) cursor.fail(() => errorAtToken(cursor, "there is no '{' for it to close"));
  else cursor.unexpected('a statement');
  const isBranch = cursor.at('else') || cursor.at('elsif');
  cursor.skip();
  if (isBranch && skipToBrace(cursor)) {
    cursor.descend();
    parseStatements(cursor, '}');
    cursor.ascend();
    cursor.accept('}');
  }
}

function parseStatement(cursor: Cursor): Expression {
  const { source, token } = cursor;
  const { statementFunctions } = cursor.grammar;
  if (statementFunctions === 'all' && startsBareCall(cursor)) {
    cursor.take();
    const callee: BareWord = { kind: 'word', source, start: token.start, end: token.end, value: token.text };
    return parseBareCall(cursor, callee, parseValue);
  }

  const statement = parseAssignment(cursor);
  if (statement.kind === 'word' && isStatementFunction(cursor, statement.value)) {
    // Puppet pairs the name with the next statement, even across a semicolon.
    if (cursor.at(';') && startsExpression(cursor.peek().type)) cursor.take();
    if (startsExpression(cursor.token.type)) return parseBareCall(cursor, statement, parseAssignment);
  }
  if (cursor.at(',')) rejectComma(cursor);
  return statement.kind === 'call' ? { ...statement, isStatement: true } : statement;
}

export function isStatementFunction({ grammar: { statementFunctions } }: Cursor, name: string): boolean {
  return statementFunctions !== 'all' && statementFunctions.has(name);
}

/** Where any function can go without parentheses: tells `include [a]` from `file[a] -> ...`. */
function startsBareCall(cursor: Cursor): boolean {
  if (!cursor.at('word')) return false;
  const next = cursor.peek().type;
  if (next === '[') return !startsOverrideOrChain(cursor.peek(peekPastBrackets(cursor, 1)).type);
  return next !== '{' && next !== '(' && startsExpression(next);
}

function parseBareCall(
  cursor: Cursor,
  callee: BareWord,
  parseArgument: (cursor: Cursor) => Expression,
): Call {
  const args = [parseArgument(cursor)];
  while (cursor.accept(',')) args.push(parseArgument(cursor));
  const { source, start } = callee;
  const end = cursor.endFrom(start);
  return { kind: 'call', source, start, end, callee, args, lambda: undefined, isStatement: true };
}

/** Puppet reads on past the comma, so a syntax error there is the one that it reports. */
function rejectComma(cursor: Cursor): void {
  const comma = cursor.spanOf(cursor.take());
  if (!startsExpression(cursor.token.type)) return cursor.unexpected("a value after ','");
  const message =
    'A comma cannot separate statements. If this is a function call, put its arguments in parentheses';
  if (cursor.grammar.forms === 'statements') cursor.failAt(comma, `Syntax error at ',': ${message}`);
  else cursor.failLater('syntax', comma, message);
}

/** Whether the cursor is at a `{` that cannot begin a hash. */
export function opensBlock(cursor: Cursor): boolean {
  if (!cursor.at('{')) return false;
  for (let distance = 1; ; distance = peekPastBrackets(cursor, distance)) {
    const { type } = cursor.peek(distance);
    if (type === '=>') return false;
    if (type === '}' || type === '%>' || type === 'end') return distance > 1;
  }
}

const OPENERS = new Set<TokenType>(['[', '(', '{']);
const CLOSERS = new Set<TokenType>([']', ')', '}']);

/** How far ahead the next token lies, when the one at `distance` counts with all that it encloses. */
function peekPastBrackets(cursor: Cursor, distance: number): number {
  let depth = 0;
  do {
    const { type } = cursor.peek(distance++);
    if (type === 'end') break;
    if (OPENERS.has(type)) depth += 1;
    else if (CLOSERS.has(type)) depth -= 1;
  } while (depth > 0);
  return distance;
}
