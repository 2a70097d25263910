import { describe, expect, test } from 'vitest';
import { compileFiles, errorsOf, evaluate, resourcesOf } from '../support/compile';

const OLD = { puppet: '3' } as const;
const messageOf = (codebase, options?) => resourcesOf(codebase, { ...OLD, ...options })['Notify[n]'].message;

test.each([
  ['0644', '0644'],
  ["!''", true],
  ["'1.0' == 1", true],
  ["'10' > '9'", true],
  ["$unset == ''", true],
  ["'a' in ['A']", false],
  ["'2' + 010", 10n],
  ['RedHat', 'RedHat'],
  ['$unset > 6', true],
  ['5.5 % 2', 1.5],
  ['$clientnoop', 'false'],
])('%s is %s', (expression, value) => expect(evaluate(expression, OLD)).toEqual(value));

test('imported code runs first, wherever the import stands', () => {
  const codebase = {
    'manifests/site.pp': `notify { 'n': message => $a } if false { import 'lib/*' }`,
    'manifests/lib/a.pp': `$a = 'imported'`,
    'manifests/ignored.pp': `fail('never read')`,
  };
  expect(messageOf(codebase)).toBe('imported');
});

test('a node runs its parent first, and may be named by its first label', () => {
  expect(messageOf(`node base { $a = 1 } node web1 inherits base { notify { 'n': message => $a } }`)).toBe(
    '1',
  );
});

test('a class name is relative to the namespace', () => {
  const code = `class ntp { } class site::ntp { } class site::web { include ntp } include site::web`;
  expect(Object.keys(resourcesOf(code, OLD))).toEqual(['Class[Site::Web]', 'Class[Site::Ntp]']);
});

test('search adds a namespace', () => {
  expect(resourcesOf(`class x::y { } class a { search 'x' include y } include a`, OLD)).toHaveProperty([
    'Class[X::Y]',
  ]);
});

test('an unset title is written as undef, and stays unset in the define', () => {
  expect(resourcesOf(`define d { notify { "[\${name}]": } } d { $unset: }`, OLD)).toEqual({
    'D[undef]': { name: 'undef' },
    'Notify[[]]': {},
  });
});

test('+= shadows the outer variable, and an element can be added in place', () => {
  const code = `
    $list = ['a'] $hash = { 'a' => 1 }
    class c { $list += ['b'] $hash['b'] = 2 } include c
    notify { 'n': message => [$list, $c::list, $hash] }`;
  expect(messageOf(code)).toEqual([['a'], ['a', 'b'], { a: '1', b: '2' }]);
});

test('a default reaches earlier resources, and an array of one is unwrapped', () => {
  expect(resourcesOf(`file { '/a': ignore => ['x'] } File { mode => 600 }`, OLD)).toEqual({
    'File[/a]': { ignore: 'x', mode: '600' },
  });
});

test('a function that gives a value cannot be a statement', () => {
  expect(errorsOf(`split('a', ',')`, OLD)).toEqual(['1: invalid-call']);
});

describe('dynamic scope', () => {
  const code = `class inner { notify { 'n': message => "[\${v}]" } }\nclass outer { $v = 'outer' include inner } include outer`;

  test('is off, but suggested where it would find a variable', () => {
    expect(messageOf(code)).toBe('[]');
    expect(compileFiles(code, OLD).problems).toMatchObject([{ code: 'needs-dynamic-scope' }]);
  });

  test('when on, warns with where the value came from', () => {
    expect(messageOf(code, { dynamicScope: true })).toBe('[outer]');
    expect(compileFiles(code, { ...OLD, dynamicScope: true }).problems).toMatchObject([
      { code: 'dynamic-scope', message: expect.stringContaining('Class[Outer]'), related: [{ line: 2 }] },
    ]);
  });
});

test('manifests that import each other are refused, except as Puppet 2', () => {
  const files = {
    'manifests/site.pp': "import 'a.pp'\nimport 'b.pp'",
    'manifests/a.pp': "import 'b.pp'",
    'manifests/b.pp': "\n\nimport 'a.pp'",
  };
  expect(errorsOf(files, OLD)).toEqual(['3: import']);
  expect(errorsOf(files, { ...OLD, dynamicScope: true })).toEqual([]);
  expect(errorsOf({ ...files, 'manifests/b.pp': '' }, OLD)).toEqual([]);
});

test("a template's changes to an array last, and a resource that holds the array sees them", () => {
  const code = `$a = [c, b, a]
    notify { early: message => $a }
    $t = inline_template('<% a.sort! %><% @a << "d" %>')
    define d() { notify { $name: message => inline_template('<%= scope.lookupvar("::a").shift %>') } }
    d { [x, y]: }`;
  expect(resourcesOf(code, OLD)).toMatchObject({
    'Notify[early]': { message: ['c', 'd'] },
    'Notify[x]': { message: 'a' },
    'Notify[y]': { message: 'b' },
  });
});
