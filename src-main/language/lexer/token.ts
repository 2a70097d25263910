export type Keyword =
  | 'and'
  | 'application'
  | 'attr'
  | 'case'
  | 'class'
  | 'consumes'
  | 'default'
  | 'define'
  | 'else'
  | 'elsif'
  | 'false'
  | 'function'
  | 'if'
  | 'import'
  | 'in'
  | 'inherits'
  | 'node'
  | 'or'
  | 'private'
  | 'produces'
  | 'site'
  | 'true'
  | 'type'
  | 'undef'
  | 'unless';

/** Longest first, which is the order in which they are tried. */
// prettier-ignore
export const SYMBOLS = [
  '<<|', '|>>',
  '<|', '|>', '<<', '>>', '<=', '>=', '==', '!=', '=~', '!~', '=>', '+>', '+=', '-=', '->', '~>', '<-', '<~', '@@',
  '{', '}', '[', ']', '(', ')', ',', ';', ':', '.', '?', '|', '@', '=', '<', '>', '+', '-', '*', '/', '%', '!',
] as const;

export type TokenType =
  | Keyword
  | (typeof SYMBOLS)[number]
  | 'word'
  | 'type-name'
  | 'variable'
  | 'number'
  | 'regex'
  /** Quoted text with no interpolation, or one stretch of text between `quote-start` and `quote-end`. */
  | 'string'
  | 'quote-start'
  | 'quote-end'
  | '${'
  /** The brace that closes a `${`. */
  | 'interpolation-end'
  /** The marker. The body follows at once, as a string. */
  | 'heredoc'
  | 'render-text'
  | '<%='
  /** The `%>` that closes a `<%=`. Other tags leave no token. */
  | '%>'
  | 'unknown'
  | 'end';

export interface Token {
  readonly type: TokenType;
  readonly start: number;
  readonly end: number;
  /** A string's value, a variable's name, a regex's pattern, a heredoc's syntax; otherwise as written. */
  readonly text: string;
  /** For `[` and `(`: set apart from what precedes it, so that it neither indexes nor calls. */
  readonly detached: boolean;
}

/** A word that can name a function, an attribute or a class: no hyphen, and no leading underscore. */
export const isPlainName = (text: string): boolean => /^(?:::)?[a-z]\w*(?:::[a-z]\w*)*$/.test(text);
