import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { PUPPET_3_GRAMMAR } from '../../src-main/language/grammar';
import { SYMBOLS } from '../../src-main/language/lexer/token';
import { MAX_PROBLEMS } from '../../src-main/language/limits';
import { walk } from '../../src-main/language/walk';
import { parse, parseTemplate } from './support';

// prettier-ignore
const PIECES = [
  ...SYMBOLS, ' ', ' ', '\n', '\r\n', '$a', '$', 'a', 'a::', 'A', '1', '08', '1.5', "'", '"', '"${', '\\', '\\u{d800}',
  '#', '/*', '@(E)', '@("E":pp/L)', '|- E\n', '<%', '<%=', '<%#', '<%%', '%>', '-%>', '😀', '\0', 'include', 'import',
  'if', 'elsif', 'else', 'unless', 'case', 'class', 'define', 'node', 'function', 'type', 'inherits', 'default', 'in',
];

const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' })
  .map((pieces) => pieces.join(''));
const anyText = fc.oneof({ arbitrary: soup, weight: 9 }, fc.string({ unit: 'binary' }));

const PARSERS = {
  manifest: parse,
  template: (text: string) => parseTemplate(`<% ${text}`),
  'Puppet 3 manifest': (text: string) => parse(text, PUPPET_3_GRAMMAR),
};

test.each(Object.entries(PARSERS))('any text as a %s gives a tree whose spans lie in the text', (_, read) => {
  const holds = (text: string) => {
    const { program, diagnostics } = read(text);
    const { length } = program.source.text;
    let isSound = diagnostics.every(
      ({ line = 0, column = 0, message }) => line >= 1 && column >= 1 && message !== '',
    );
    walk(program, ({ kind, start, end }) => {
      isSound &&=
        0 <= start && start <= end && end <= length && (kind !== 'invalid' || diagnostics.length > 0);
    });
    return isSound;
  };
  fc.assert(fc.property(anyText, holds), { seed: 7, numRuns: 4000 });
});

describe('absurd input gets an error with its place', () => {
  const many = (text: string) => text.repeat(100_000);

  test.each([
    ['brackets', many('[')],
    ['parentheses', many('(')],
    ['hashes', `$a = ${many('{a=>')}`],
    ['blocks', many('if 1 {')],
    ['stray else blocks', many('else {')],
    ['else if', `if 1 {} ${many('else if 1 {} ')}`],
    ['negations', `${many('!')}1`],
    ['virtual marks', many('@ ')],
    ['assignments', many('$a = ')],
    ['strings', many('"${')],
    ['additions', `f(${many('1 + ')}1)`],
    ['arrows', `${many('A[1] -> ')}A[1]`],
    ['elsif', `if 1 {} ${many('elsif 1 {} ')}\nf()`],
    ['parenthesised chains', `${'('.repeat(200)}1${`${'+1'.repeat(1000)})`.repeat(200)}`],
  ])('%s', (_, code) => {
    expect(parse(code).diagnostics).toMatchObject([{ code: 'limit', line: 1 }]);
  });

  test('a file full of errors reports only so many', () => {
    expect(parse(many('$a = 09\n')).diagnostics).toHaveLength(MAX_PROBLEMS);
  });

  test('long flat code is no problem', () => {
    expect(parse(`$a = [${many('1,')}]\n${many('f()\n')}`).diagnostics).toEqual([]);
  });
});
