import type { BinaryOperator } from './ast';
import type { Keyword, TokenType } from './lexer/token';

/** A higher number binds tighter. Every operator associates to the left. */
export type Precedence = Readonly<Record<BinaryOperator | '?', number>>;

/** What differs between the manifests of one Puppet and another. */
export interface Grammar {
  readonly version: 3 | 7 | 8;
  readonly keywords: ReadonlySet<string>;
  /** Sticky patterns. */
  readonly wordPattern: RegExp;
  readonly typeNamePattern: RegExp;
  /** Whether `089` and `10g` are words rather than malformed numbers. */
  readonly wordsMayStartWithDigit: boolean;
  /** The characters that a backslash escapes in each kind of quotes. `L` stands for `\r\n`. */
  readonly singleQuoteEscapes: string;
  readonly doubleQuoteEscapes: string;
  /** Whether a slash after this token opens a regular expression rather than dividing. */
  readonly regexMayFollow: (previous: TokenType | undefined) => boolean;
  readonly regexMaySpanLines: boolean;
  /** Whether a space before `[`, or a line break before `(`, starts a new expression. */
  readonly spacingMatters: boolean;
  /** Whether `${a + 1}` reads `$a`. Otherwise only `${a}`, `${a[...]}` and `${a.f}` do. */
  readonly interpolationStartsWithVariable: boolean;
  readonly precedence: Precedence;
  /** Between `<|` and `|>`. */
  readonly queryPrecedence: Precedence;
  /** The functions that may be called without parentheses. */
  readonly statementFunctions: ReadonlySet<string> | 'all';
  /** Whether `=>` in a list is only another way to write a comma. */
  readonly arrowIsComma: boolean;
  /** Whether `file['a']` is a resource reference. */
  readonly lowerCaseReferences: boolean;
  readonly booleanAttributeNames: boolean;
  /** `statements`: Puppet 3's fixed forms, which keep statements and values apart. */
  readonly forms: 'statements' | 'expressions';
  readonly duplicateHashKeys: 'warning' | 'error';
  /** Puppet 3 takes a file's bytes as they come. */
  readonly requiresUtf8: boolean;
}

/** Prefix operators bind tighter than any binary one, and `[`, `(`, `.` and `<|` tighter still. */
export const PREFIX_PRECEDENCE = 20;

const PRECEDENCE: Precedence = {
  or: 1,
  and: 2,
  '?': 3,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  '==': 5,
  '!=': 5,
  '<<': 6,
  '>>': 6,
  '+': 7,
  '-': 7,
  '*': 8,
  '/': 8,
  '%': 8,
  '=~': 9,
  '!~': 9,
  in: 10,
};

const PUPPET_3_PRECEDENCE: Precedence = { ...PRECEDENCE, in: PRECEDENCE['=~'], '?': PREFIX_PRECEDENCE + 1 };

const COMMON_KEYWORDS: readonly Keyword[] = [
  'and',
  'case',
  'class',
  'default',
  'define',
  'else',
  'elsif',
  'false',
  'if',
  'in',
  'inherits',
  'node',
  'or',
  'true',
  'undef',
  'unless',
];

const ENDS_A_VALUE = new Set<TokenType | undefined>([
  ')',
  ']',
  '|>',
  '|>>',
  'word',
  'type-name',
  'number',
  'string',
  'quote-end',
  'true',
  'false',
  'regex',
  'variable',
]);

const INTRODUCES_A_PUPPET_3_REGEX = new Set<TokenType | undefined>(['node', '{', '}', '=~', '!~', ',']);

export const PUPPET_7_GRAMMAR: Grammar = {
  version: 7,
  keywords: new Set<Keyword>([...COMMON_KEYWORDS, 'attr', 'function', 'private', 'type']),
  wordPattern: /(?:::)?[a-z_](?:[\w-]*\w)?(?:::[a-z_](?:[\w-]*\w)?)*/y,
  typeNamePattern: /(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*/y,
  wordsMayStartWithDigit: false,
  singleQuoteEscapes: `\\'`,
  doubleQuoteEscapes: `\\$'"rntsu\nL`,
  regexMayFollow: (previous) => !ENDS_A_VALUE.has(previous),
  regexMaySpanLines: true,
  spacingMatters: true,
  interpolationStartsWithVariable: false,
  precedence: PRECEDENCE,
  queryPrecedence: PRECEDENCE,
  statementFunctions: new Set([
    ...['include', 'require', 'contain', 'realize', 'tag', 'import'],
    ...['debug', 'info', 'notice', 'warning', 'err', 'fail'],
    ...['break', 'next', 'return'],
  ]),
  arrowIsComma: false,
  lowerCaseReferences: false,
  booleanAttributeNames: false,
  forms: 'expressions',
  duplicateHashKeys: 'warning',
  requiresUtf8: true,
};

export const PUPPET_8_GRAMMAR: Grammar = { ...PUPPET_7_GRAMMAR, version: 8, duplicateHashKeys: 'error' };

export const PUPPET_3_GRAMMAR: Grammar = {
  version: 3,
  requiresUtf8: false,
  keywords: new Set<Keyword>([...COMMON_KEYWORDS, 'import']),
  wordPattern: /(?:::)?[a-z0-9][-\w]*(?:::[a-z0-9][-\w]*)*/y,
  typeNamePattern: /(?:::)?[A-Z][-\w]*(?:::[A-Z][-\w]*)*/y,
  wordsMayStartWithDigit: true,
  singleQuoteEscapes: `'`,
  doubleQuoteEscapes: `\\$'"rnts\n`,
  regexMayFollow: (previous) => INTRODUCES_A_PUPPET_3_REGEX.has(previous),
  regexMaySpanLines: false,
  spacingMatters: false,
  interpolationStartsWithVariable: true,
  precedence: PUPPET_3_PRECEDENCE,
  queryPrecedence: { ...PUPPET_3_PRECEDENCE, and: PRECEDENCE.or },
  statementFunctions: 'all',
  arrowIsComma: true,
  lowerCaseReferences: true,
  booleanAttributeNames: true,
  forms: 'statements',
  duplicateHashKeys: 'warning',
};
