import type { languages } from 'monaco-editor/editor';

type Rules = languages.IMonarchLanguageRule[];

const VARIABLE = /\$(?:::)?\w+(?:::\w+)*/;

const interpolation: Rules = [
  [/(\$\{)((?:::)?\w+(?:::\w+)*)(?=[}[.])/, ['metatag', { token: 'variable', next: '@embedded' }]],
  [/\$\{/, 'metatag', '@embedded'],
  [VARIABLE, 'variable'],
];

/** The tag travels in the state's name: `$S2` is the tag, and `$S3` the state that reads the body. */
const heredocEnd: Rules = [[/^.*$S2\s*$/, 'metatag', '@pop']];

const states: Record<string, Rules> = {
  code: [
    [/#.*$/, 'comment'],
    [/\/\*/, 'comment', '@comment'],
    // `@@` is how Monarch spells one `@`.
    [/@@\(\s*"([^":/).]+)"[^)]*\)/, { token: 'metatag', next: '@heredocLine.$1.interpolatedHeredoc' }],
    [/@@\(\s*([^":/).]*[^":/).\s])[^)]*\)/, { token: 'metatag', next: '@heredocLine.$1.plainHeredoc' }],
    [/'/, 'string', '@singleQuoted'],
    [/"/, 'string', '@doubleQuoted'],
    // A slash after a value divides.
    [
      /(\$[\w:]+|\d+|[)\]])(\s*\/)(?!\*)/,
      [{ cases: { '\\$.*': 'variable', '\\d+': 'number', '@default': '' } }, ''],
    ],
    [/\/(?:[^/\\]|\\.)+\//, 'regexp'],
    [VARIABLE, 'variable'],
    [/[a-z_]\w*(?=\s*[=+]>)/, { cases: { '@constants': 'constant', '@default': 'attribute' } }],
    [/(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*/, 'type'],
    [
      /(?:::)?[a-z]\w*(?:::\w+)*(?=\(|\s*\{\s*(?:['"[]|\$[\w:]+\s*:))/,
      { cases: { '@keywords': 'keyword', '@constants': 'constant', '@default': 'function' } },
    ],
    [
      /(?:::)?[a-z_](?:[\w-]*\w)?(?:::\w+)*/,
      { cases: { '@keywords': 'keyword', '@constants': 'constant', '@default': 'identifier' } },
    ],
    [/0[xX][\da-fA-F]+|\d+(?:\.\d+)?(?:[eE]-?\d+)?/, 'number'],
    [/->|~>|<-|<~|<<?\||\|>>?|@@+/, 'keyword'],
  ],
  comment: [
    [/\*\//, 'comment', '@pop'],
    [/[^*]+|\*/, 'comment'],
  ],
  singleQuoted: [
    [/\\['\\]/, 'string.escape'],
    [/'/, 'string', '@pop'],
    [/[^'\\]+|\\/, 'string'],
  ],
  doubleQuoted: [
    [/\\./, 'string.escape'],
    [/"/, 'string', '@pop'],
    ...interpolation,
    [/[^"\\$]+|./, 'string'],
  ],
  embedded: [[/\}/, 'metatag', '@pop'], [/\{/, '', '@braces'], { include: '@code' }],
  braces: [[/\}/, '', '@pop'], [/\{/, '', '@braces'], { include: '@code' }],
  heredocLine: [[/^./, { token: '@rematch', switchTo: '@$S3.$S2' }], { include: '@code' }],
  plainHeredoc: [...heredocEnd, [/.+/, 'string']],
  interpolatedHeredoc: [...heredocEnd, [/\\\$/, 'string.escape'], ...interpolation, [/[^\\$]+|./, 'string']],
};

// prettier-ignore
const words = {
  keywords: [
    'and', 'case', 'class', 'contain', 'define', 'else', 'elsif', 'function', 'if', 'import', 'in', 'include',
    'inherits', 'node', 'or', 'realize', 'require', 'type', 'unless',
  ],
  constants: ['true', 'false', 'undef', 'default'],
};

export const PUPPET_TOKENS: languages.IMonarchLanguage = {
  ...words,
  defaultToken: '',
  tokenizer: { root: [{ include: '@code' }], ...states },
};

const template: Record<string, Rules> = {
  root: [
    [/<%%/, 'string.escape'],
    [/<%#/, 'comment', '@templateComment'],
    [/<%[=-]?/, 'metatag', '@tag'],
    [/[^<]+/, ''],
  ],
  tag: [[/-?%>/, 'metatag', '@pop'], { include: '@code' }],
  templateComment: [
    [/%>/, 'comment', '@pop'],
    [/[^%]+|%/, 'comment'],
  ],
};

export const EPP_TOKENS: languages.IMonarchLanguage = {
  ...words,
  defaultToken: '',
  tokenizer: { ...template, ...states },
};

/** Monaco's own rules for Ruby throw at an `end` whose block began in an earlier tag. */
export const ERB_TOKENS: languages.IMonarchLanguage = {
  defaultToken: '',
  // prettier-ignore
  keywords: [
    'and', 'begin', 'break', 'case', 'def', 'defined?', 'do', 'else', 'elsif', 'end', 'for', 'if', 'in', 'next',
    'not', 'or', 'rescue', 'return', 'then', 'unless', 'until', 'when', 'while',
  ],
  tokenizer: {
    ...template,
    code: [
      [/#(?:(?!-?%>).)*/, 'comment'],
      [/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/, 'string'],
      [/@@\w+/, 'variable'],
      [/(?:::)?[A-Z]\w*/, 'type'],
      [/(?:nil|true|false)\b|:\w+|\d+(?:\.\d+)?/, 'constant'],
      [/\.\w+[?!]?/, 'identifier'],
      [/\w+[?!]?/, { cases: { '@keywords': 'keyword', '@default': 'identifier' } }],
    ],
  },
};
