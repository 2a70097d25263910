import { languages } from 'monaco-editor/editor';
import { baseName } from '../../ui/format';
import { EPP_TOKENS, ERB_TOKENS, PUPPET_TOKENS } from './puppet-tokens';

const BY_ENDING = new Map(
  Object.entries({
    puppet: ['pp'],
    epp: ['epp'],
    erb: ['erb'],
    ruby: ['rb', 'Puppetfile', 'Gemfile', 'Rakefile', 'Modulefile', 'Vagrantfile'],
    // JSON is YAML too, and Monaco's own mode for it would bring a worker along.
    yaml: ['yaml', 'yml', 'eyaml', 'json'],
    markdown: ['md', 'markdown'],
    shell: ['sh', 'bash'],
    ini: ['ini', 'conf', 'cfg', 'cnf', 'service', 'properties'],
  }).flatMap(([language, endings]) => endings.map((ending) => [ending, language])),
);

export const languageOf = (path: string): string =>
  BY_ENDING.get(baseName(path).split('.').at(-1) ?? '') ?? 'plaintext';

const BRACKETS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

const PUPPET_EDITING: languages.LanguageConfiguration = {
  comments: { lineComment: '#', blockComment: ['/*', '*/'] },
  brackets: BRACKETS,
  colorizedBracketPairs: [],
  autoClosingPairs: [
    ...BRACKETS.map(([open, close]) => ({ open, close })),
    ...["'", '"'].map((quote) => ({ open: quote, close: quote, notIn: ['string', 'comment'] })),
  ],
  wordPattern: /\$?(?:::)?\w+(?:::\w+)*/,
};

const TEMPLATE_EDITING: languages.LanguageConfiguration = {
  comments: { blockComment: ['<%#', '%>'] },
  wordPattern: PUPPET_EDITING.wordPattern,
};

export function registerLanguages(): void {
  const own = [
    ['puppet', PUPPET_TOKENS, PUPPET_EDITING],
    ['epp', EPP_TOKENS, TEMPLATE_EDITING],
    ['erb', ERB_TOKENS, TEMPLATE_EDITING],
  ] as const;
  for (const [id, tokens, editing] of own) {
    languages.register({ id });
    languages.setMonarchTokensProvider(id, tokens);
    languages.setLanguageConfiguration(id, editing);
  }
}
