import { describe, expect, test } from 'vitest';
import { codesOf, lines, SITE, vendored } from './support';

const FILE = "file { '/f': owner => 'app' }";

describe('owners', () => {
  test.each([
    [FILE, ['unmanaged-owner']],
    [`@user { 'app': } ${FILE}`, ['unmanaged-owner']],
    [`user { 'app': ensure => absent } ${FILE}`, ['unmanaged-owner']],
    ["cron { 'c': user => 'app' } exec { '/e': group => 'ops' }", ['unmanaged-owner', 'unmanaged-owner']],
    [`package { 'p': } ${FILE}`, ['unmanaged-owner']],
    [`package { 'p': } -> notify { 'n': } -> ${FILE}`, []],
    [`exec { '/sbin/useradd app': } -> ${FILE}`, []],
    ["file { '/f': owner => 'root', group => 'adm' } file { '/g': owner => 1000 }", []],
    ["file { '/f': owner => 'app', ensure => absent }", []],
    [`user { 'app': } ${FILE}`, []],
    ["user { 'app': } file { '/f': owner => 'app', group => 'app' }", []],
    [`${FILE} -> user { 'app': }`, ['owner-created-later']],
    ["group { 'ops': } exec { '/e': group => 'ops' }", ['owner-created-later']],
    ["group { 'ops': } -> notify { 'n': } -> exec { '/e': group => 'ops' }", []],
  ])('%s', (code, codes) => expect(codesOf(code)).toEqual(codes));
});

describe('collectors', () => {
  const PACKAGE = "notify { ['a', 'b']: } package { 'p': require => Notify['a'] }";
  test.each([
    [`${PACKAGE} Package <| |> { require => Notify['b'] }`, ['collector-replaces-relationship']],
    [`${PACKAGE} Package <| |> { require +> Notify['b'] }`, []],
    [`${PACKAGE} Package <| |> { require => Notify['a', 'b'] }`, []],
    [`${PACKAGE} Package <| |> { require => undef }`, []],
    ["Package <| tag == 'x' |>", ['empty-collector']],
    ["define d { Package <| title == $name |> } d { ['p', 'q']: } package { 'p': }", []],
    ['Host <<| |>>', ['unknown-offline']],
    [
      "package { 'p': } package { 'q': provider => apt } Package <| provider == 'apt' |>",
      ['collector-misses-default'],
    ],
  ])('%s', (code, codes) => expect(codesOf(code)).toEqual(codes));

  test("a third party's empty collector is its own business", () => {
    expect(codesOf({ [SITE]: 'include m', ...vendored('m', { init: 'class m { Package <| |> }' }) })).toEqual(
      [],
    );
  });
});

describe('ordering a class', () => {
  const code = (body: string, rest = '') =>
    `class part { notify { 'part': } } class whole { ${body} } include whole notify { 'n': } -> Class['whole'] ${rest}`;
  test.each([
    [code('include part'), ['uncontained-class']],
    [code("class { 'part': }"), ['uncontained-class']],
    [code('contain part'), []],
    [code("include part notify { 'anchor': } -> Class['part']"), []],
    [code('include part', 'class other { include part } include other'), []],
  ])('%s', (manifest, codes) => expect(codesOf(manifest)).toEqual(codes));
});

describe('silencing', () => {
  test.each([
    [lines(`${FILE} # catwalk:ignore unmanaged-owner`), []],
    [lines('# catwalk:ignore empty-collector, unmanaged-owner', FILE), []],
    [lines('# catwalk:ignore', FILE), []],
    [lines(FILE, '', '# catwalk:ignore-file unmanaged-owner'), []],
    [lines('# catwalk:ignore empty-collector', FILE), ['unmanaged-owner']],
    [lines('# catwalk:ignore unmanaged-owner', '', FILE), ['unmanaged-owner']],
    [lines("file { 'f': } # catwalk:ignore invalid-resource"), ['invalid-resource']],
  ])('%j', (code, codes) => expect(codesOf(code)).toEqual(codes));

  test('by setting', () => expect(codesOf(FILE, { silenced: ['unmanaged-owner'] })).toEqual([]));
});

test("another module's plugin class floats on purpose, and its server does not", () => {
  const code = (resource: string) =>
    `class other::part { ${resource} { '/x': } } class whole { include other::part } include whole notify { 'n': } -> Class['whole']`;
  expect([codesOf(code('file')), codesOf(code('service'))]).toEqual([[], ['uncontained-class']]);
});

test("of a third party's unset variables, only those that a fact could set are reported", () => {
  const codes = (variable: string) =>
    codesOf({ [SITE]: 'include m', ...vendored('m', { init: `class m { $x = ${variable} }` }) });
  expect([codes('$m::unset'), codes('$::unset')]).toEqual([[], ['unknown-variable']]);
});
