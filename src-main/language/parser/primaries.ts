/** Expressions that begin with a token of their own. */
import type { Expression, Heredoc, Import, Interpolation, StringLiteral } from '../ast';
import type { Precedence } from '../grammar';
import { isPlainName } from '../lexer/token';
import { parseCase, parseIf } from './conditionals';
import type { Cursor } from './cursor';
import { parseClass, parseDefine, parseFunction, parseNode, parseTypeAlias } from './definitions';
import { parseAssignment, parseValue } from './expressions';
import { missingValue, parseHash, parseValues } from './lists';
import { opensBlock, parseBlock } from './statements';
import { errorAtToken } from './syntax-errors';

export function parsePrimary(cursor: Cursor, precedence: Precedence): Expression {
  const atom = readAtom(cursor);
  if (atom) {
    cursor.take();
    return atom;
  }
  switch (cursor.token.type) {
    case 'quote-start':
      return parseString(cursor);
    case 'heredoc':
      return parseHeredoc(cursor);
    case '[':
      return parseArray(cursor);
    case '{':
      return parseHash(cursor);
    case '(':
      return parseParenthesized(cursor, precedence);
    case 'if':
    case 'unless':
      return parseIf(cursor);
    case 'case':
      return parseCase(cursor);
    case 'class':
      return parseClass(cursor);
    case 'define':
      return parseDefine(cursor);
    case 'node':
      return parseNode(cursor);
    case 'function':
      return cursor.peek().type === ',' ? rejectKeyword(cursor) : parseFunction(cursor);
    case 'type':
      return cursor.peek().type === 'type-name' ? parseTypeAlias(cursor) : parseTypeFunction(cursor);
    case 'import':
      return parseImport(cursor);
    case '<%=':
      return parseRenderExpression(cursor);
    case 'application':
    case 'site':
    case 'produces':
    case 'consumes':
      return parseOrchestration(cursor);
    case 'attr':
    case 'private':
      cursor.failLater('invalid-name', cursor.spanOf(cursor.token), reservedWord(cursor.token.text));
      return takeAsInvalid(cursor);
    default:
      cursor.unexpected('a value');
      return missingValue(cursor);
  }
}

/** The expression that the current token makes on its own, if it does. */
export function readAtom({
  source,
  grammar,
  token: { type, start, end, text },
}: Cursor): Expression | undefined {
  switch (type) {
    case 'variable':
      return { kind: 'variable', source, start, end, name: text };
    case 'string':
      return { kind: 'string', source, start, end, value: text };
    case 'word': {
      const isName =
        grammar.forms === 'statements' || (isPlainName(text) && !grammar.futureKeywords.has(text));
      return { kind: isName ? 'word' : 'string', source, start, end, value: text };
    }
    case 'type-name':
      return { kind: 'type-name', source, start, end, name: text };
    case 'number':
      return /^\d+[.eE]/.test(text)
        ? { kind: 'float', source, start, end, value: Number(text), text }
        : { kind: 'integer', source, start, end, value: BigInt(text.replace(/^0(?=\d)/, '0o')), text };
    case 'true':
    case 'false':
      return { kind: 'boolean', source, start, end, value: type === 'true' };
    case 'undef':
    case 'default':
      return { kind: type, source, start, end };
    case 'regex':
      return { kind: 'regex', source, start, end, pattern: text };
    case 'render-text':
      return { kind: 'render-text', source, start, end, text };
    default:
      return undefined;
  }
}

const reservedWord = (word: string): string =>
  `'${word}' is a reserved word; put it in quotes to use it as a string`;

const takeAsInvalid = (cursor: Cursor): Expression => ({ kind: 'invalid', ...cursor.spanOf(cursor.take()) });

/** Puppet notices only at the next token that the keyword does not begin what it usually does. */
function rejectKeyword(cursor: Cursor): Expression {
  const { text } = cursor.token;
  const invalid = takeAsInvalid(cursor);
  cursor.fail(() => errorAtToken(cursor, reservedWord(text)));
  return invalid;
}

/** `application name { }`, `site { }` and `Type produces Other { }` are read only far enough to be refused. */
function parseOrchestration(cursor: Cursor): Expression {
  const keyword = cursor.token;
  const next = cursor.peek().type;
  if (keyword.type === 'application' && next === 'word') parseDefine(cursor);
  else if (keyword.type === 'site' && next === '{' && cursor.peek(3).type !== ':') {
    cursor.take();
    parseBlock(cursor);
  } else if ((keyword.type === 'produces' || keyword.type === 'consumes') && next === 'type-name')
    cursor.take();
  else return rejectKeyword(cursor);
  cursor.failLater(
    'unsupported',
    cursor.spanOf(keyword),
    'Catwalk does not compile application orchestration',
  );
  return { kind: 'invalid', ...cursor.spanFrom(keyword.start) };
}

function parseTypeFunction(cursor: Cursor): Expression {
  const next = cursor.peek();
  if (next.type !== '(' || next.detached) return rejectKeyword(cursor);
  const { start, end } = cursor.take();
  return { kind: 'word', source: cursor.source, start, end, value: 'type' };
}

function parseString(cursor: Cursor): StringLiteral | Interpolation {
  const { source } = cursor;
  const { type, start, end, text } = cursor.take();
  if (type === 'string') return { kind: 'string', source, start, end, value: text };

  const parts: Expression[] = [];
  while (!cursor.accept('quote-end') && !cursor.at('end')) {
    const part = readAtom(cursor);
    if (part) cursor.take();
    parts.push(part ?? parseEmbedded(cursor));
  }
  return { kind: 'interpolation', source, start, end: cursor.endFrom(start), parts };
}

/** The lexer has matched `${` with its end, so an error in between never spills out of the string. */
function parseEmbedded(cursor: Cursor): Expression {
  const opener = cursor.take();
  const value = parseAssignment(cursor);
  if (cursor.accept('interpolation-end')) return value;
  cursor.close('interpolation-end', opener);
  for (let depth = 1; depth > 0 && !cursor.at('end'); cursor.skip()) {
    if (cursor.at('${')) depth += 1;
    else if (cursor.at('interpolation-end')) depth -= 1;
  }
  return value;
}

function parseHeredoc(cursor: Cursor): Heredoc {
  const { start, end, text: syntax } = cursor.take();
  const body = parseString(cursor);
  cursor.end = end;
  return { kind: 'heredoc', source: cursor.source, start, end, syntax, body };
}

function parseArray(cursor: Cursor): Expression {
  const { start } = cursor.token;
  const elements = parseValues(cursor, ']', { mayBeEmpty: true });
  return { kind: 'array', source: cursor.source, start, end: cursor.endFrom(start), elements };
}

function parseParenthesized(cursor: Cursor, precedence: Precedence): Expression {
  const opener = cursor.take();
  const isQuery = precedence !== cursor.grammar.precedence;
  const inner = isQuery ? parseValue(cursor, 0, precedence) : parseAssignment(cursor);
  cursor.close(')', opener);
  const { start } = opener;
  return { kind: 'parenthesized', source: cursor.source, start, end: cursor.endFrom(start), inner };
}

function parseImport(cursor: Cursor): Import {
  const { start } = cursor.take();
  const patterns: StringLiteral[] = [];
  do {
    const pattern = readAtom(cursor);
    if (cursor.expect('string', 'a quoted path') && pattern?.kind === 'string') patterns.push(pattern);
  } while (cursor.accept(','));
  const node: Import = { kind: 'import', ...cursor.spanFrom(start), patterns };
  cursor.imports.push(node);
  return node;
}

function parseRenderExpression(cursor: Cursor): Expression {
  const opener = cursor.take();
  const value = opensBlock(cursor) ? parseBlock(cursor) : parseValue(cursor);
  cursor.close('%>', opener);
  const { start } = opener;
  return { kind: 'render-expression', source: cursor.source, start, end: cursor.endFrom(start), value };
}
