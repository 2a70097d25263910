import { describe, expect, test } from 'vitest';
import { CORE_TYPES, nameOfType } from '../../src-main/values/types/core';
import { openAtCursor } from './support';

const FILES = {
  'site/shop/manifests/web.pp': `# @param mode How it listens.
class shop::web (Enum['http', 'tls'] $mode = 'http', Integer $port) { $root = '/srv' }`,
  'site/shop/manifests/site.pp': 'define shop::site ($root) { }',
  'site/shop/functions/url.pp': '# Makes a URL.\nfunction shop::url(String $host, Integer $port = 80) { }',
  'site/shop/lib/puppet/functions/shop/slug.rb': `Puppet::Functions.create_function(:'shop::slug') do
  dispatch :slug do
    param 'String', :text
    optional_param 'Integer', :length
  end
end`,
  'site/shop/lib/puppet/type/till.rb': 'Puppet::Type.newtype(:till) do\n  ensurable\n  newparam(:float)\nend',
  'site/shop/templates/page.epp': '',
  'site/shop/files/logo.txt': '',
  'data/common.yaml': 'motd: hello\n',
};

const open = (body: string) =>
  openAtCursor({ ...FILES, 'site/shop/manifests/init.pp': `class shop ($given = 1) {\n  ${body}\n}` });

async function complete(body: string) {
  const { call, cursor } = await open(body);
  return call('editor/completions', cursor);
}

const labelsFor = async (body: string) => (await complete(body))?.items.map(({ label }) => label) ?? [];

describe('completion', () => {
  test.each([
    ['fi‸', ['file', 'shop::site', 'till', 'include', 'if'], ['shop::web']],
    ['include shop::‸', ['shop::web'], ['shop::site', 'file']],
    ["class { '‸': }", ['shop::web'], ['file']],
    ["file { '/a':\n    mo‸\n    owner => root,\n  }", ['mode', 'require'], ['owner', 'command']],
    ["file { '/a':‸", ['ensure'], []],
    ['Exec { pa‸ }', ['path'], ['mode']],
    ["till { 'a': ‸ }", ['ensure', 'float'], []],
    ["service { 'a': ensure => ‸ }", ['running'], ['file']],
    ["class { 'shop::web': mode => '‸' }", ['http', 'tls'], []],
    ['$early = 1\n  f($‸)\n  $late = 2', ['$given', '$early', '$facts', '$os'], ['$late']],
    ['f("${gi‸}")', ['given'], []],
    ['f($shop::web::‸)', ['$shop::web::port', '$shop::web::root'], []],
    ["f($facts['‸'])", ['os', 'networking'], ['family']],
    ["f($facts['os']['‸'])", ['family'], ['os']],
    ["package { 'nginx': }\n  f(Package['‸'])", ['nginx'], []],
    ["['a'].each |$n| { notify { \"n-${n}\": } }\n  notice(Notify['‸'])", ['n-a'], []],
    ['f(Opt‸)', ['Optional', 'Shop::Site'], []],
    ['$a = [1].‸', ['map', 'shop::url', 'shop::slug'], ['file_line']],
    ["lookup('‸')", ['motd'], []],
    ["epp('‸')", ['shop/page.epp'], ['shop/logo.txt']],
    ["f('puppet:///modules/‸')", ['puppet:///modules/shop/logo.txt'], []],
  ])('%j', async (body, offered, withheld) => {
    const labels = await labelsFor(body);
    expect(labels).toEqual(expect.arrayContaining(offered));
    expect(labels.filter((label) => withheld.includes(label))).toEqual([]);
  });

  test.each(['# fi‸', "notice('some te‸xt')", "include 'shop'‸"])('offers nothing at %j', async (body) => {
    expect(await labelsFor(body)).toEqual([]);
  });

  test("a class's parameters come with their type and comment, those without a default first", async () => {
    const answer = await complete("class { 'shop::web': p‸ }");
    expect(answer?.range).toEqual({ start: { line: 2, column: 24 }, end: { line: 2, column: 25 } });
    expect(answer?.items.slice(0, 2)).toMatchObject([
      { label: 'port', insert: 'port => ', detail: 'Integer, no default' },
      { label: 'mode', documentation: 'How it listens.' },
    ]);
  });

  test('a Hiera file is offered the keys of class parameters', async () => {
    const { call, cursor } = await openAtCursor({ ...FILES, 'data/common.yaml': 'shop::w‸' });
    const answer = await call('editor/completions', cursor);
    expect(answer?.items.map(({ label }) => label)).toEqual(['shop::web::mode', 'shop::web::port']);
  });
});

test('every core data type is offered with its meaning', async () => {
  const { items } = (await complete('$a = Str‸'))!;
  const explained = items.filter(({ documentation }) => documentation).map(({ label }) => label);
  expect(CORE_TYPES.map(nameOfType).filter((name) => !explained.includes(name))).toEqual([]);
});

describe('signature help', () => {
  async function activeParameter(body: string) {
    const { call, cursor } = await open(body);
    const help = await call('editor/signature', cursor);
    const signature = help?.signatures[help.activeSignature];
    const parameter = signature?.parameters[signature.activeParameter];
    return parameter && signature.label.slice(parameter.start, parameter.end);
  }

  test.each([
    ['shop::url(‸', 'String $host'],
    ["shop::url('a', ‸)", 'Integer $port = 80'],
    ["'a'.shop::url(‸)", 'Integer $port = 80'],
    ["shop::url(shop::slug('a', 1‸))", 'Integer $length?'],
    ["shop::url(shop::slug('a')‸)", 'String $host'],
    ["shop::url('a')‸", undefined],
    ["class { 'shop::web': port =>‸ }", 'Integer $port'],
    ["shop::site { 'a': root => [1, ‸] }", '$root'],
    ["shop::site { 'a': root => shop::url(‸) }", 'String $host'],
    ['Service { ensure => ‸', expect.stringMatching(/^ensure => .*running/)],
    ["shop::site { 'a': root => 1, ‸ }", undefined],
    ["shop::site { 'a': unheard_of => ‸ }", undefined],
  ])('%j', async (body, expected) => expect(await activeParameter(body)).toEqual(expected));

  test('names what a class has yet to be given', async () => {
    const { call, cursor } = await open("class { 'shop::web': mode => ‸, alias => a }");
    const [signature] = (await call('editor/signature', cursor))!.signatures;
    expect(signature.label).toMatch(/^shop::web \{ Enum.* \$mode = 'http', port, /);
    expect(signature.label).not.toContain('alias');
    expect(signature.parameters[0].documentation).toBe('How it listens.');
  });

  test('knows the built-in functions', async () => {
    expect(await activeParameter('join([1], ‸')).toMatch(/^String/);
  });
});
