/** What an earlier compile evaluated is reused only while all that it read is the same. */
import { describe, expect, test, vi } from 'vitest';
import { analyse } from '../../../src-main/analysis';
import { readableCatalogOf } from '../../../src-main/analysis/report';
import { toCatalog } from '../../../src-main/compiler';
import { Counterparts } from '../../../src-main/compiler/evaluation/reuse/kept-values';
import { compileFiles, errorsIn } from '../../support/compile';
import { legacy, modern } from '../../ruby/direct/support';
import { codebase, compared, eachWith, outcomesOf, saying, sites, type Version, watched } from './support';

const facts = (...values: unknown[]) =>
  values.map((f) => ({ facts: f === undefined ? {} : { f } }) as Version);
const READING = legacy(
  'message_of',
  `found = findresource('Notify', args[0])
  found ? found['message'] : 'none'`,
);

describe('a class follows a change to', () => {
  test.each<[string, string, Version[], unknown[]]>([
    ['a fact', saying('$f'), facts('a', 'b', undefined), ['a', 'b', undefined]],
    ['a fact inside others', saying(`$facts['f']['a']`), facts({ a: 1 }, { a: 2 }, [1]), [1, 2, 'bad-index']],
    [
      'the key of such a fact',
      saying(`$facts[$f]`),
      [{ facts: { f: 'a', a: 1, b: 2 } }, { facts: { f: 'b', a: 1, b: 2 } }],
      [1, 2],
    ],
    ['the order of a hash', saying('$f.keys.join'), facts({ a: 1, b: 2 }, { b: 2, a: 1 }), ['ab', 'ba']],
    [
      'the type of a number',
      saying('"${p}"'),
      sites('class { m: p => 1 }', 'class { m: p => 1.0 }'),
      ['1', '1.0'],
    ],
    ['the case of a string', saying('$p'), sites('class { m: p => a }', 'class { m: p => "A" }'), ['a', 'A']],
    [
      'where a variable is set',
      saying('$v'),
      sites('$v = 1 include m', '$v = 1 node default { $v = 2 include m }'),
      [1, 2],
    ],
    [
      'a lambda around it',
      saying('$v'),
      sites('$v = 1 include m', '$v = 1 [2].each |$v| { include m }'),
      [1, 2],
    ],
    [
      "a node's captures",
      saying('"${1}"'),
      sites('node default { $v = 1 include m }', 'node /^(w)/ { include m }', 'node /^(..)/ { include m }'),
      ['', 'w', 'we'],
    ],
    [
      'another class',
      saying(`"\${defined('$::v')} \${getvar('o::v')}"`),
      sites('include m', 'class o { $v = 1 } include o, m'),
      ['false ', 'false 1'],
    ],
    [
      'a subclass that leads back to its own variables',
      `include m::c $x = 1 ${saying(`getvar('m::c::x')`)}`,
      eachWith(
        'manifests/c.pp',
        'class m::c { }',
        'class m::c inherits m { }',
        'class m::c inherits m { $x = 2 }',
      ),
      [undefined, 1, 2],
    ],
    [
      'whether a function runs beside a node',
      saying('m::f()'),
      ['class o { include m } include o', 'node default { include m }'].map((site) => ({
        site,
        files: { 'functions/f.pp': 'function m::f() { if true { 1 } }' },
      })),
      [1, 1],
    ],
    [
      'a manifest that defines a function again',
      `$a = m::d::f() m::d { a: } ${saying('m::d::f()')}`,
      ['', 'function m::d::f() { 2 }'].map((more) => ({
        files: {
          'functions/d/f.pp': 'function m::d::f() { 1 }',
          'manifests/d.pp': `define m::d { } ${more}`,
        },
      })),
      [1, 'duplicate-definition'],
    ],
    [
      'a default that fails before a warning',
      `if true { file { '/a': } warning('w') ${saying('$f')} }`,
      [{ facts: { f: 1 } }, { facts: { f: 2 }, site: `File { tag => 'a b' } include m` }],
      [1, 'invalid-tag'],
    ],
    [
      'what is declared',
      saying(`defined(File['/a'])`),
      sites('include m', `file { '/a': } include m`, `file { b: path => '/a' } include m`),
      [false, true, true],
    ],
    [
      'what its own resource is called',
      `file { b: } ${saying(`defined(File['/a'])`)}`,
      sites('include m', `File { path => '/a' } include m`),
      [false, true],
    ],
    ['what is defined', saying(`defined('o')`), sites('include m', 'class o { } include m'), [false, true]],
    [
      'resource defaults',
      'notify { n: }',
      sites('include m', 'Notify { message => 1 } include m'),
      [undefined, 1],
    ],
    [
      'a template',
      saying(`template('m/t')`),
      eachWith('templates/t', '<%= @p %>1', '<%= @p %>2'),
      ['p1', 'p2'],
    ],
    [
      "a template's variable",
      saying(`inline_template('<%= @f_g %>')`),
      [{ facts: {} }, { facts: { 'f-g': 1 } }, { facts: { f_g: 2 } }],
      ['', '1', '2'],
    ],
    [
      "an EPP template's variable",
      saying(`epp('m/t')`),
      ['$v = 1 include m', '$v = 1 node default { $v = 2 include m }'].map((site) => ({
        site,
        files: { 'templates/t.epp': '<%= $v %>' },
      })),
      ['1', '2'],
    ],
    [
      'which file is there',
      saying(`file('m/a', 'm/b')`),
      [{ files: { 'files/b': 'b' } }, { files: { 'files/a': 'a', 'files/b': 'b' } }],
      ['b', 'a'],
    ],
    [
      'a function',
      saying('m::f()'),
      eachWith('functions/f.pp', 'function m::f() { 1 }', 'function m::f() { 2 }'),
      [1, 2],
    ],
    [
      'a type',
      saying('1 =~ Array[M::T] or 1 =~ M::T'),
      eachWith('types/t.pp', 'type M::T = Integer', 'type M::T = String'),
      [true, false],
    ],
    [
      "a lambda's type",
      `[1].each |M::T $x| { ${saying('$x')} }`,
      eachWith('types/t.pp', 'type M::T = Integer', 'type M::T = String'),
      [1, 'type-mismatch'],
    ],
    ['a Ruby function', saying('f()'), [1, 2].map((n) => ({ files: modern('f', `def f() = ${n}`) })), [1, 2]],
    [
      'a function that Ruby calls',
      saying('f()'),
      [1, 2].map((n) => ({ files: { ...legacy('f', 'function_g([])'), ...legacy('g', `${n}`) } })),
      [1, 2],
    ],
    [
      'a resource that Ruby reads',
      saying('message_of(o)'),
      ['', 'notify { o: message => 1 }', 'notify { o: message => 2 }'].map((each) => ({
        site: `${each} include m`,
        files: READING,
      })),
      ['none', 1, 2],
    ],
    [
      'a patch to Ruby',
      saying(`inline_template('<%= @p.upcase %>')`),
      sites('include m', `notice(inline_template('<% String.class_eval { def upcase = "x" } %>')) include m`),
      ['P', 'x'],
    ],
    [
      'Hiera',
      `$a = 1 ${saying(`lookup('m::k')`)}`,
      [1, 2].map((n) => ({ files: { 'hiera.yaml': 'version: 5', 'data/common.yaml': `m::k: ${n}` } })),
      [1, 2],
    ],
    [
      'the clock',
      `$a = 1 ${saying(`Timestamp().strftime('%s')`)}`,
      [{ now: 1000 }, { now: 2000 }],
      ['1', '2'],
    ],
    ['a setting', saying('$settings::environment'), [{ environment: 'a' }, { environment: 'b' }], ['a', 'b']],
    [
      'a stub',
      `$a = 1 ${saying(`generate('/a')`)}`,
      [1, 2].map((n) => ({ stubs: { "generate('/a')": n } })),
      [1, 2],
    ],
    [
      'an earlier declaration',
      saying('1'),
      sites('include m', 'notify { n: } include m'),
      [1, 'duplicate-declaration'],
    ],
    [
      'a define that no longer parses',
      `m::d { a: } ${saying('1')}`,
      eachWith('manifests/d.pp', 'define m::d { }', 'define m::d {'),
      [1, 'syntax'],
    ],
  ])('%s', (_what, body, versions, outcomes) => {
    expect(outcomesOf(body, versions)).toEqual(outcomes);
  });
});

describe('a variable keeps its very object', () => {
  const change = `notice(inline_template('<% @a << 2 %>'))`;

  test('which Ruby then changes', () => {
    const body = `$a = [$::x][0] $b = { k => $::y } ${change} ${saying('$b')}`;
    const versions = sites('$x = [1] $y = $x include m', '$x = [1] $y = [1] include m');
    expect(outcomesOf(body, versions)).toEqual([{ k: [1, 2] }, { k: [1] }]);
  });

  test('which is frozen if it is a fact', () => {
    const body = `$a = $::x notice(inline_template('<% @a["k"] = 2 %>')) ${saying('$a')}`;
    const versions = ['{ k => 1 }', '$f'].map((value) => ({
      site: `$x = ${value} include m`,
      facts: { f: { k: 1 } },
    }));
    expect(outcomesOf(body, versions)).toEqual([{ k: 2 }, 'ruby-error']);
  });

  test('which may be a collector', () => {
    const files = codebase(`$a = $::x $a -> notify { n: }`, {
      site: `$x = (Exec <| |>) exec { '/a': } include m`,
    });
    const exec = toCatalog(compared(files).compilation).resources.find(({ type }) => type === 'Exec');
    expect(exec?.parameters).toEqual({ before: ['Notify[n]'] });
  });
});

const CONFIGURING = `$lines = ['a', 'b'].map |$name| { "\${name}=\${p}" }
  file { '/a': content => $lines.join("\\n") }
  file { '/host': content => $facts['f']['host'] }
  file { '/os': content => $facts['f']['os'] }`;

test('the first compile records nothing, and the third reuses what the second did', () => {
  const options = { facts: { f: { host: 'h', os: 'o' } } };
  expect([1, 2, 3].map(() => watched(codebase(CONFIGURING), options).reused)).toEqual([0, 0, 1]);
});

test('a statement that differs from node to node costs only itself', () => {
  const results = [...'abcde'].map((host) =>
    watched(codebase(CONFIGURING), { facts: { f: { host, os: 'o' } } }),
  );
  expect(results.map(({ reused }) => reused)).toEqual([0, 0, 0, 2, 2]);
  expect(results.at(-1)?.compilation.find('File', '/host')?.parameters.get('content')?.value).toBe('e');
});

test('a clash in reused code costs one more compile, and only once', () => {
  const [clean, clashing] = ['', `file { '/a': }`].map((more) =>
    codebase(CONFIGURING, { site: `${more} include m` }),
  );
  const results = [clean, clean, clashing, clashing].map((each) => watched(each!, { facts: { f: {} } }));
  expect(results.map(({ misled }) => misled)).toEqual([0, 0, 1, 0]);
  expect(errorsIn(results[2]!.compilation).map(({ code }) => code)).toEqual(['duplicate-declaration']);
});

test('a value that has become secret is masked in reused code', () => {
  const [open, wrapped] = ['$s', 'Sensitive($s).unwrap'].map((value) =>
    codebase(`file { '/a': content => sha1($p) }`, { site: `$s = 'pw' class { m: p => ${value} }` }),
  );
  for (const each of [open, open]) compileFiles(each!);
  const { compilation, reused } = watched(wrapped!);
  expect(reused).toBe(1);
  expect(readableCatalogOf(analyse(compilation)).resources.at(-1)?.parameters).toEqual({
    content: 'Sensitive [value redacted]',
  });
});

test("origins lie in a template's present syntax tree, also after edits that were taken back", () => {
  const withText = (text: number, site = 'include m') =>
    compileFiles(
      codebase(saying(`epp('m/t')`), {
        site,
        files: { 'templates/t.epp': `<% if $kernel { %>${text}<%= [$kernel, 1, 2, 3] %><% } %>` },
      }),
    ).history.branches[0]?.node;
  for (const text of [1, 2, 3, 4, 5, 6, 7, 8, 9]) withText(text);
  expect(withText(4) === withText(4, `$a = epp('m/t')`)).toBe(true);
});

test('the comparison finds a passage that is reused when it should not be', () => {
  const files = codebase(saying('$f'));
  compared(files, { facts: { f: 'a' } });
  const fault = vi.spyOn(Counterparts.prototype, 'match').mockReturnValue(true);
  const [error] = errorsIn(compileFiles(files, { facts: { f: 'b' }, shortcuts: 'compare' }));
  fault.mockRestore();
  expect(error?.code).toBe('internal');
});
