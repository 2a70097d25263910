// The answers are those of Puppet 3.8.7 and 7.23.
import { describe, expect, test } from 'vitest';
import { readFactSets } from '../../src-main/project/facts/shapes';
import { codesOf } from '../analysis/support';
import { catalogOf, compileFiles, errorsOf, evaluate, resourcesOf } from '../support/compile';

describe('in Puppet 3', () => {
  const OLD = { puppet: '3' } as const;

  test('a tag is ASCII', () => {
    expect(catalogOf("notify { 'café': }", OLD).resources.at(-1)?.tags).toEqual(['notify', 'class']);
    expect(errorsOf("notify { 'a': tag => 'café' }", OLD)).toEqual(['1: invalid-tag']);
  });

  test('$name cannot take its default', () => {
    const define = "define d($name = 'x') { notify { $name: } }\n";
    expect(errorsOf(`${define}d { 'a': }`, OLD)).toEqual(['1: invalid-assignment']);
    expect(resourcesOf(`${define}d { 'a': name => 'b' }`, OLD)).toHaveProperty(['Notify[b]']);
  });

  test('a virtual class runs, and is in the catalog only if it is realized', () => {
    const code = "class c { notify { 'in': } } @class { 'c': }";
    expect(Object.keys(resourcesOf(code, OLD))).toEqual(['Notify[in]']);
    expect(Object.keys(resourcesOf(`${code} realize(Class['c'])`, OLD))).toEqual(['Class[C]', 'Notify[in]']);
  });

  test('a reference inside a hash is written as a resource', () => {
    expect(resourcesOf("define d($h) { } d { 'a': h => { 'r' => Service['Web'] } }", OLD)['D[a]']).toEqual({
      h: { r: { type: 'Service', title: 'Web', tags: ['service', 'web'], exported: false } },
    });
  });
});

test('an interpolation cannot start with a Boolean that reads as a name', () => {
  expect(errorsOf('$a = "${true}"')).toEqual(['1: syntax']);
  expect(evaluate('"${true and false}"')).toBe('false');
});

test.each([
  ['[owner, noop, path]', []],
  ['all', []],
  ['[owner, colour]', ['invalid-resource']],
  ['[all, owner]', ['invalid-resource']],
])('the agent checks audit => %s', (audit, codes) => {
  expect(codesOf(`file { '/a': audit => ${audit} }`)).toEqual(codes);
});

test('a Windows agent refuses a path with no drive', () => {
  expect(codesOf("file { '/a': }", { facts: { os: { family: 'windows' } } })).toEqual(['invalid-resource']);
});

test.each([
  ['a: &x.y 1', ['1: data-syntax']],
  ['a: [b:]', ['1: data-syntax']],
  ['a: {b:,c: 1}', ['1: data-syntax']],
  ['a: {: b}', ['1: data-syntax']],
  ['a: {b: , "c":1, d}', []],
])('YAML %s gives %j', (data, errors) => {
  const site = { 'manifests/site.pp': "$a = lookup('a')", 'hiera.yaml': 'version: 5' };
  expect(errorsOf({ ...site, 'data/common.yaml': data })).toEqual(errors);
});

test.each([
  '{"slots": {"b": 0, "2": 0, "1": 0}, "7": "x"}',
  'name: a\nvalues:\n  slots: {b: 0, "2": 0, "1": 0}\n  "7": x',
])('keys that look like numbers keep their order in the facts %s', (saved) => {
  const facts = readFactSets('facts', saved)[0]?.facts;
  expect(evaluate("$facts['slots'].keys + $facts['7']", { facts })).toEqual(['b', '2', '1', 'x']);
});

test('a server setting that Catwalk lacks is a placeholder, which a stub replaces', () => {
  expect(compileFiles('$a = $settings::keylength').unknowns).toMatchObject([{ key: '$settings::keylength' }]);
  expect(evaluate('$::settings::keylength', { stubs: { '$settings::keylength': 4096 } })).toBe(4096n);
});

test("return() escapes the check of a function's return type, and next() does not", () => {
  expect(errorsOf(`function f() >> String { return(1) } notice(f())`)).toEqual([]);
  expect(errorsOf(`function f() >> String { next(1) } notice(f())`)).toEqual(['1: type-mismatch']);
});
