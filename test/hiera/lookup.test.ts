import { describe, expect, test } from 'vitest';
import { lineOf } from '../../src-main/language/span';
import { resourcesOf } from '../support/compile';
import { COMMON, compileWith, hierarchy, levels, outcome } from './support';
import { metadata } from '../support/metadata';

describe('layers and locations', () => {
  const three = {
    'global/hiera.yaml': 'version: 5',
    'global/data/common.yaml': 'm::k: global',
    ...COMMON,
    'data/common.yaml': 'm::k: environment',
    'modules/m/hiera.yaml': 'version: 5\ndefault_hierarchy: [{name: last, path: last.yaml}]',
    'modules/m/data/common.yaml': 'm::k: module\nother: 1',
    'modules/m/data/last.yaml': 'm::k: unseen\nm::only: last',
  };
  const options = { globalHieraConfig: 'global/hiera.yaml' };

  test('global, environment and module are asked in turn, and the default hierarchy only as a last resort', () => {
    const asked = "[lookup('m::k', Array, 'unique'), lookup('m::only'), lookup('other', Any, 'first', 0)]";
    expect(outcome(three, asked, options)).toEqual([['global', 'environment', 'module'], 'last', 0]);
  });

  test('globs go by alternative, then by name', () => {
    const names = ['y/1', 'z/2', 'z/.hidden', 'd/b', 'd/a/x'];
    const files = Object.fromEntries(names.map((name) => [`data/${name}.yaml`, `k: ${name}`]));
    expect(
      outcome(
        { ...files, ...hierarchy('globs: ["{z,y}/*.yaml", "d/**/*.yaml"]') },
        "lookup('k', Array, 'unique')",
      ),
    ).toEqual(['z/2', 'y/1', 'd/a/x', 'd/b']);
  });

  test('mapped_paths gives a path for each value', () => {
    const files = {
      ...hierarchy('mapped_paths: [apps, app, "%{app}.yaml"]'),
      'data/a.yaml': 'k: 1',
      'data/b.yaml': 'k: 2',
      'manifests/site.pp': '$apps = [b, a]',
    };
    expect(outcome(files, "lookup('k', Array, 'unique')")).toEqual([2, 1]);
  });

  test("a path follows the caller's variables", () => {
    const site = ['gold', 'tin']
      .map((tier) => `class ${tier} { $tier = ${tier} $k = lookup('k') } include ${tier}`)
      .join('\n');
    const files = {
      ...hierarchy('path: "%{tier}.yaml"'),
      'data/gold.yaml': 'k: 1',
      'data/tin.yaml': 'k: 2',
      'manifests/site.pp': site,
    };
    expect(outcome(files, '[$gold::k, $tin::k]')).toEqual([1, 2]);
  });

  test('data outside the codebase makes the result incomplete, until it is mapped or stubbed', () => {
    const files = {
      ...hierarchy('datadir: /srv/private, path: common.yaml'),
      'local/common.yaml': 'k: mapped',
    };
    const ask = "lookup('k', Any, 'first', 'default')";
    expect(compileWith(files, ask).unknowns).toMatchObject([
      { key: 'Hiera data in /srv/private', stubbed: false },
    ]);
    expect(outcome(files, ask, { serverPaths: { '/srv/private': 'local' } })).toBe('mapped');
    expect(outcome(files, ask, { stubs: { 'Hiera data in /srv/private': { k: 'stub' } } })).toBe('stub');
  });

  test('a key that such data may hold is a placeholder, where a string will do', () => {
    const files = hierarchy('datadir: /srv/private, path: common.yaml');
    expect(outcome(files, "lookup('k', String)")).toBe('<unknown: k>');
    expect(outcome(files, "lookup('k', Hash)")).toBe('manifests/site.pp:2 hiera-not-found');
  });

  test.each([
    ['version: 5\nhierarchy:\n  - name: a\n    path: a\n    glob: b', 5],
    ['version: 5\nhierarchy:\n  - name: a\n    pth: a', 4],
    ['version: 5\nhierarchy:\n  - {name: a, path: a}\n  - {name: a, path: b}', 4],
    ['\nversion: 6', 2],
  ])('a fault in hiera.yaml is reported at its line: %j', (text, line) => {
    expect(outcome({ 'hiera.yaml': text }, "lookup('k')")).toBe(`hiera.yaml:${line} hiera-config`);
  });
});

describe('merging', () => {
  const data = levels('k: {a: [2, --1], h: {x: 1}}', 'k: {a: [1, 3], h: {y: 2}, z: 0}');
  test.each([
    ["'first'", { a: [2, '--1'], h: { x: 1 } }],
    ["'hash'", { a: [2, '--1'], h: { x: 1 }, z: 0 }],
    ["'deep'", { a: [1, 3, 2, '--1'], h: { y: 2, x: 1 }, z: 0 }],
  ])('%s', (merge, value) => expect(outcome(data, `lookup('k', Any, ${merge})`)).toEqual(value));

  test.each([
    ["knockout_prefix => '--'", 'k: [--a, c]', 'k: [a, b]', ['b', 'c']],
    ['sort_merged_arrays => true', 'k: [2]', 'k: [3, 1]', [1, 2, 3]],
    ['merge_hash_arrays => true', 'k: [{a: 1}, {c: 3}]', 'k: [{b: 2}]', [{ b: 2, a: 1 }, { c: 3 }]],
  ])('%s', (option, upper, lower, value) => {
    expect(outcome(levels(upper, lower), `lookup('k', Any, {strategy => deep, ${option}})`)).toEqual(value);
  });

  test('a hash merge refuses an array', () => {
    expect(outcome(levels('k: {}', 'k: []'), "lookup('k', Any, 'hash')")).toBe(
      'manifests/site.pp:2 hiera-merge',
    );
  });

  test('lookup_options choose the merge by name or pattern, and convert', () => {
    const files = levels(
      "ab: [1]\nn: '0x10'\nlookup_options: {'^a': {merge: unique}, n: {convert_to: Integer}}",
      'ab: [2]',
    );
    expect(outcome(files, "[lookup('ab'), lookup('ab', Any, 'first'), lookup('n')]")).toEqual([
      [1, 2],
      [1],
      16,
    ]);
  });
});

test('the stub of an absent key is converted as lookup_options say', () => {
  const files = levels('lookup_options: {k: {convert_to: Sensitive}}');
  expect(outcome(files, "lookup('k', Sensitive[String]).unwrap", { stubs: { "lookup('k')": 's' } })).toBe(
    's',
  );
});

describe('interpolation', () => {
  test('variables, lookups, aliases and literals', () => {
    const files = levels(
      `k: ["%{facts.os.family}/%{::none}", "%{lookup('l.0')}", "%{alias('l')}", "%{literal('%')}{x}"]\nl: [7]`,
    );
    expect(outcome(files, "lookup('k')")).toEqual(['Debian/', '7', [7], '%{x}']);
  });

  test.each([
    [`a: 1\nk: "%{lookup('k')}"`, 'hiera-recursion'],
    [`a: 1\nk: "x%{alias('a')}"`, 'hiera-interpolation'],
  ])('%j fails at its key', (text, code) =>
    expect(outcome(levels(text), "lookup('k')")).toBe(`data/0.yaml:2 ${code}`),
  );

  test('an unset variable fails Puppet 8 in a value, but not in a path', () => {
    const files = { ...hierarchy('path: "a%{unset}.yaml"'), 'data/a.yaml': 'fine: 1\nk: "%{unset}"' };
    expect(outcome(files, "lookup('fine')", { puppet: '8' })).toBe(1);
    expect(outcome(files, "lookup('k')", { puppet: '8' })).toBe('data/a.yaml:2 hiera-interpolation');
  });

  test('lookups that double at each step are stopped', () => {
    const keys = Array.from(
      { length: 60 },
      (_, n) => `k${n}: "%{lookup('k${n + 1}')}%{lookup('k${n + 1}')}"`,
    );
    expect(outcome(levels(keys.join('\n')), "lookup('k0')")).toMatch(/ limit$/);
  });
});

describe('asking', () => {
  test('every form of lookup()', () => {
    const forms =
      "[lookup(['no', 'k']), lookup('no') |$key| { $key }, lookup('no', {default_value => undef}), lookup({name => 'k', override => {k => 2}}), lookup('no', {default_values_hash => {no => 3}})]";
    expect(outcome(levels('k: 1'), forms)).toEqual([1, 'no', null, 2, 3]);
  });

  test('a key that is not found suggests a near one', () => {
    expect(compileWith(levels('ntp::servers: []'), "lookup('ntp::server')").problems[0]?.message).toContain(
      "Did you mean 'ntp::servers'?",
    );
  });

  test('class parameters are looked up, and undef lets a default stand', () => {
    const files = {
      ...levels('c::a: 1\nc::b: ~'),
      'manifests/site.pp': 'class c ($a = 0, $b = 0) {} include c',
    };
    expect(resourcesOf(files)).toEqual({ 'Class[C]': { a: 1, b: 0 } });
  });

  test('an answer rests on its own line and on those that it interpolates', () => {
    const { hiera } = compileWith(levels(`\nk: "%{lookup('j')}"`, 'k: unseen\n\nj: 1'), "lookup('k')");
    const lines = hiera.contributions.map(({ span }) => `${span!.source.path}:${lineOf(span!)}`);
    expect(lines.sort()).toEqual(['data/0.yaml:2', 'data/1.yaml:3']);
  });
});

describe('backends', () => {
  test('one written in Puppet has the context, and can build on yaml_data', () => {
    const files = {
      ...hierarchy(
        'lookup_key: m::key, options: {o: "%{facts.kernel}"}',
        'data_dig: m::dig',
        'data_hash: m::hash, path: f.yaml',
      ),
      'data/f.yaml': 'c: "%{facts.kernel}"',
      'modules/m/functions/key.pp':
        "function m::key($k, $o, Puppet::LookupContext $c) { if $k == 'a' { $c.cache('x', $o['o']) $c.cached_value('x') } else { $c.not_found } }",
      'modules/m/functions/dig.pp':
        "function m::dig($s, $o, $c) { if $s[0] == 'b' { $s } else { $c.not_found } }",
      'modules/m/functions/hash.pp': 'function m::hash($o, $c) { yaml_data($o, $c) }',
    };
    expect(outcome(files, "[lookup('a'), lookup('b.x.0'), lookup('c')]")).toEqual([
      'Linux',
      ['b', 'x', 0],
      'Linux',
    ]);
  });

  test('one written in Ruby reads its file', () => {
    const files = {
      ...hierarchy('data_hash: m::lines, path: f.txt'),
      'data/f.txt': 'k=v',
      'modules/m/lib/puppet/functions/m/lines.rb': `Puppet::Functions.create_function(:'m::lines') do
        def lines(options, _context) = File.readlines(options['path']).to_h { |line| line.split('=') }
      end`,
    };
    expect(outcome(files, "lookup('k')")).toBe('v');
  });

  test('one that does not exist is reported at its level', () => {
    expect(outcome(hierarchy('lookup_key: nothing'), "lookup('k')")).toBe('hiera.yaml:3 hiera-config');
  });
});

describe('older versions', () => {
  const old = {
    'hiera.yaml':
      ':backends: yaml\n:yaml:\n  :datadir: d\n:merge_behavior: deeper\n:hierarchy: ["%{calling_class}", a, b]',
    'd/a.yaml': 'h: {x: [1]}\nk: a\nblank: ~',
    'd/b.yaml': 'h: {x: [2]}\nk: b\nblank: b\nclasses: [c]',
    'd/c.yaml': 'k: c',
    'manifests/site.pp': "class c { $k = hiera('k') } hiera_include('classes')",
  };
  const asked =
    "[hiera_hash('h'), hiera_array('k'), hiera('k', 'default', 'b'), $c::k, hiera('blank', 'default')]";

  test.each([
    ['7', null],
    ['3', 'default'],
  ] as const)('the hiera functions in Puppet %s', (puppet, blank) => {
    expect(outcome(old, asked, { puppet, globalHieraConfig: 'hiera.yaml' })).toEqual([
      { x: [2, 1] },
      ['a', 'b'],
      'b',
      'c',
      blank,
    ]);
  });

  test('version 4, and a data function named by metadata', () => {
    const files = {
      'hiera.yaml': 'version: 4\nhierarchy: [{name: common, backend: json}]',
      'data/common.json': '{"k": 1}',
      'modules/m/metadata.json': metadata({ data_provider: 'function' }),
      'modules/m/functions/data.pp': "function m::data() { {'m::k' => 2} }",
    };
    expect(outcome(files, "[lookup('k'), lookup('m::k')]")).toEqual([1, 2]);
  });

  test('extlookup reads CSV files by precedence', () => {
    const files = {
      'x/Debian.csv': 'k,"a, %{kernel}"',
      'x/common.csv': 'k,no\nl,1,2',
      'manifests/site.pp': "$extlookup_datadir = 'x' $extlookup_precedence = ['%{osfamily}', 'common']",
    };
    expect(
      outcome(files, "[extlookup('k'), extlookup('l'), extlookup('m', 'default')]", { puppet: '3' }),
    ).toEqual(['a, Linux', ['1', '2'], 'default']);
  });
});
