import { expect, test } from 'vitest';
import { parseIgnoreRule } from '../../src-main/analysis/diff/ignore-rules';
import { parseFactOverrides, spellFactOverrides } from '../../src-shared/diff/fact-overrides';
import { IGNORE_NOTHING, splitRules, type Ignoring } from '../../src-shared/diff/options';
import { verdictOf } from '../../src-shared/diff/wording';
import { diffOf, summaries } from './support';

const ignoringDiff = (from: string, to: string, ignoring: Partial<Ignoring>) =>
  diffOf(from, to, { ignoring: { ...IGNORE_NOTHING, ...ignoring } });

const BEFORE = `file { 'conf': path => '/etc/app/conf', mode => '0644', content => "# built 1\\nport 80\\n" }`;
const AFTER = `file { 'conf': path => '/etc/app/conf', mode => '0600', content => "# built 2\\nport 80\\n", owner => root }`;

test.each([
  ['file[/etc/*]', undefined],
  ['*[CONF]', undefined],
  ['File[/etc/app]', 'mode, content, owner'],
  ['File[*]+', 'mode, content, owner'],
  ['File[*]!', 'mode, content'],
  ['File[*]::parameters::mode', 'content, owner'],
  ['File[*]::mode', 'mode, content, owner'],
  ['File[*]mode', 'content, owner'],
  ['File[*]+::parameters::owner', 'mode, content'],
  ['File[*]-::parameters::owner', 'mode, content, owner'],
  ['File[*]::parameters::mode=>0644', 'content, owner'],
  ['File[*]::parameters::mode=+>0644', 'mode, content, owner'],
  ['File[*]::parameters::mode=->0644', 'content, owner'],
  ['File[*]::parameters::content=~>built [2]', 'mode, owner'],
  ['File[*]::parameters::content=&>built 2', 'mode, content, owner'],
  ['File[*]::parameters::content=&>^[-+]# BUILT', 'mode, owner'],
])('the rule %s leaves %s', (rule, left) => {
  expect(summaries(ignoringDiff(BEFORE, AFTER, { rules: [rule] }))).toEqual(
    left ? [`File[conf]: ${left} changed`] : [],
  );
});

test('what is ignored is counted', () => {
  const diff = ignoringDiff(`notify { 'old': }`, `notify { 'new': tag => 'noisy__notify' }`, {
    rules: ['Notify[*]-'],
    tags: ['noisy'],
  });
  expect(verdictOf([diff], [])).toBe('No changes on 1 node. 2 changes ignored.');
});

test('an error is never ignored', () => {
  expect(ignoringDiff('', `fail('no')`, { rules: ['*[*]'] }).status).toBe('broken');
});

test.each([
  ['content', `'{"a": 1, "b": 2}'`, `'{"b":2,"a":1}'`, '/a.json', { filters: ['JSON'] }],
  ['content', `'a: [1]'`, `"# comment\\na:\\n  - 1"`, '/a.yaml', { filters: ['YAML'] }],
  ['ignore', `'x'`, `['x']`, '/a', { filters: ['SingleItemArray'] }],
  ['ignore', `[1, 2]`, `['1', '2']`, '/a', { filters: ['EquivalentArrayNoDatatypes'] }],
  ['ignore', `['a', 'b']`, `['b', 'a']`, '/a', { rules: ['*[*]ignore=s>='] }],
] satisfies [string, string, string, string, Partial<Ignoring>][])(
  '%s %s equals %s in %s under %j',
  (name, from, to, path, ignoring) => {
    const site = (value: string) => `file { '${path}': ${name} => ${value} }`;
    expect(ignoringDiff(site(from), site(to), {}).status).toBe('changed');
    expect(ignoringDiff(site(from), site(to), ignoring).status).toBe('unchanged');
    expect(ignoringDiff(site(from), site(`'[3]'`), ignoring).status).toBe('changed');
  },
);

test('AbsentFile leaves only what still matters of a file that goes', () => {
  expect(
    summaries(
      ignoringDiff(`file { '/a': mode => '0644' }`, `file { '/a': ensure => absent }`, {
        filters: ['AbsentFile'],
      }),
    ),
  ).toEqual(['File[/a]: ensure changed']);
});

test('rules are parted at commas, but not inside a pattern', () => {
  expect(splitRules('File[/a]content=~>x{1,2}, Apt::Key[*]')).toEqual([
    'File[/a]content=~>x{1,2}',
    'Apt::Key[*]',
  ]);
});

test.each(['File', 'File[*]content=~>(', 'File[*]content=s>x'])(
  'the bad rule %s is refused by name',
  (rule) => {
    expect(() => parseIgnoreRule(rule)).toThrow(`Cannot read the ignore rule '${rule}'`);
  },
);

test('fact overrides take a type, and can be spelt back', () => {
  const facts = parseFactOverrides([
    'a=x=y',
    'b=12',
    'c=(string)12',
    'd=(json)[1]',
    'e=(nil)',
    'f=(float)1',
    'g=true',
  ]);
  expect(facts).toEqual({ a: 'x=y', b: 12, c: '12', d: [1], e: null, f: { __number: '1.0' }, g: true });
  expect(parseFactOverrides(spellFactOverrides(facts))).toEqual(facts);
  expect(() => parseFactOverrides(['a=(integer)x'])).toThrow("'x' is not of the type integer");
});
