/** The wording of syntax errors, with a message of its own for each common slip. */
import type { Token, TokenType } from '../lexer/token';
import type { Problem } from '../problem';
import type { SourceFile, Span } from '../span';

/** What an error message needs to know of the parser's cursor. */
interface ParserPosition {
  readonly source: SourceFile;
  readonly tokens: readonly Token[];
  readonly token: Token;
  /** The offset just after the last token taken. */
  readonly end: number;
  peek(distance?: number): Token;
  at(type: TokenType): boolean;
  spanOf(token: Token): Span;
  indentAt(offset: number): number;
}

const FOREIGN_SYMBOLS: Readonly<Record<string, string>> = {
  '&': "Puppet writes 'and' for '&&'",
  '“': 'this is a typographic quote; use a plain "',
  '”': 'this is a typographic quote; use a plain "',
  '‘': "this is a typographic quote; use a plain '",
  '’': "this is a typographic quote; use a plain '",
  '`': 'Puppet has no backticks; use quotes',
  '\\': 'a line can be broken without a backslash',
};

const CONFLICT_MARKER = /(?:<{7}|={7}|>{7})(?:\s|$)/y;

function describe({ source }: ParserPosition, token: Token): string {
  if (token.type === 'end') return 'end of input';
  if (token.type === 'render-text') return 'template text';
  if (token.type === 'quote-start' || token.type === 'quote-end') return 'a string';
  const [firstLine = ''] = source.text
    .slice(token.start, Math.min(token.end, token.start + 40))
    .split(/[\r\n]/);
  const shown = firstLine.replace(/\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
  return token.type === 'string' && /^['"]/.test(shown) ? shown : `'${shown}'`;
}

export function errorAtToken(cursor: ParserPosition, advice: string): Problem {
  const message = `Syntax error at ${describe(cursor, cursor.token)}: ${advice}`;
  return { code: 'syntax', span: cursor.spanOf(cursor.token), message };
}

export const syntaxError = (cursor: ParserPosition, wanted: string): Problem =>
  errorAtToken(cursor, recogniseSlip(cursor) ?? `expected ${wanted}`);

function recogniseSlip(cursor: ParserPosition): string | undefined {
  const { token, source } = cursor;
  CONFLICT_MARKER.lastIndex = source.lineStart(source.lineAt(token.start));
  if (CONFLICT_MARKER.test(source.text)) return 'this line is a marker left by a merge conflict';
  if (token.type === 'unknown') return FOREIGN_SYMBOLS[token.text];
  if (token.type === '|' && source.text[token.end] === '|') return "Puppet writes 'or' for '||'";
  if (token.type === '|' && cursor.peek(-1).type === 'render-text') {
    return "a template's parameters must come before any text, even a blank line";
  }
  if (token.type === 'if' && cursor.peek(-1).type === 'else') return "Puppet writes 'elsif' for 'else if'";
  if (token.type === '/' && cursor.peek().type === '/') return "a comment begins with '#'";
  return undefined;
}

/** The current token should be `text`. */
export function wrongToken(cursor: ParserPosition, text: string, advice: string): Problem {
  const repair = { title: `Change to '${text}'`, span: cursor.spanOf(cursor.token), text };
  return { ...errorAtToken(cursor, advice), repair };
}

/** `text` is missing after the last token taken. */
export function missingToken(cursor: ParserPosition, text: string, advice: string): Problem {
  const span = { source: cursor.source, start: cursor.end, end: cursor.end };
  return { ...errorAtToken(cursor, advice), repair: { title: `Insert '${text}'`, span, text } };
}

export function unclosedError(cursor: ParserPosition, closer: TokenType, opener: Token): Problem {
  const culprit = (closer === '}' && cursor.at('end') && findOutdentedBrace(cursor)) || opener;
  return {
    ...syntaxError(cursor, `'${closer === 'interpolation-end' ? '}' : closer}'`),
    related: { span: cursor.spanOf(culprit), message: `This '${culprit.text}' seems never to be closed` },
  };
}

/** The first brace whose partner stands alone further left, and so was meant for an outer one. */
function findOutdentedBrace(cursor: ParserPosition): Token | undefined {
  const open: Token[] = [];
  for (const token of cursor.tokens) {
    if (token.type === '{') open.push(token);
    const opener = token.type === '}' ? open.pop() : undefined;
    if (opener && cursor.source.positionAt(token.start).column <= cursor.indentAt(opener.start))
      return opener;
  }
  return undefined;
}
