import { describe, expect, test } from 'vitest';
import { exportsOf } from '../../src-main/compiler';
import { catalogOf, compileFiles, errorsOf, resourcesOf } from '../support/compile';

describe('declarations', () => {
  test('a body takes the default body, which beats the defaults of the scope', () => {
    expect(
      resourcesOf(`
        File { mode => '0777', group => 'adm' }
        file { default: * => { mode => '0600', owner => 'app' }; '/a': owner => undef }`),
    ).toEqual({ 'File[/a]': { mode: '0600', group: 'adm' } });
  });

  test('defaults follow the chain of includes, and miss earlier resources', () => {
    const resources = resourcesOf(
      `class c { file { '/in': } } file { '/early': } File { owner => 'top' } include c`,
    );
    expect([resources['File[/early]'], resources['File[/in]']]).toEqual([{}, { owner: 'top' }]);
  });

  test('name becomes the namevar, and a title implies one', () => {
    expect(resourcesOf(`file { 'x': name => '/x', path => '/loses' } file { '/dir/': }`)).toEqual({
      'File[x]': { path: '/x' },
      'File[/dir/]': { path: '/dir' },
    });
  });

  test('a title that is a number keeps its name', () => {
    expect(resourcesOf(`define d { } create_resources('d', { 80 => {} })`)).toEqual({
      'D[80]': { name: '80' },
    });
  });

  test('a value that no catalog can hold is an error at its line', () => {
    expect(errorsOf(`notify { 'n':\n message => [[1].reverse_each] }`)).toEqual([
      expect.stringMatching(/^2: /),
    ]);
  });

  test('two titles for one path are a duplicate, but not for one command', () => {
    expect(errorsOf(`file { 'a': path => '/x' }\nfile { '/x': }`)).toEqual(['2: duplicate-declaration']);
    expect(errorsOf(`exec { 'a': command => '/x' }\nexec { '/x': }`)).toEqual([]);
  });

  test('a Sensitive value is unwrapped and listed', () => {
    expect(catalogOf(`file { '/a': content => Sensitive('x') }`).resources.at(-1)).toMatchObject({
      parameters: { content: 'x' },
      sensitive_parameters: ['content'],
    });
  });
});

describe('overrides', () => {
  test('a subclass replaces, appends and unsets', () => {
    expect(
      resourcesOf(`
        class base { file { '/a': mode => '0644', owner => 'root', ignore => 'x' } }
        class sub inherits base { File['/a'] { mode => '0600', owner => undef, ignore +> ['y'] } }
        include sub`)['File[/a]'],
    ).toEqual({ mode: '0600', ignore: ['x', 'y'] });
  });

  test.each([
    ['a set value', `file { '/a': mode => '1' }\nFile['/a'] { mode => '2' }`],
    ["another class's resource", `class a { file { '/a': } } include a\nFile['/a'] { mode => '2' }`],
    ['a resource that never appears', `\nFile['/a'] { mode => '2' }`],
  ])('%s cannot be overridden', (_, code) => expect(errorsOf(code)).toEqual(['2: invalid-override']));

  test("a collector's attributes let its class's subclasses override anything, as in Puppet", () => {
    const code = `
      class a { Notify <| title == 'x' |> { message => 1 } }
      class b inherits a { Notify['n'] { message => 2 } }
      include b notify { ['n', 'x']: }`;
    expect(resourcesOf(code)['Notify[n]']).toEqual({ message: 2 });
  });

  test('each of two declarations takes the overrides of its own subclass', () => {
    const { resources } = compileFiles(`
      class a { file { '/f': } } class a2 inherits a { File['/f'] { mode => '1' } }
      class b { file { '/f': } } class b2 inherits b { File['/f'] { mode => '2' } }
      include a2, b2`);
    const files = resources.filter(({ type }) => type === 'File');
    expect(files.map(({ parameters }) => parameters.get('mode')!.value)).toEqual(['1', '2']);
    expect(files[1].duplicateOf).toBe(files[0]);
  });
});

describe('collectors', () => {
  test('they realise and override, also what defines declare later', () => {
    expect(
      resourcesOf(`
        define d { @user { 'late': groups => ['dev'] } }
        User <| groups == 'DEV' |> { shell => '/bin/sh' }
        @user { 'other': } d { 'x': }`),
    ).toEqual({ 'D[x]': {}, 'User[late]': { groups: ['dev'], shell: '/bin/sh' } });
  });

  test('realize needs a declaration', () => {
    expect(errorsOf(`realize User['ann']`)).toEqual(['1: unrealized-resource']);
  });

  test("another node's exports are collected when they are known, and marked unknown when not", () => {
    const exports = exportsOf(
      compileFiles(`@@notify { 'a': tag => 'pool', message => 1 } @@notify { 'b': }`, { node: 'other' }),
    );
    const code = `Notify <<| tag == 'pool' |>>`;
    expect(resourcesOf(code, { exports })).toEqual({ 'Notify[a]': { tag: 'pool', message: 1 } });
    expect(compileFiles(code, { exports }).unknowns).toEqual([]);
    expect(compileFiles(code).unknowns).toMatchObject([{ kind: 'puppetdb' }]);
  });
});

describe('arrows', () => {
  test('they add to before and notify, and pass through what is empty', () => {
    expect(
      resourcesOf(
        `notify { 'a': before => Notify['c'] } -> Service <| |> -> notify { 'b': } ~> [] ~> notify { 'c': }`,
      ),
    ).toEqual({
      'Notify[a]': { before: ['Notify[c]', 'Notify[b]'] },
      'Notify[b]': { notify: ['Notify[c]'] },
      'Notify[c]': {},
    });
  });

  test('resources that share an array share what an arrow adds to it, as in Puppet', () => {
    const resources = resourcesOf(`
      $list = [Notify['x']]
      notify { ['x', 'y']: } notify { ['a', 'b']: before => $list } notify { 'c': before => $list }
      Notify['a'] -> Notify['y']`);
    expect(resources['Notify[b]']).toEqual({ before: ['Notify[x]', 'Notify[y]'] });
    expect(resources['Notify[c]']).toEqual({ before: ['Notify[x]'] });
  });

  test('both ends must exist', () => {
    expect(errorsOf(`notify { 'a': }\n-> Notify['b']`)).toEqual(['2: missing-dependency']);
  });
});
