import type { PuppetVersion } from '../../src-shared/catalog';
import type { BinaryOperator } from './ast';
import type { Keyword, TokenType } from './lexer/token';

/** A higher number binds tighter. Every operator associates to the left. */
export type Precedence = Readonly<Record<BinaryOperator | '?', number>>;

type Severity = 'warning' | 'error';

/** What differs between the manifests of one Puppet and another. */
export interface Grammar {
  readonly version: PuppetVersion;
  readonly keywords: ReadonlySet<string>;
  /** Words that are kept for a later version. Each is a string, and never the name of a function or a type. */
  readonly futureKeywords: ReadonlySet<string>;
  /** Names of data types, which no class or define may take. */
  readonly reservedNames: ReadonlySet<string>;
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
  /** Whether `f(a => 1)` passes a hash. */
  readonly hashesWithoutBraces: boolean;
  readonly duplicateHashKeys: Severity;
  readonly duplicateDefaults: Severity;
  readonly virtualClasses: Severity;
  /** For code in a module's file that the file's name does not promise. */
  readonly misplacedInModule: Severity | 'allowed';
  /** Whether a match may stand alone as a statement, for the sake of `$1`. */
  readonly matchIsStatement: boolean;
  /** Whether an Integer must fit in 64 bits. */
  readonly boundedIntegers: boolean;
  /** Whether every EPP comment takes the blanks before it away, and not only `<%#-`. */
  readonly commentsTrimBlanks: boolean;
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

const PUPPET_4_PRECEDENCE: Precedence = { ...PRECEDENCE, '?': PREFIX_PRECEDENCE + 1 };

const PUPPET_3_PRECEDENCE: Precedence = { ...PUPPET_4_PRECEDENCE, in: PRECEDENCE['=~'] };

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

const MODERN_KEYWORDS: readonly Keyword[] = [...COMMON_KEYWORDS, 'attr', 'function', 'private', 'type'];

/** Of application orchestration, which Puppet 4 had as an option, and Puppet 7 dropped. */
export const ORCHESTRATION_KEYWORDS: readonly Keyword[] = ['application', 'consumes', 'produces', 'site'];

// prettier-ignore
const FIRST_DATA_TYPES = [
  'any', 'array', 'boolean', 'collection', 'enum', 'float', 'hash', 'integer', 'numeric', 'optional', 'pattern',
  'regexp', 'runtime', 'scalar', 'struct', 'tuple', 'type', 'unit', 'variant',
];

// prettier-ignore
const LATER_DATA_TYPES = [
  'init', 'object', 'semver', 'semverrange', 'sensitive', 'string', 'timespan', 'timestamp', 'typeset',
];

export const PUPPET_7_GRAMMAR: Grammar = {
  version: '7',
  keywords: new Set(MODERN_KEYWORDS),
  futureKeywords: new Set(),
  reservedNames: new Set([...FIRST_DATA_TYPES, ...LATER_DATA_TYPES]),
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
  hashesWithoutBraces: true,
  duplicateHashKeys: 'warning',
  duplicateDefaults: 'error',
  virtualClasses: 'error',
  misplacedInModule: 'error',
  matchIsStatement: true,
  boundedIntegers: true,
  commentsTrimBlanks: false,
  requiresUtf8: true,
};

export const PUPPET_8_GRAMMAR: Grammar = { ...PUPPET_7_GRAMMAR, version: '8', duplicateHashKeys: 'error' };

export const PUPPET_6_GRAMMAR: Grammar = {
  ...PUPPET_7_GRAMMAR,
  version: '6',
  keywords: new Set([...MODERN_KEYWORDS, ...ORCHESTRATION_KEYWORDS]),
  reservedNames: new Set(FIRST_DATA_TYPES),
  virtualClasses: 'warning',
};

export const PUPPET_5_GRAMMAR: Grammar = {
  ...PUPPET_6_GRAMMAR,
  version: '5',
  misplacedInModule: 'warning',
  commentsTrimBlanks: true,
};

export const PUPPET_4_GRAMMAR: Grammar = {
  ...PUPPET_5_GRAMMAR,
  version: '4',
  keywords: new Set(MODERN_KEYWORDS),
  futureKeywords: new Set(ORCHESTRATION_KEYWORDS),
  precedence: PUPPET_4_PRECEDENCE,
  queryPrecedence: PUPPET_4_PRECEDENCE,
  hashesWithoutBraces: false,
  duplicateDefaults: 'warning',
  misplacedInModule: 'allowed',
  matchIsStatement: false,
  boundedIntegers: false,
};

export const PUPPET_3_GRAMMAR: Grammar = {
  ...PUPPET_4_GRAMMAR,
  version: '3',
  futureKeywords: new Set(),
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
};
