/** What can be told about secrets from source alone, for code that no compile at hand has run. */
import { PUPPET_7_GRAMMAR, SourceFile, tokenize, type Token } from '../../language';
import { replaceStretches } from './texts';

/** What `show_diff => false` keeps out of Puppet's logs: of files, of the INI and YAML settings, and of augeas. */
export const CONTENTS = ['content', 'value', 'changes'];

export const hidesDiff = (showDiff: unknown): boolean =>
  showDiff === false || showDiff === 'false' || showDiff === 'no' || showDiff === 'md5';

/** OpenStack's settings have `secret => true` for the same purpose. */
export const hidesValue = (attribute: string, value: unknown): boolean =>
  attribute === 'show_diff'
    ? hidesDiff(value)
    : attribute === 'secret' && (value === true || value === 'true');

export const hidesContents = (valueOf: (attribute: string) => unknown): boolean =>
  ['show_diff', 'secret'].some((attribute) => hidesValue(attribute, valueOf(attribute)));

/** Tokens rather than a tree, since the lines of a syntax error are quoted too. */
function tokensOf(file: string, text: string): readonly Token[] | undefined {
  const kind = file.endsWith('.pp') ? 'manifest' : file.endsWith('.epp') ? 'template' : undefined;
  return kind && tokenize(new SourceFile(file, text), PUPPET_7_GRAMMAR, kind).tokens;
}

function isLiteral({ type }: Token, index: number, tokens: readonly Token[]): boolean {
  if (type !== 'word') return ['string', 'number', 'render-text', 'unknown'].includes(type);
  const [before, after] = [tokens[index - 1]?.type ?? '', tokens[index + 1]?.type];
  return ['=', '=>', '('].includes(before) && after !== '(';
}

/** The literals in `Sensitive(...)`, but not the arguments of a call inside it, such as the key of a `lookup`. */
function wrappedLiterals(tokens: readonly Token[]): Token[] {
  const wrapping: boolean[] = [];
  return tokens.filter((token, index) => {
    if (token.type === ')') wrapping.pop();
    if (token.type !== '(') return wrapping.at(-1) && isLiteral(token, index, tokens);
    const before = tokens.slice(Math.max(0, index - 3), index).map(({ text }) => text);
    const isCall = tokens[index - 1]?.type === 'word';
    wrapping.push(
      before.at(-1) === 'Sensitive' || before.join('') === 'Sensitive.new' || (!isCall && !!wrapping.at(-1)),
    );
    return false;
  });
}

export const wrappedTextsIn = (file: string, text: string): string[] =>
  wrappedLiterals(tokensOf(file, text) ?? []).map((token) => token.text);

/** Stars out the wrapped literals, or with `all` every one. Lines and columns stay as they are. */
export function starredSource(file: string, text: string, all = false): string {
  const stars = (hidden: string): string =>
    hidden.replace(/[^\r\n]/g, (character, at: number) =>
      /['"]/.test(character) && (at === 0 || at === hidden.length - 1) ? character : '*',
    );
  const tokens = tokensOf(file, text);
  if (!tokens) return all ? text.replace(/\S/g, '*') : text;
  return replaceStretches(text, all ? tokens.filter(isLiteral) : wrappedLiterals(tokens), stars);
}

/** Whether Puppet code may have a secret written in it: it wraps a literal or a variable, or hides a diff. */
export function mayHoldSecret(file: string, text: string): boolean {
  const tokens = tokensOf(file, text) ?? [];
  const literals = new Set(
    tokens
      .filter(
        (token, index) =>
          token.type === 'variable' &&
          tokens[index + 1]?.type === '=' &&
          tokens[index + 2]?.type === 'string',
      )
      .map(({ text }) => text),
  );
  const follows = (index: number, first: string): boolean => tokens[index - 2]?.text === first;
  return (
    wrappedLiterals(tokens).length > 0 ||
    tokens.some(
      ({ type, text }, index) =>
        hidesValue(tokens[index - 2]?.text ?? '', text) ||
        (follows(index, 'Sensitive') && type === 'variable' && literals.has(text)),
    )
  );
}
