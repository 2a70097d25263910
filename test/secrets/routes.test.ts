import { describe, expect, test } from 'vitest';
import { REDACTED } from '../../src-shared/json';
import { encrypt, ours } from '../support/eyaml';
import { manifest, opened, SITE } from './opened';
import { metadata } from '../support/metadata';

describe('a YAML alias to a secret', () => {
  const CONVERTED = 'lookup_options: {db::password: {convert_to: Sensitive}}\n';
  const ALIAS = 'db::password: &pw postgres\ncopy: {login: *pw}\nuser: postgres\n';

  test.each([
    ['that lookup_options convert', '', { 'data/common.yaml': CONVERTED + ALIAS }],
    [
      'that a class on other nodes wraps',
      '',
      {
        'data/common.yaml': ALIAS,
        'modules/db/manifests/init.pp': 'class db ($password) { $wrapped = Sensitive($password) }',
      },
    ],
    [
      'that only a third-party class wraps, which no node has',
      '',
      {
        'data/common.yaml': ALIAS,
        Puppetfile: "mod 'acme-db', '1.0.0'",
        'modules/db/metadata.json': metadata({ name: 'acme-db', version: '1.0.0' }),
        'modules/db/manifests/init.pp': 'class db ($password) { $wrapped = Sensitive($password) }',
      },
    ],
    [
      'that is itself the alias',
      '',
      { 'data/common.yaml': `${CONVERTED}copy: {login: &pw postgres}\ndb::password: *pw\nuser: postgres\n` },
    ],
    [
      'that a merge key makes a top-level key',
      '',
      {
        'data/common.yaml': `${CONVERTED}all: &all {db::password: &pw postgres}\n<<: *all\ncopy: {login: *pw}\nuser: postgres\n`,
      },
    ],
    [
      'inside a merged hash',
      "$wrapped = Sensitive(lookup('db')['login'])",
      { 'data/common.yaml': 'db: &db {login: postgres}\ncopy: {<<: *db}\nuser: postgres\n' },
    ],
  ])('%s is secret, and an equal word is not', async (_, code, files) => {
    const { call, parameters } = await opened(
      `notify { 'n': message => lookup('copy'); 'u': message => lookup('user') }\n${code}`,
      files,
    );
    expect(await parameters('n')).toEqual({ message: { login: REDACTED } });
    expect(await parameters('u')).toEqual({ message: 'postgres' });
    const answer = (key: string) => call('overview/lookup', { node: 'a', key });
    expect(JSON.stringify(await answer('copy'))).not.toContain('postgres');
    expect(await answer('user')).toMatchObject({ value: 'postgres' });
  });

  test('is masked in a lookup that no code makes, and other aliases are not', async () => {
    const { call } = await opened('', {
      'data/common.yaml': `${CONVERTED}db::password: &pw swordfish\nhost: &h db1\ncopy: [*pw, *h]\n`,
    });
    expect(await call('overview/lookup', { node: 'a', key: 'copy' })).toMatchObject({
      value: [REDACTED, 'db1'],
    });
  });
});

test.each([
  ["concat { '/a': show_diff => false }", true],
  ['concat { $path: show_diff => $shown }', true],
  ['Concat { show_diff => false }', true],
  ["concat { '/b': show_diff => false }", false],
  ['concat { $path: show_diff => true }', false],
])('whether an exported fragment is hidden where its collector has %s: %s', async (code, isHidden) => {
  const exporting = (word: string) => `@@concat::fragment { 'f': target => '/a', content => '${word}' }`;
  const { changes } = await opened(exporting('swordfish'), {
    'modules/concat/manifests/fragment.pp': 'define concat::fragment ($target, $content) {}',
    'modules/m/manifests/init.pp': `class m { ${code} Concat::Fragment <<| |>> }`,
  });
  expect(await changes({ [SITE]: manifest(exporting('marlin')) })).toMatchObject([
    {
      resource: '@@Concat::Fragment[f]',
      parameters: [isHidden ? { from: REDACTED, to: REDACTED } : { from: 'swordfish', to: 'marlin' }],
    },
  ]);
});

test.each([
  ['file { $title: content => $key, show_diff => false }', true],
  ['$line = "key=${key}"\nfile { $title: content => Sensitive($line) }', true],
  ["file { $title: content => inline_template('<%= @key %>'), show_diff => false }", true],
  ['m::inner { $title: text => "key=${key}" }', true],
  ['file { $title: content => $key }', false],
  ['file { $title: content => "key=${key}", show_diff => false, owner => $key }', false],
])('whether an exported define hides its parameter where its body is %s: %s', async (body, isHidden) => {
  const exporting = (word: string) => `@@m::outer { '/f': key => '${word}' }`;
  const { changes } = await opened(exporting('swordfish'), {
    'modules/m/manifests/outer.pp': `define m::outer ($key) { ${body} }`,
    'modules/m/manifests/inner.pp':
      'define m::inner ($text) { file { $title: content => $text, show_diff => false } }',
  });
  expect(await changes({ [SITE]: manifest(exporting('marlin')) })).toMatchObject([
    { parameters: [isHidden ? { from: REDACTED, to: REDACTED } : { from: 'swordfish', to: 'marlin' }] },
  ]);
});

test('an exported file is hidden where its collector turns the diff off', async () => {
  const exporting = (word: string) => `@@file { '/f': content => '${word}' }`;
  const { changes } = await opened(exporting('swordfish'), {
    'modules/m/manifests/init.pp': 'class m { File <<| |>> { show_diff => false } }',
  });
  const found = await changes({ [SITE]: manifest(exporting('marlin')) });
  expect(found).toHaveLength(1);
  expect(JSON.stringify(found)).not.toMatch(/swordfish|marlin/);
});

test('the value of a setting with secret => true is hidden', async () => {
  const { parameters } = await opened(
    "$key = 'swordfish'\nsetting { 's': value => $key, secret => true }\nnotify { 'n': message => $key }",
    { 'modules/setting/manifests/init.pp': 'define setting ($value, $secret) {}' },
  );
  expect(await parameters('n')).toEqual({ message: REDACTED });
});

const rubyFunction = (name: string, body: string, before = '') => ({
  [`modules/m/lib/puppet/functions/${name}.rb`]: `${before}
    Puppet::Functions.create_function(:${name}) do
      def ${name}(text = nil)
        ${body}
      end
    end`,
});

describe('what Ruby keeps for a later call', () => {
  test.each([
    ['a global', { ...rubyFunction('keep', '$kept = text; nil'), ...rubyFunction('give', '$kept.reverse') }],
    [
      'a helper',
      {
        ...rubyFunction(
          'keep',
          'Store.all << text; nil',
          'module Store; def self.all; @all ||= []; end; end',
        ),
        ...rubyFunction('give', 'Store.all.first'),
      },
    ],
    [
      'a required file, and altered',
      {
        'modules/m/lib/puppet_x/store.rb':
          'module PuppetX; module Store; class << self; attr_accessor :kept; end; end; end',
        'modules/m/lib/puppet_x/turn.rb': 'def turned = PuppetX::Store.kept.reverse',
        ...rubyFunction('keep', 'PuppetX::Store.kept = text; nil', "require 'puppet_x/store'"),
        ...rubyFunction('give', 'turned', "require 'puppet_x/turn'"),
      },
    ],
  ])('in %s is secret, and other results are not', async (_, files) => {
    const { parameters } = await opened(
      `keep(Sensitive('swordfish').unwrap)\nnotify { 'n': message => give(); 'u': message => turn('swordfish') }`,
      { ...files, ...rubyFunction('turn', 'text.reverse + " " + text') },
    );
    expect(await parameters('n')).toEqual({ message: REDACTED });
    expect(await parameters('u')).toEqual({ message: 'hsifdrows swordfish' });
  });

  test.each([
    ["inline_template('<% $kept = @key %>')", "inline_template('<%= $kept.reverse %>')", REDACTED],
    ["inline_epp('<%= $key %>')", "inline_epp('<%= $key.upcase %>', { 'key' => 'open' })", 'OPEN'],
  ])('after %s, %s shows %s', async (first, second, message) => {
    const { parameters } = await opened(
      `$key = Sensitive('swordfish').unwrap\n$first = ${first}\nnotify { 'n': message => ${second} }`,
    );
    expect(await parameters('n')).toEqual({ message });
  });

  test('in an instance variable is secret', async () => {
    const { parameters } = await opened(
      `keep(Sensitive('swordfish').unwrap)\nnotify { 'n': message => keep() }`,
      rubyFunction('keep', 'text ? (@kept = text; nil) : @kept.reverse'),
    );
    expect(await parameters('n')).toEqual({ message: REDACTED });
  });
});

test.each(['a%{swordfish}b', 'a%{::swordfish.x}', "a%{swordfish('x')}"])(
  'no message repeats what Hiera takes for a name in the decrypted %s',
  async (password) => {
    const { call, report } = await opened("notify { 'n': message => lookup('key') }", {
      'hiera.yaml':
        'version: 5\nhierarchy: [{name: a, lookup_key: eyaml_lookup_key, path: a.eyaml, options: {pkcs7_private_key: key.pem}}]\n',
      'key.pem': ours.pem,
      'data/a.eyaml': `key: ${encrypt(password)}\n`,
    });
    const { diagnostics } = await report();
    expect(diagnostics[0]?.message).toContain(REDACTED);
    const answer = await call('overview/lookup', { node: 'a', key: 'key' });
    expect(JSON.stringify([diagnostics, answer])).not.toContain('swordfish');
  },
);

test.each([
  ['raise "cannot use #{text.reverse} here"', `cannot use ${REDACTED} here`],
  ['raise "cannot use #{text[0, 3].upcase} here"', `cannot use ${REDACTED} here`],
  ['Integer(text.tr("a-z", "b-za"))', `invalid value for Integer(): "${REDACTED}"`],
  ['File.exist?("/srv/key") or raise "cannot use #{text.reverse}"', `Ruby failed: cannot use ${REDACTED}`],
  ['nil.shout', 'undefined method'],
])('an exception keeps its wording and nothing made of a secret: %s', async (ruby, shown) => {
  const { report } = await opened("check(Sensitive('swordfish').unwrap)", rubyFunction('check', ruby));
  const { diagnostics } = await report();
  expect(diagnostics.map(({ message }) => message).join('\n')).toContain(shown);
  expect(JSON.stringify(diagnostics)).not.toMatch(/hsifdrows|SWO|txpsegjti/);
});

test('so does one in a template', async () => {
  const { report } = await opened("$key = Sensitive('swordfish').unwrap\n$text = template('m/a.erb')", {
    'modules/m/templates/a.erb': '<% raise "cannot use #{@key.reverse} here" %>',
  });
  expect((await report()).diagnostics[0]?.message).toContain(`cannot use ${REDACTED} here`);
});

describe('a password that is wrapped only later', () => {
  const DB = 'modules/db/manifests/init.pp';

  test.each([
    ["class { 'db': pin => 'swordfish' }", 'class db (Enum[a] $pin) { $wrapped = Sensitive($pin) }'],
    ['include db', "class db (Enum[a] $pin = 'swordfish') { $same = $pin $wrapped = Sensitive($same) }"],
    [
      "db { 'a': password => 'swordfish' }",
      'define db (Enum[a] $password) { $url = Sensitive("x:${password}") }',
    ],
    ['include db', 'class db { $pin = \'swordfish\' $wrapped = [fail("bad ${pin}"), Sensitive($pin)] }'],
    [
      "class { 'db': password => 'swordfish' }",
      'class db (Enum[a] $password) { other { a: given => $password } }',
    ],
  ])('is not quoted by the error of %s with %s', async (code, db) => {
    const { diagnostics } = await (await opened(code, { [DB]: db })).report();
    expect(diagnostics[0]?.message).toContain(REDACTED);
    expect(JSON.stringify(diagnostics)).not.toContain('swordfish');
  });

  test('leaves the other values in an error readable', async () => {
    const db = 'class db (Enum[a] $user, $password) { $url = Sensitive("${user}:${password}") }';
    const { report } = await opened("class { 'db': user => 'robert', password => 'swordfish' }", {
      [DB]: db,
    });
    expect((await report()).diagnostics[0]?.message).toContain('robert');
  });

  test('is starred as a default in a signature', async () => {
    const { call } = await opened('include db', {
      [DB]: "class db (Pattern['s'] $pin = 'swordfish', $code = marlin, $user = 'robert') { $wrapped = Sensitive($pin) }",
      'modules/db/manifests/config.pp': 'class db::config { $wrapped = Sensitive($db::code) }',
    });
    const hover = await call('editor/hover', { path: SITE, position: { line: 2, column: 10 }, node: 'a' });
    expect(hover?.parts[0]?.text).toBe(
      "class db (\n  Pattern['s'] $pin = '*********',\n  $code = ******,\n  $user = 'robert'\n)",
    );
  });
});

test('a fact that the code makes secret is masked among the facts of a query', async () => {
  const { call } = await opened(
    `notify { 'n': message => Sensitive($facts['code']) }
    file { '/hidden': content => $::db_password, show_diff => false }`,
    { 'facts/a.yaml': 'code: marlin\ndb_password: swordfish\nzone: north' },
  );
  const text = "SELECT value FROM facts WHERE name IN ('code', 'db_password', 'zone') ORDER BY name";
  expect((await call('overview/query', { text })).rows).toEqual([[REDACTED], [REDACTED], ['north']]);
});
