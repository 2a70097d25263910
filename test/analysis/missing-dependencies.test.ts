import { expect, test } from 'vitest';
import { toReport } from '../../src-main/analysis/report';
import { analysisOf, codesOf, lines, problemsOf, SITE } from './support';

const TWO_MISSES = lines("notify { 'a': require => Package['x'] }", "notify { 'b': notify => Service['y'] }");

test('all are reported at once, and Puppet 7 gives no catalog', () => {
  const { catalog, diagnostics } = toReport(analysisOf(TWO_MISSES));
  expect(catalog).toBeNull();
  expect(diagnostics.map(({ line, message }) => `${line}: ${message}`)).toEqual([
    '1: Could not find dependency Package[x] for Notify[a]',
    '2: Could not find dependent Service[y] for Notify[b]',
  ]);
});

test.each([
  ['in Puppet 3', TWO_MISSES, '3'],
  ['for a virtual resource', "@notify { 'v': } notify { 'a': require => Notify['v'] }", '7'],
  ["for a package's name", "package { 'p': name => 'real' } notify { 'a': require => Package['real'] }", '7'],
] as const)('only the agent fails %s', (_name, code, puppet) => {
  const { catalog, diagnostics } = toReport(analysisOf(code, { puppet }));
  expect(catalog).not.toBeNull();
  expect(diagnostics[0]!.code).toBe('missing-dependency');
});

test('one line that many resources share is one problem', () => {
  expect(problemsOf("notify { ['a', 'b']: require => File['/x'] }")).toMatchObject([
    { resources: ['Notify[a]', 'Notify[b]'] },
  ]);
});

test('a word that is no reference is its own mistake', () => {
  expect(codesOf("notify { 'a': require => 'nginx' }")).toEqual(['invalid-reference']);
});

test('nothing is said where an error stopped the code that might have declared it', () => {
  expect(
    codesOf("class c { fail('x') package { 'p': } } notify { 'a': require => Package['p'] } include c"),
  ).toEqual(['fail']);
});

test.each([
  ["package { 'my-tool': }", "Package['my_tool']", 'Did you mean Package[my-tool]?'],
  ["package { 'php7': }", "Package['php8']", 'Nothing that this node runs declares Package[php8]'],
  ["@package { 'p': }", "Package['p']", 'virtual, and nothing realizes it'],
  ["exec { 'e': command => '/bin/e' }", "Exec['/bin/e']", 'That is the command of Exec[e]'],
  [
    "class c { package { 'p': } }",
    "Package['p']",
    'Class c declares Package[p], but this node does not include it',
  ],
  ['class c { }', "Class['c']", 'Class c exists, but this node does not include it'],
  ["$on = false if $on { package { 'p': } }", "Package['p']", 'because `$on` is false'],
  ["$p = 'p' case $kernel { 'AIX': { package { $p: } } }", "Package['p']", "because `$kernel` is 'Linux'"],
])('after %s, %s is explained', (prelude, reference, note) => {
  expect(problemsOf(`${prelude}\nnotify { 'a': require => ${reference} }`)[0]!.notes![0]).toContain(note);
});

test('a class in a file that was never loaded is found', () => {
  const [problem] = problemsOf({
    [SITE]: "notify { 'a': require => Service['web'] }",
    'modules/profile/manifests/web.pp': "class profile::web ($name_of = 'web') { service { $name_of: } }",
  });
  expect(problem!.related[0]).toMatchObject({
    file: 'modules/profile/manifests/web.pp',
    message: expect.stringContaining('not included'),
  });
});

test('a false condition is traced to the Hiera line behind it', () => {
  const [problem] = problemsOf({
    [SITE]:
      "class c ($manage = true) { if $manage { package { 'p': } } } include c notify { 'a': require => Package['p'] }",
    'hiera.yaml': lines('version: 5', 'hierarchy: [{ name: common, path: common.yaml }]'),
    'data/common.yaml': lines('---', 'c::manage: false'),
  });
  expect(problem!.related).toContainEqual(expect.objectContaining({ file: 'data/common.yaml', line: 2 }));
});

test('subscribing to an unmanaged file says what subscribe can see', () => {
  const { notes } = problemsOf("exec { '/e': subscribe => File['/x'] }")[0]!;
  expect(notes!.join(' ')).toMatch(/not a thing on the machine.*only when Puppet itself changes/);
});

test("an arrow's missing end is explained in the same way", () => {
  expect(problemsOf("package { 'my-tool': } notify { 'a': } -> Package['my_tool']")[0]!.notes![0]).toBe(
    'Did you mean Package[my-tool]?',
  );
});
