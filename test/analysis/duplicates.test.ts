import { describe, expect, test } from 'vitest';
import { toReport } from '../../src-main/analysis/report';
import { analysisOf, codesOf, edgesOf, problemsOf } from './support';

const two = (first: string, second: string, rest = '') =>
  `class one { ${first} }\nclass two { ${second} }\n${rest}\ninclude one, two`;

const OWNED = "define owned { file { $name: } } exec { '/e': }";
const BASE = "class base { file { '/f': content => 'x' } }";
const EQUAL_LATER = `${BASE} class sub inherits base { File['/f'] { mode => '0755' } }
  class head { file { '/f': mode => '0755' } } class child inherits head { File['/f'] { content => 'x' } }
  include sub, child`;
const TWO_LINES_OF_DESCENT = `${BASE}
  class a1 inherits base { File['/f'] { owner => root } } class a2 inherits a1 { File['/f'] { mode => '0755' } }
  class b1 inherits base { File['/f'] { owner => root, mode => '0755' } }
  include b1, a2`;
const siblings = (mode: string) =>
  `${BASE} class a inherits base { File['/f'] { mode => '0600' } } class b inherits base { File['/f'] { mode => '${mode}' } } include a, b`;

describe('verdicts', () => {
  test.each([
    [
      'identical',
      two("package { 'p': ensure => present }", "package { 'q': name => 'p', ensure => installed }"),
    ],
    ['identical', two("owned { '/f': notify => Exec['/e'] }", "file { '/f': notify => Exec['/e'] }", OWNED)],
    ['identical', two("owned { '/f': noop => true }", "file { '/f': noop => true }", OWNED)],
    ['identical', siblings('0600')],
    ['equal-after-overrides', EQUAL_LATER],
    ['equal-after-overrides', TWO_LINES_OF_DESCENT],
    ['differs-in-metaparameters', two("owned { '/f': notify => Exec['/e'] }", "file { '/f': }", OWNED)],
    ['differs-in-metaparameters', two("file { '/f': }", "file { '/f': }", "exec { '/e': } -> Class['one']")],
    ['differs-in-metaparameters', two("file { '/f': noop => true }", "file { '/f': }")],
    ['conflicting', two("file { '/f': mode => '0600' }", "file { '/f': }")],
    ['conflicting', EQUAL_LATER.replace("content => 'x' } }\n", "content => 'y' } }\n")],
    ['conflicting', siblings('0644')],
  ])('%s: %s', (verdict, code) => expect(problemsOf(code)[0]!.verdict).toBe(verdict));
});

test('both declarations are shown, with how each was reached and their values side by side', () => {
  const [problem] = problemsOf(
    two(
      "file { '/f': mode => '0600', content => Sensitive('a') }",
      "file { '/f': content => Sensitive('b') }",
    ),
  );
  expect(problem!.related.map(({ line, message }) => `${line}: ${message}`)).toEqual([
    '1: first, Class[One] declares File[/f]',
    '4: on the way to the first, the main manifest includes Class[One]',
    '2: second, Class[Two] declares File[/f]',
    '4: on the way to the second, the main manifest includes Class[Two]',
  ]);
  expect(problem!.comparison!.rows).toEqual([
    { name: 'path', first: "'/f'", second: "'/f'", equal: true },
    { name: 'mode', first: "'0600'", second: undefined, equal: false },
    {
      name: 'content',
      first: 'Sensitive [value redacted]',
      second: 'Sensitive [value redacted]',
      equal: false,
    },
  ]);
});

test.each([
  [
    two("if !defined(Package['p']) { package { 'p': } }", "package { 'p': }"),
    '`defined()` sees only what has been evaluated so far',
  ],
  ["class c ($x = 1) { } include c class { 'c': x => 2 }", 'A class is evaluated when it is first named'],
  ["define d { file { '/f': } } d { ['a', 'b']: }", 'once for D[a] and again for D[b]'],
  [
    `${BASE} define d { File['/f'] { mode => '0600' } } include base d { 'x': }`,
    'in a class that `inherits base`',
  ],
])('%s is explained', (code, note) => expect(problemsOf(code)[0]!.notes!.join(' ')).toContain(note));

describe('identify', () => {
  const identify = { identify: true };
  const parametersOf = (code: string) => {
    const files = toReport(analysisOf(code, identify)).catalog!.resources.filter(
      ({ type }) => type === 'File',
    );
    return files.map(({ parameters }) => parameters ?? {});
  };

  test.each([
    [EQUAL_LATER, { content: 'x', mode: '0755' }],
    [TWO_LINES_OF_DESCENT, { content: 'x', owner: 'root', mode: '0755' }],
    [two("file { '/f': noop => true }", "file { '/f': noop => true }"), { noop: true }],
    [two("file { '/f': noop => true }", "file { '/f': }"), {}],
    [two("file { '/f': }", "file { '/f': noop => true }"), {}],
  ])('makes one resource of %s', (code, parameters) => {
    expect(parametersOf(code)).toEqual([parameters]);
    expect(new Set(codesOf(code, identify))).toEqual(new Set(['identified']));
  });

  test('unites relationships, and keeps the second title usable', () => {
    const code = two(
      "file { '/f': require => Notify['a'] }",
      "file { 'f': path => '/f', require => Notify['b'] }",
      "notify { ['a', 'b']: } notify { 'c': require => File['f'] }",
    );
    expect(edgesOf(code, identify)).toEqual([
      'File[/f] -> Notify[c]',
      'Notify[a] -> File[/f]',
      'Notify[b] -> File[/f]',
    ]);
  });

  test('puts the resource in both containers', () => {
    const code = two("file { '/f': }", "file { '/f': }", "Class['one'] -> Class['two']");
    expect(codesOf(code, identify)).toEqual(['dependency-cycle', 'identified']);
  });

  test.each([
    [two("file { '/f': mode => '0600' }", "file { '/f': }"), 'duplicate-declaration'],
    [siblings('0644'), 'invalid-override'],
    [`${BASE} class other { File['/f'] { content => 'x' } } include base, other`, 'invalid-override'],
  ])('still refuses %s', (code, error) => expect(codesOf(code, identify)).toEqual([error]));
});
