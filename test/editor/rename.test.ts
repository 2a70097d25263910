import { describe, expect, test } from 'vitest';
import { openAtCursor } from './support';

const INIT = 'site/shop/manifests/init.pp';
const WEB = 'site/shop/manifests/web.pp';

async function rename(files: Record<string, string>, newName: string) {
  const { call, cursor } = await openAtCursor(files);
  const plan = await call('editor/plan-rename', { ...cursor, newName });
  const moves = plan.files.flatMap(({ path, movesTo }) => (movesTo ? { from: path, to: movesTo } : []));
  return {
    ...plan,
    moves,
    texts: Object.fromEntries(plan.files.map(({ path, shown }) => [path, shown.after])),
  };
}

test('a variable is renamed in its own scope only', async () => {
  const { texts } = await rename(
    { [INIT]: 'class shop { $‸a = 1 f("${a}$a") [1].each |$a| { f($a) } }' },
    '$size',
  );
  expect(texts).toEqual({ [INIT]: 'class shop { $size = 1 f("${size}$size") [1].each |$a| { f($a) } }' });
});

test('a parameter takes its attributes, templates, comment and Hiera keys along', async () => {
  const files = (name: string) => ({
    [WEB]: `# @param ${name} Where.\nclass shop::web ($${name}) { template('shop/a.erb') inline_template('<%= @${name} %>') }`,
    [INIT]: `class shop { class { 'shop::web': ${name} => lookup('shop::web::${name}') } f($::shop::web::${name}) }`,
    'site/shop/templates/a.erb': `port <%= @${name} %> <%= scope['shop::web::${name}'] %>`,
    'data/common.yaml': `'shop::web::${name}': 1\nx: "%{lookup('shop::web::${name}')}"\nlookup_options:\n  shop::web::${name}: {}\n`,
  });
  const before = { ...files('port'), 'data/other.yaml': 'shop::port: 1\nport: 2' };
  const { texts } = await rename({ ...before, [WEB]: before[WEB].replace('($', '($‸') }, 'listen');
  expect(texts).toEqual(files('listen'));
});

test('a class takes its file, references, variables and Hiera keys along', async () => {
  const files = (name: string, reference: string) => ({
    [WEB]: `class shop::${name} ($port) { }`,
    [INIT]: `class shop { include ::shop::${name}, shop::web::tls f(Class['${reference}'], $shop::${name}::port) }`,
    'data/common.yaml': `classes:\n  - shop::${name}\nshop::${name}::port: 1\nshop::web::tls::on: true\n`,
  });
  const before = files('web', 'Shop::Web');
  const plan = await rename({ ...before, [WEB]: before[WEB].replace('web', 'w‸eb') }, 'shop::http::front');
  expect(plan.texts).toEqual(files('http::front', 'Shop::Http::Front'));
  expect(plan.moves).toEqual([{ from: WEB, to: 'site/shop/manifests/http/front.pp' }]);
});

test('a define keeps its capitals, and what is left of the old name is pointed out', async () => {
  const { texts, cautions } = await rename(
    {
      [WEB]: 'define shop::web { }',
      [INIT]: "class shop {\n shop::w‸eb { 'a': }\n Shop::Web <| |>\n f('Shop::Web[a]')\n}",
    },
    'shop::site',
  );
  expect(texts[INIT]).toBe("class shop {\n shop::site { 'a': }\n Shop::Site <| |>\n f('Shop::Web[a]')\n}");
  expect(cautions).toEqual([`The old name still appears at ${INIT}:4.`]);
});

test("a define's parameter stays lined up, and its keys inside Hiera hashes are pointed out", async () => {
  const { texts, cautions } = await rename(
    {
      [WEB]: 'define shop::web (\n  $t‸ls       = 1,\n  $redirects = 2,\n) { }',
      'data/common.yaml': 'sites:\n  www:\n    tls: true\n    proto: tls\n',
    },
    'secure',
  );
  expect(texts[WEB]).toContain('  $secure    = 1,\n  $redirects = 2');
  expect(cautions).toContain('The old name still appears at data/common.yaml:3.');
});

test.each([
  "Shop::Web <| (title == 'port' or NAME == 1) and NAME != 2 |> { NAME => 3 }",
  'Shop::Web <<| NAME == port |>> File <| port == 1 |>',
  "Shop::Web { NAME => 1 } Shop::Web['a'] { NAME +> 2 }",
  "Resource['shop::web'] { NAME => 1 } Resource[Shop::Web, 'a'] { NAME => 2 }",
  "shop::web { 'a': * => $more + { 'NAME' => { 'port' => 1 } } }",
  "create_resources('shop::web', { 'port' => { 'NAME' => 1 } }, { NAME => 2 })",
  "ensure_resource('shop::web', 'port', { 'NAME' => 1 })",
  "f(Shop::Web['port']['NAME'], getparam(Shop::Web['a'], 'NAME'))",
])("a define's parameter is renamed in %s", async (code) => {
  const manifest = (name: string) => `class shop { ${code.replaceAll('NAME', name)} }`;
  const { texts } = await rename(
    { [WEB]: 'define shop::web ($‸port) { }', [INIT]: manifest('port') },
    'listen',
  );
  expect(texts[INIT]).toBe(manifest('listen'));
});

test("a class's parameter is renamed in the default body", async () => {
  const manifest = (name: string) => `class shop { class { default: ${name} => 1; 'shop::web': } }`;
  const { texts } = await rename(
    { [WEB]: 'class shop::web ($‸port) { }', [INIT]: manifest('port') },
    'listen',
  );
  expect(texts[INIT]).toBe(manifest('listen'));
});

test("data is renamed wherever Hiera reads it, and a module's tests are not", async () => {
  const key = 'shop::web::port: 1\n';
  const { texts } = await rename(
    {
      [WEB]: 'class shop::web ($‸port) { }',
      'hiera.yaml':
        'version: 5\ndefaults: { datadir: hiera, data_hash: yaml_data }\nhierarchy: [{ name: a, path: "%{tier}/a.yaml" }]',
      'hiera/test/a.yaml': key,
      'site/shop/spec/a.yaml': key,
    },
    'listen',
  );
  expect(Object.keys(texts)).toEqual([WEB, 'hiera/test/a.yaml']);
});

test.each([
  ['yaml', '--- { a: 1, shop::web::NAME: 2 }'],
  ['yaml', 'defaults: &all\n  shop::web::NAME: 2\n<<: *all\nother:\n  shop::web::port: 3\n'],
  ['yaml', '"a b":\n  c: 1\nshop::web::NAME: 2\nshop::web::NAME: 3\n'],
  ['yaml', 'shop::web::NAME: 2\nhalf: [typed\n'],
  ['json', '{"a":"%{lookup(\\"shop::web::NAME\\")}","shop::web::NAME":2}'],
  ['conf', '"shop::web::NAME" = 2\nlookup_options { "shop::web::NAME" { merge = deep } }\n'],
])('a Hiera key is renamed in the %s file %j', async (ending, text) => {
  const path = `data/other.${ending}`;
  const { texts } = await rename(
    { [WEB]: 'class shop::web ($‸port) { }', [path]: text.replaceAll('NAME', 'port') },
    'listen',
  );
  expect(texts[path]).toBe(text.replaceAll('NAME', 'listen'));
});

test.each([
  ['class shop::web ($‸port) { }', 'port', 'listen', "defined('$shop::web::NAME')"],
  ['class shop::web ($‸port) { }', 'port', 'listen', "getvar('shop::web::NAME.port')"],
  ['class shop::web ($‸port) { }', 'port', 'listen', "lookup({ merge => deep, name => 'shop::web::NAME' })"],
  ['class shop::w‸eb { }', 'shop::web', 'shop::front', "defined('NAME')"],
  ['define shop::w‸eb { }', 'shop::web', 'shop::front', "defined('file', 'NAME')"],
])('%s is renamed from %s to %s in %s', async (definition, name, newName, call) => {
  const manifest = (each: string) => `class shop { $a = ${call.replace('NAME', each)} }`;
  const { texts } = await rename({ [WEB]: definition, [INIT]: manifest(name) }, newName);
  expect(texts[INIT]).toBe(manifest(newName));
});

describe('lookup_options', () => {
  const PARAMETER = 'class shop::web ($‸port, $host) { }';
  const CLASS = 'class shop::w‸eb ($port) { }';
  const data = (key: string) =>
    `lookup_options:\n  '^other':\n    merge: deep\n  ${key}: { merge: deep }\nshop::db::port: 1\n`;

  test.each([
    [PARAMETER, 'listen', 'shop::web::port', 'shop::web::listen'],
    [PARAMETER, 'listen', "'^shop::web::(port|host)$'", "'^shop::web::(listen|host)$'"],
    [PARAMETER, 'listen', '"^shop::.*::port$"', '"^shop::.*::port$|^shop::web::listen$"'],
    [CLASS, 'shop::front', '^shop::web::.*', '^shop::front::.*'],
    [CLASS, 'shop::front', '^shop::(web|db)::', '^shop::(web|db)::|^shop::front::port$'],
  ])('follow %s to %s in %s', async (manifest, newName, before, after) => {
    const { texts } = await rename({ [WEB]: manifest, 'data/common.yaml': data(before) }, newName);
    expect(texts['data/common.yaml']).toBe(data(after));
  });

  test('that would newly cover the key are pointed out', async () => {
    const { cautions } = await rename({ [WEB]: PARAMETER, 'data/common.yaml': data('^.*listen') }, 'listen');
    expect(cautions[0]).toContain('The pattern at data/common.yaml:4');
  });
});

test.each([
  ['3', 'size'],
  ['7', 'a'],
])('in Puppet %s a bare name in ERB becomes %s', async (version, bare) => {
  const template = (name: string, other: string) =>
    `\ufeff<%= @${name} %><%= ${other} if has_variable?('${name}') %><% [1].each { |a| a } %>`;
  const path = 'site/shop/templates/a.erb';
  const { texts } = await rename(
    {
      'catwalk.yaml': `puppet: ${version}\n`,
      [INIT]: "class shop { $‸a = 1\n $b = template('shop/a.erb') }",
      [path]: template('a', 'a'),
    },
    'size',
  );
  expect(texts[path]).toBe(template('size', bare));
});

describe('a rename is refused', () => {
  test.each([
    ['for a name in use', { [INIT]: 'class shop { $‸a = 1 $b = 2 }' }, 'b', 'already in use'],
    ['where it would hide a fact', { [INIT]: 'class shop { $‸a = 1 f($b) }' }, 'b', 'already in use'],
    [
      'where a lambda would hide it',
      { [INIT]: 'class shop { $‸a = 1 [1].each |$b| { f($a) } }' },
      'b',
      'would hide',
    ],
    ['for a metaparameter', { [INIT]: 'class shop ($‸a) { }' }, 'require', 'already takes'],
    ['for a bad name', { [INIT]: 'class shop { $‸a = 1 }' }, 'B-1', 'begins with'],
    ['for a fact', { [INIT]: 'class shop { f($ker‸nel) }' }, 'b', 'not defined in this codebase'],
    ['for a core type', { [INIT]: "class shop { fi‸le { 'a': } }" }, 'b', 'Only a variable'],
    ['into a missing module', { [WEB]: 'class shop::w‸eb { }' }, 'store::web', 'no module store'],
    ['beside a syntax error', { [INIT]: 'class shop { $‸a = 1 f(, }' }, 'b', 'syntax error'],
    [
      'in a third-party module',
      { 'modules/ntp/metadata.json': '{}', 'modules/ntp/manifests/init.pp': 'class ntp ($‸a) { }' },
      'b',
      'third-party',
    ],
    [
      'in a template that another class renders too',
      {
        [INIT]: "class shop { $‸a = 1 template('shop/a.erb') }",
        [WEB]: "class shop::web { $a = 2 template('shop/a.erb') }",
        'site/shop/templates/a.erb': '<%= @a %>',
      },
      'b',
      'also rendered elsewhere',
    ],
  ])('%s', async (_, files, newName, reason) => {
    await expect(rename(files, newName)).rejects.toMatchObject({
      code: 'cannot-rename',
      message: expect.stringContaining(reason),
    });
  });
});
