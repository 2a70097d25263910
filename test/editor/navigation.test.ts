import { describe, expect, test } from 'vitest';
import { openWorkbench } from '../support/workbench';
import { openAtCursor, placesOf } from './support';

const FILES = {
  'site/shop/manifests/base.pp': "class shop::base {\n  $user = 'www'\n}",
  'site/shop/manifests/web.pp': 'class shop::web (\n  $port = 80,\n) { }',
  'site/shop/manifests/site.pp': 'define shop::site (\n  $root,\n) { }',
  'site/shop/functions/url.pp': '\nfunction shop::url() { 1 }',
  'site/shop/types/port.pp': 'type Shop::Port = Integer',
  'site/shop/lib/puppet/functions/shop/slug.rb':
    "# Slugs.\nPuppet::Functions.create_function(:'shop::slug') do\nend",
  'site/shop/lib/puppet/parser/functions/old.rb': '\n\nPuppet::Parser::Functions.newfunction(:old) { }',
  'site/shop/lib/puppet/type/till.rb':
    'Puppet::Type.newtype(:till) do\n  newparam(:name)\n  newproperty(:float)\nend',
  'site/shop/templates/page.epp': '<%- |\n  $heading,\n| -%>',
  'site/shop/files/logo.txt': 'logo',
  'data/common.yaml': '---\nshop::web::port: 8080\nmotd: hello\n',
  'data/nodes/web.example.com.yaml': 'motd: hi\n',
};

async function definitionIn(files: Record<string, string>) {
  const { call, cursor } = await openAtCursor({ ...FILES, ...files });
  return placesOf(await call('editor/definition', cursor));
}

const inShop = (body: string) => ({
  'site/shop/manifests/init.pp': `class shop inherits shop::base {\n${body}\n}`,
});

describe('go to definition', () => {
  test.each([
    ['include ::shop::w‸eb', 'web.pp:1'],
    ["class { 'shop::w‸eb': }", 'web.pp:1'],
    ["f(Class['Shop::W‸eb'])", 'web.pp:1'],
    ["class { 'shop::web': po‸rt => 1 }", 'web.pp:2'],
    ['f("${sh‸op::web::port}")', 'web.pp:2'],
    ["shop::si‸te { 'a': }", 'site.pp:1'],
    ['Shop::Site <| |> { ro‸ot => 1 }', 'site.pp:2'],
    ["create_resources('shop::si‸te', {})", 'site.pp:1'],
    ['f($us‸er)', 'base.pp:2'],
    ['1.shop::u‸rl', 'url.pp:2'],
    ['shop::sl‸ug(1)', 'slug.rb:2'],
    ['ol‸d(1)', 'old.rb:3'],
    ['f(Shop::Po‸rt)', 'port.pp:1'],
    ["till { 'a': flo‸at => 1 }", 'till.rb:3'],
    ["epp('shop/pa‸ge')", 'page.epp:1'],
    ['epp("${module_name}/page.epp", { head‸ing => 1 })', 'page.epp:2'],
    ["f('puppet:///modules/shop/lo‸go.txt')", 'logo.txt:1'],
    ["file { ['/a',\n'/b']: }\nf(File['/‸b'])", 'init.pp:3'],
    ['$a = 1\n[1].each |$b| {\n$a = $‸a\n}', 'init.pp:2'],
    ['$a = 1\n[1].each |$a| {\nf($‸a)\n}', 'init.pp:3'],
    ['$a = 1\n$b = @("E")\n${‸a}\nE', 'init.pp:2'],
    ['file { "a" mode =>\nif { include shop::w‸eb', 'web.pp:1'],
  ])('%j', async (body, place) => expect(await definitionIn(inShop(body))).toEqual([place]));

  test('a reference by alias or computed title is found through the node', async () => {
    const body =
      "$n = 'conf'\nfile { '/a': alias => 'app-conf' }\nnotify { 'b': require => File[\"ap‸p-${n}\"] }";
    expect(await definitionIn(inShop(body))).toEqual(['init.pp:3']);
  });

  test('a lookup leads to every level that has the key, the winner first', async () => {
    expect(await definitionIn(inShop("$a = lookup('mo‸td')"))).toEqual([
      'web.example.com.yaml:1',
      'common.yaml:3',
    ]);
  });

  test('a key leads to its parameter or its lookups, and a parameter back to its keys', async () => {
    expect(await definitionIn({ 'data/common.yaml': 'shop::web::po‸rt: 1' })).toEqual(['web.pp:2']);
    expect(await definitionIn({ ...inShop("lookup('motd')"), 'data/common.yaml': 'mo‸td: 1' })).toEqual([
      'init.pp:2',
    ]);
    const parameter = { 'site/shop/manifests/web.pp': 'class shop::web ($po‸rt) { }' };
    expect(await definitionIn(parameter)).toEqual(['common.yaml:2']);
  });

  test('an ERB variable leads to the class that renders the template', async () => {
    const files = {
      ...inShop("$size = 1\ntemplate('shop/a.erb')"),
      'site/shop/templates/a.erb': '<%= @si‸ze %>',
    };
    expect(await definitionIn(files)).toEqual(['init.pp:2']);
  });

  test('Puppet 3 finds a relative class name', async () => {
    expect(await definitionIn({ ...inShop('include w‸eb'), 'catwalk.yaml': 'puppet: 3' })).toEqual([
      'web.pp:1',
    ]);
  });

  test('a module opened on its own finds its own classes', async () => {
    const { call } = await openWorkbench({
      'metadata.json': '{ "name": "acme-shop" }',
      'manifests/init.pp': 'class shop { include shop::web }',
      'manifests/web.pp': 'class shop::web { }',
    });
    const answer = await call('editor/definition', {
      path: 'manifests/init.pp',
      position: { line: 1, column: 25 },
    });
    expect(placesOf(answer)).toEqual(['web.pp:1']);
  });

  test('a name that is defined nowhere has no answer', async () => {
    expect(await definitionIn(inShop('include no‸where'))).toBeUndefined();
  });
});

describe('references', () => {
  async function referencesIn(files: Record<string, string>) {
    const { call, cursor } = await openAtCursor({ ...FILES, ...files });
    return placesOf(await call('editor/references', cursor))?.sort();
  }

  test("a parameter's are in code, templates and data, but not other variables of that name", async () => {
    const places = await referencesIn({
      ...inShop("class { 'shop::web': port => 1 }\nf($shop::web::port)\n$port = 2"),
      'site/shop/manifests/web.pp': "class shop::web ($po‸rt) {\ntemplate('shop/a.erb')\n}",
      'site/shop/templates/a.erb': 'me@port\n<%= @port %>',
    });
    expect(places).toEqual(['a.erb:2', 'common.yaml:2', 'init.pp:2', 'init.pp:3', 'web.pp:1']);
  });

  test("a resource's are its declaration and what points at it", async () => {
    const body = "service { 'ng‸inx': }\npackage { 'nginx': notify => Service[nginx] }\nf(Package['nginx'])";
    expect(await referencesIn(inShop(body))).toEqual(['init.pp:2', 'init.pp:3']);
  });

  test("a template's are the calls that render it", async () => {
    const files = { ...inShop("epp('shop/page')"), 'site/shop/templates/page.epp': 'te‸xt' };
    expect(await referencesIn(files)).toEqual(['init.pp:2']);
  });
});

test('the outline nests, and brackets and comments fold', async () => {
  const text = "# a\n# b\nclass shop ($p) {\n  $v = 1‸\n  file { '/a':\n    mode => 1,\n  }\n}";
  const { call, cursor } = await openAtCursor({ 'site/shop/manifests/init.pp': text });
  const { outline, folds } = await call('editor/structure', cursor);
  expect(outline).toMatchObject([
    { name: 'shop', children: [{ name: '$p' }, { name: '$v' }, { name: "file '/a'" }] },
  ]);
  expect(folds.map(({ firstLine, lastLine }) => `${firstLine}-${lastLine}`)).toEqual(['1-2', '3-7', '5-6']);
});
