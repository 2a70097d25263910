import { describe, expect, test } from 'vitest';
import { relationshipsOf, toReport } from '../../src-main/analysis/report';
import { analysisOf, codesOf, edgesOf, lines, SITE } from './support';

const WINDOWS = { facts: { os: { family: 'windows' } } };

describe('automatic relationships', () => {
  test.each([
    [
      'the nearest managed folder',
      "file { ['/a', '/a/b', '/a/b/c/d']: }",
      ['File[/a/b] -> File[/a/b/c/d]', 'File[/a] -> File[/a/b]'],
    ],
    [
      'a folder found by its cleaned path',
      "file { 'x': path => '/a//b/' } file { '/a/b/../b/c': }",
      ['File[x] -> File[/a/b/../b/c]'],
    ],
    ['the root', "file { ['/', '/a']: }", ['File[/] -> File[/a]']],
    [
      'the first owner and the group, by name only',
      "user { ['u', 'v', '7']: } group { 'g': } file { '/a': owner => ['u', 'v'], group => 'g' } file { '/b': owner => '7' }",
      ['Group[g] -> File[/a]', 'User[u] -> File[/a]'],
    ],
    [
      "a link's target given as ensure",
      "file { '/a': } file { '/b': ensure => '/a' }",
      ['File[/a] -> File[/b]'],
    ],
    [
      "an exec's programs, but not their arguments",
      "file { ['/p', '/q', '/arg', '/cwd']: } exec { 'e': command => '/p /arg', unless => ['/q /arg'], cwd => '/cwd' }",
      ['File[/cwd] -> Exec[e]', 'File[/p] -> Exec[e]', 'File[/q] -> Exec[e]'],
    ],
    [
      'a Sensitive command',
      "file { '/p': } exec { 'e': command => Sensitive('/p x') }",
      ['File[/p] -> Exec[e]'],
    ],
    [
      'a primary group by its number',
      "group { 'g': gid => '40' } user { 'u': gid => 40 }",
      ['Group[g] -> User[u]'],
    ],
    [
      "a package's local source",
      "file { '/p.deb': } package { 'p': source => '/p.deb' }",
      ['File[/p.deb] -> Package[p]'],
    ],
    [
      "a job's and a key's user",
      "user { 'u': } cron { 'c': user => 'u' } ssh_authorized_key { 'k': user => 'u' }",
      ['User[u] -> Cron[c]', 'User[u] -> Ssh_authorized_key[k]'],
    ],
    [
      'mounts, and the files on them',
      "mount { ['/v', '/v/d/']: } file { '/v/f': }",
      ['Mount[/v] -> File[/v/f]', 'Mount[/v] -> Mount[/v/d/]'],
    ],
    [
      'datasets and their pool',
      "zpool { 't': } zfs { ['t/a', 't/a/b']: }",
      ['Zfs[t/a] -> Zfs[t/a/b]', 'Zpool[t] -> Zfs[t/a/b]', 'Zpool[t] -> Zfs[t/a]'],
    ],
    [
      'none against a direct opposite one',
      "file { '/a': require => File['/a/b'] } file { '/a/b': }",
      ['File[/a/b] -> File[/a]'],
    ],
    ['none with a virtual resource', "@file { '/a': } file { '/a/b': }", []],
  ])('%s', (_name, code, edges) => expect(edgesOf(code)).toEqual(edges));

  test('in Puppet 3 a mount does not precede the files on it', () => {
    expect(edgesOf("mount { '/v': } file { '/v/f': }", { puppet: '3' })).toEqual([]);
  });

  test('Windows paths count with either kind of slash', () => {
    const code = String.raw`file { ['C:/', 'C:/app', 'C:\app\run.exe']: } exec { 'C:/app/run.exe /q': }`;
    expect(edgesOf(code, WINDOWS)).toEqual([
      'File[C:/] -> File[C:/app]',
      String.raw`File[C:/app] -> File[C:\app\run.exe]`,
      String.raw`File[C:\app\run.exe] -> Exec[C:/app/run.exe /q]`,
    ]);
    expect(codesOf(code, WINDOWS)).toEqual([]);
    expect(codesOf(code)).toContain('invalid-resource');
  });
});

test('each relationship has its cause and its line', () => {
  const code = lines(
    "class c { } class base { notify { 'o': } }",
    "class sub inherits base { Notify['o'] { require => Notify['a'] } }",
    "notify { 'a': alias => 'first' } notify { 'b': require => Notify['first'] }",
    "Notify['a'] ~> Exec['/e']",
    "Exec { require => Notify['b'] } exec { '/e': }",
    "File <| |> { before => Notify['a'] } file { '/f': }",
    'class r { require c } include r, sub',
  );
  const found = relationshipsOf(analysisOf(code)).map(
    ({ from, to, cause, line }) => `${line} ${cause} ${from} ${to}`,
  );
  expect(found.sort()).toEqual([
    '2 override Notify[a] Notify[o]',
    '3 metaparameter Notify[a] Notify[b]',
    '4 arrow Notify[a] Exec[/e]',
    '5 default Notify[b] Exec[/e]',
    '6 collector File[/f] Notify[a]',
    '7 require-function Class[C] Class[R]',
  ]);
});

test("a module type's generated file joins the graph, and is marked", () => {
  const codebase = {
    [SITE]: "file { '/etc': } joined { '/etc/motd': } exec { '/etc/motd': }",
    'modules/joined/lib/puppet/type/joined.rb': lines(
      'Puppet::Type.newtype(:joined) do',
      '  newparam(:name)',
      '  def generate',
      '    [Puppet::Type.type(:file).new(path: self[:name])]',
      '  end',
      'end',
    ),
  };
  expect(edgesOf(codebase)).toEqual([
    'File[/etc/motd] -> Exec[/etc/motd] (generated)',
    'File[/etc] -> File[/etc/motd] (generated)',
    'Joined[/etc/motd] -> File[/etc/motd] (generated)',
  ]);
});

describe('what only the agent refuses', () => {
  test.each([
    ["file { 'etc/motd': }", 'must be fully qualified'],
    ["exec { 'tar xf a': }", "'tar' is not qualified"],
    ["exec { '/a': unless => ['/b', 'test -d x'] }", "'test' is not qualified"],
    ["exec { '/a': environment => 'PATH' }", 'NAME=value'],
    ["file { '/a': mode => '0648' }", 'neither octal'],
    ["file { '/a': mode => 0644 }", 'must be a string'],
    ["file { '/a': content => 'x', source => '/b' }", 'content and source'],
    ["file { '/a': content => 1 }", 'must be a string'],
    ["file { '/a': source => 'modules/a/b' }", 'absolute path or a URL'],
    ["file { '/a': backup => 'main' }", "filebucket 'main'"],
    ["service { 's': ensure => present }", 'not one of running'],
    ["package { 'p': provider => nonesuch }", 'is no provider'],
    ["user { 'u': groups => 'a,b' }", 'must be an array'],
    ["cron { 'c': minute => '0,30' }", 'from 0 to 59'],
    ["host { 'h': ip => '300.1.1.1' }", 'no IP address'],
    ["resources { 'nonesuch': purge => true }", 'no native resource type'],
    ["define d { } d { 'x': loglevel => loud }", 'not one of debug'],
  ])('%s', (code, message) => {
    const { catalog, diagnostics } = toReport(analysisOf(code));
    expect(catalog).not.toBeNull();
    expect(diagnostics).toMatchObject([
      { code: 'invalid-resource', line: 1, message: expect.stringContaining(message) },
    ]);
  });

  test.each([
    "file { '/a': mode => 'u=rwX,go-w', ensure => 'directroy' }",
    "exec { 'cd /a && ls': provider => shell } exec { 'ls': path => '/bin' }",
    "service { 's': ensure => true }",
    "exec { 'e': command => Deferred('join', [['a']]) }",
    "filebucket { 'main': } file { '/a': backup => 'main' }",
    "cron { 'c': minute => '*/5', weekday => 'Mon', hour => [1, '2-4'] }",
  ])('accepts %s', (code) => expect(codesOf(code)).toEqual([]));

  test("a module's provider is known", () => {
    expect(
      codesOf({
        [SITE]: "package { 'p': provider => npm }",
        'modules/js/lib/puppet/provider/package/npm.rb': '',
      }),
    ).toEqual([]);
  });

  test.each([
    "file { '/a/b': } file { '/a//b': }",
    "package { 'a': name => 'p' } package { 'b': name => 'p', provider => apt }",
  ])('two titles for one thing: %s', (code) => {
    const { catalog, diagnostics } = toReport(analysisOf(code));
    expect(catalog).not.toBeNull();
    expect(diagnostics).toMatchObject([{ code: 'duplicate-declaration' }]);
  });
});

test('a report masks Sensitive values unless asked not to', () => {
  const analysis = analysisOf(
    "notify { 'a': message => Sensitive('hunter2') } notify { 'b': message => [Sensitive('hunter2')] }",
  );
  expect(JSON.stringify(toReport(analysis))).not.toContain('hunter2');
  expect(JSON.stringify(toReport(analysis, { showSensitive: true })).match(/hunter2/g)).toHaveLength(2);
});
