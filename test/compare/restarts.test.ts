import { describe, expect, test } from 'vitest';
import { causes, diffOf, SITE, summaries } from './support';

const RESTART = 'Service[s]: would restart';
const site = (code: string) =>
  `class conf {\n${code}\n}\ninclude conf\nservice { s: ensure => running, subscribe => Class[conf] }`;
const SERVED = { 'modules/m/files/one': 'one', 'modules/m/files/d/a': 'one', 'modules/m/files/d/b': 'two' };
const restarts = (from: string, to: string, files = {}) =>
  summaries(diffOf({ ...SERVED, [SITE]: site(from) }, { ...files, [SITE]: site(to) })).includes(RESTART);

describe('a file', () => {
  test.each([
    [`content => one`, `content => two`, true],
    [`content => one, replace => false`, `content => two, replace => false`, false],
    [`content => one, replace => false`, `content => one`, true],
    [`content => one, replace => false`, `content => two, replace => false, mode => '0600'`, true],
    [`ensure => absent, replace => false`, `content => one, replace => false`, true],
    [`ensure => absent, content => one`, `ensure => absent, content => two`, false],
    [`content => one`, `source => 'puppet:///modules/m/one'`, false],
    [`content => two`, `source => 'puppet:///modules/m/one'`, true],
    [`source => 'puppet:///modules/m/one'`, `source => 'puppet:///modules/m/d/a'`, false],
    [`source => 'https://example.com/a'`, `source => 'https://example.com/b'`, true],
    [`content => one, mode => '600'`, `content => one, mode => '0600'`, false],
    [`content => one, mode => '0600'`, `content => one`, false],
    [`content => one, ensure => present`, `content => one, ensure => file`, false],
    [`content => one, noop => true`, `content => one`, true],
    [`ensure => link, target => '/x'`, `ensure => link, target => '/y'`, true],
  ])('from %s to %s', (from, to, expected) => {
    expect(restarts(`file { '/f': ${from} }`, `file { '/f': ${to} }`)).toBe(expected);
  });
});

describe('a file that leaves the catalog', () => {
  const folder = (attributes: string) => `file { '/d': ensure => directory, ${attributes} }`;

  test.each([
    ['recurse => true, purge => true', true],
    ['recurse => true', false],
    ['purge => true', false],
    ['recurse => remote, purge => true', false],
    [`recurse => true, purge => true, ignore => '*.conf'`, false],
    ['recurse => true, purge => true, recurselimit => 0', false],
    ['recurse => true, purge => true, noop => true', false],
  ])('under %s', (attributes, expected) => {
    expect(restarts(`${folder(attributes)} file { '/d/a.conf': content => a }`, folder(attributes))).toBe(
      expected,
    );
  });

  test('is the cause of the restart that its purge brings', () => {
    const purging = folder('recurse => true, purge => true');
    const diff = diffOf(site(`${purging}\nfile { '/d/a': content => a }`), site(purging));
    expect(causes(diff)[RESTART]).toBe(`${SITE}:3 (removed)`);
  });

  test('is purged by `resources` if it is no file', () => {
    const purging = 'resources { host: purge => true }';
    expect(restarts(`${purging} host { a: ip => '192.0.2.1' }`, purging)).toBe(true);
  });
});

describe('a served folder', () => {
  const fetching = (more = '') =>
    `file { '/d': source => 'puppet:///modules/m/d', recurse => true, ${more} }`;

  test.each([
    [fetching(), { 'modules/m/files/d/a': 'new' }, true],
    [fetching('replace => false'), { 'modules/m/files/d/a': 'new' }, false],
    [fetching('replace => false'), { 'modules/m/files/d/c': 'new' }, true],
    [`${fetching()} file { '/d/a': content => own }`, { 'modules/m/files/d/a': 'new' }, false],
  ])('%s with %j', (code, files, expected) => {
    expect(restarts(code, code, files)).toBe(expected);
  });
});

test.each([
  [`exec { '/bin/a': creates => '/x' }`, `exec { '/bin/a': creates => '/x', cwd => '/' }`, false],
  [`package { p: ensure => '1.0' }`, `package { p: ensure => '2.0' }`, true],
  [`package { p: ensure => '1.0' }`, `package { p: ensure => installed }`, false],
  [`package { p: ensure => absent }`, `package { p: }`, true],
  [`service { t: ensure => true }`, `service { t: ensure => running, hasrestart => true }`, false],
])('from %s to %s', (from, to, expected) => {
  expect(restarts(from, to)).toBe(expected);
});

test('a service that was stopped is started, not restarted', () => {
  const code = (state: string) => `file { '/f': content => ${state} } ~> service { s: ensure => ${state} }`;
  expect(summaries(diffOf(code('stopped'), code('running')))).not.toContain(RESTART);
});
