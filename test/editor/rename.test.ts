import { describe, expect, test } from 'vitest';
import { openAtCursor } from './support';

const INIT = 'site/shop/manifests/init.pp';
const WEB = 'site/shop/manifests/web.pp';

async function rename(files: Record<string, string>, newName: string) {
  const { call, cursor } = await openAtCursor(files);
  const plan = await call('editor/plan-rename', { ...cursor, newName });
  return { ...plan, texts: Object.fromEntries(plan.files.map(({ path, after }) => [path, after])) };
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
