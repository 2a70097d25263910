import { describe, expect, test } from 'vitest';
import { savedText } from '../../src-main/source/saved-text';
import { bytesOfString, stringOfBytes } from '../../src-main/source/text';
import { compileFiles, errorsIn, resourcesOf, type Codebase } from '../support/compile';

const latin1 = (text: string) => Buffer.from(text, 'latin1');
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const showing = (expression: string, files: Record<string, string | Uint8Array>): Codebase => ({
  'manifests/site.pp': `notify { 'x': message => ${expression} }`,
  ...files,
});
const messageOf = (codebase: Codebase) => resourcesOf(codebase)['Notify[x]']?.message;
const errorOf = (codebase: Codebase) => {
  const [error] = errorsIn(compileFiles(codebase));
  return `${error?.place.file}:${error?.place.line} ${error?.message}`;
};

test('any three bytes become a string that gives them back', () => {
  const edges = [0, 0x41, 0x80, 0xa0, 0xbb, 0xbf, 0xc0, 0xc3, 0xe0, 0xed, 0xef, 0xf4, 0xff];
  const all = edges.flatMap((a) => edges.flatMap((b) => edges.map((c) => Buffer.from([a, b, c]))));
  expect(all.filter((bytes) => !bytesOfString(stringOfBytes(bytes)).equals(bytes))).toEqual([]);
});

test.each([
  ['one letter among much ASCII', `${'plain words '.repeat(30_000)}é`],
  ['a declaration of another encoding', '# coding: latin-1\nmotd: café\n'],
  ['terminal escapes', 'motd: \x1b[1mé\x1b[0m\x07'],
])('saved UTF-8 is never taken for something else: %s', (_, text) => {
  expect(savedText(Buffer.from(text))).toBe(text);
});

// The answers below are those of Puppet 7.23.
describe('bytes that Puppet refuses', () => {
  const HIERA = { 'hiera.yaml': 'version: 5' };
  const RUBY = 'modules/m/lib/puppet/functions/f.rb';

  test.each([
    ['manifests/site.pp', '1', {}],
    ['modules/m/templates/a.epp', "epp('m/a.epp')", {}],
    ['data/common.yaml', "lookup('a')", HIERA],
    [RUBY, 'f()', {}],
  ])('are named with their place in %s', (path, expression, files) => {
    const errorWith = (bytes: Uint8Array) => errorOf(showing(expression, { ...files, [path]: bytes }));
    expect(errorWith(latin1('#\n# café\n'))).toMatch(new RegExp(`^${path}:2 .*0xE9 is not UTF-8`));
    expect(errorWith(utf16('#\n'))).toMatch(new RegExp(`^${path}:1 .*is UTF-16`));
  });

  test.each([
    ["file('m/a')", 'modules/m/files/a'],
    ["template('m/a')", 'modules/m/templates/a'],
  ])('include UTF-16 in %s', (expression, path) => {
    expect(errorOf(showing(expression, { [path]: utf16('a') }))).toContain(
      `${path}, line 1: this file is UTF-16`,
    );
  });

  test('do not include Latin-1 for Puppet 3', () => {
    const site = { 'manifests/site.pp': latin1("# café\nnotify { 'x': }") };
    expect(resourcesOf(site, { puppet: '3' })).toHaveProperty(['Notify[x]']);
  });
});

describe('bytes that Puppet passes on', () => {
  test.each([
    ["file('m/a')", 'modules/m/files/a'],
    ["template('m/a')", 'modules/m/templates/a'],
  ])('are kept by %s, which drops only a byte order mark', (expression, path) => {
    const bytesFrom = (bytes: Uint8Array) =>
      bytesOfString(String(messageOf(showing(expression, { [path]: bytes }))));
    expect(bytesFrom(latin1('café\r\n'))).toEqual(latin1('café\r\n'));
    expect(bytesFrom(Buffer.from('\ufeffcafé\r\n'))).toEqual(Buffer.from('café\r\n'));
  });

  test('are counted and digested as they are', () => {
    const files = { 'modules/m/files/a': latin1('é\nb\n'), 'modules/m/files/b': latin1('\xc3\xa9\xe9') };
    expect(messageOf(showing("[md5(file('m/a')), length(file('m/b'))]", files))).toEqual([
      'a2092737033b68af056a4bc6a33e7b2b',
      2,
    ]);
  });

  test.each([
    "file('m/a') =~ /a/",
    "split(file('m/a'), 'b')",
    "'a' in file('m/a')",
    "upcase(file('m/a'))",
    "camelcase(file('m/a'))",
    "versioncmp(file('m/a'), '1')",
    "shellquote(file('m/a'))",
  ])('stop %s', (expression) => {
    expect(errorOf(showing(expression, { 'modules/m/files/a': latin1('éab') }))).toContain('not UTF-8');
  });
});
