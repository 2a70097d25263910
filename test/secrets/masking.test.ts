import { describe, expect, test } from 'vitest';
import { starredSource } from '../../src-main/analysis/secrets/in-source';
import { maskOf } from '../../src-main/analysis/secrets/mask';
import { toCatalog } from '../../src-main/compiler';
import { REDACTED } from '../../src-shared/json';
import { compileFiles } from '../support/compile';
import { encrypt, ours } from '../support/eyaml';
import { manifest, opened, SITE } from './opened';

describe('what stays readable', () => {
  test.each([
    ['"port=80\\nkey=${key}\\n"', `port=80\nkey=${REDACTED}\n`],
    ['"port=80 sum=${sha1($key)}"', `port=80 sum=${REDACTED}`],
    [
      `inline_template('port: 80\nkey: "<%= @key.reverse %>"\nuser: app')`,
      `port: 80\nkey: "${REDACTED}"\nuser: app`,
    ],
    [`join(['port=80', "key=\${key}"], ';')`, `port=80;key=${REDACTED}`],
    [`{ 'port' => 'p80', 'key' => $key }['port'].upcase`, 'P80'],
  ])('%s', async (content, shown) => {
    const { parameters } = await opened(
      `$key = Sensitive('Xk3-vQ9z').unwrap\nfile { '/a': content => ${content} }`,
    );
    expect((await parameters('/a'))?.content).toBe(shown);
  });

  test.each(['postgres', 'pg', '5432'])('a value that only happens to equal the secret %s', async (word) => {
    const { parameters, report } = await opened(`
      $password = Sensitive('${word}').unwrap
      notify { '${word}': message => "runs as ${word}" }
      notify { 'login': message => "password \${password}" }
      warning("wrong password \${password}")`);
    expect(await parameters(word)).toEqual({ message: `runs as ${word}` });
    expect(await parameters('login')).toEqual({ message: `password ${REDACTED}` });
    expect((await report()).diagnostics[0]?.message).toContain(`wrong password ${REDACTED}`);
  });
});

test.each([
  ['unset', '<SERVICE DEFAULT>', '$value, show_diff => false', '<SERVICE DEFAULT>'],
  ['unset', '<SERVICE DEFAULT>', 'Sensitive($value)', REDACTED],
  ['db_password', 'swordfish', '$value, show_diff => false', REDACTED],
  ['seed', 'Xk3-vQ9z', '$value, show_diff => false', REDACTED],
])('the fact %s, %s, as content => %s reads %s elsewhere', (name, value, content, elsewhere) => {
  const compilation = compileFiles(
    `$value = $facts['${name}']
    file { '/hidden': content => ${content} }
    file { '/open': content => $facts['${name}'] }`,
    { facts: { [name]: value } },
  );
  const { resources } = maskOf(compilation).catalog(toCatalog(compilation), compilation);
  expect(resources.slice(-2).map(({ parameters }) => parameters?.content)).toEqual([REDACTED, elsewhere]);
});

describe('a value that goes into a secret text', () => {
  const filesWith = (attributes: string) => ({
    'data/common.yaml': 'login::password: swordfish\nlogin::user: app\n',
    'modules/login/manifests/init.pp': `class login ($user, $password) {
      user { $user: }
      file { '/a': ${attributes} }
    }`,
  });

  test.each([
    'content => Sensitive("${user}:${password}")',
    'content => Sensitive(sha256("${user}:${password}"))',
    "content => inline_template('<%= @user %>:<%= @password %>'), show_diff => false",
  ])('is secret too, unless it is also used openly: %s', async (attributes) => {
    const { call, parameters } = await opened('include login', filesWith(attributes));
    expect(await parameters('Login')).toEqual({ user: 'app', password: REDACTED });
    const answer = (key: string) => call('overview/lookup', { node: 'a', key });
    expect(await answer('login::password')).toMatchObject({ value: REDACTED });
    expect(await answer('login::user')).toMatchObject({ value: 'app' });
  });
});

test.each([
  ['a key that is not there', '$x = lookup($secret)', {}],
  ['a class that is not there', 'include $secret', {}],
  ['YAML that reads it as an alias', "lookup('key')", { 'data/common.yaml': 'key: *swordfish\n' }],
  ['YAML that reads it as an anchor', "lookup('key')", { 'data/common.yaml': 'key: &swordfish!\n' }],
  ['a misplaced alias()', "lookup('key')", { 'data/common.yaml': `key: "swordfish%{alias('x')}"\n` }],
])('no field of an error has the secret: %s', async (_, code, files) => {
  const wrap = code.includes('$secret') ? "$secret = Sensitive('swordfish').unwrap\n" : '';
  const { diagnostics } = await (await opened(wrap + code, files)).report();
  expect(diagnostics).toMatchObject([{ severity: 'error' }]);
  expect(JSON.stringify(diagnostics)).not.toContain('swordfish');
});

describe('a Hiera key that is wrapped in one place is secret in all', () => {
  const data = {
    'data/common.yaml': `db::password: swordfish\ndb::port: '5432'\ndsn: "app:%{lookup('db::password')}"\n`,
  };

  test.each([
    'class db ($password, $port) { $wrapped = Sensitive($password) }',
    "class db { $wrapped = Sensitive.new(lookup('db::password')) }",
    "class db { $key = lookup('db::password') $wrapped = Sensitive($key) }",
  ])('also on a node without %s', async (db) => {
    const { call, parameters } = await opened(
      `notify { 'n': message => "\${lookup('db::port')} \${lookup('db::password')}" }`,
      {
        ...data,
        'modules/db/manifests/init.pp': db,
      },
    );
    expect(await parameters('n')).toEqual({ message: `5432 ${REDACTED}` });
    expect(await call('overview/lookup', { node: 'a', key: 'dsn' })).toMatchObject({ value: REDACTED });
  });
});

test('a secret stays one where Hiera interpolates it', async () => {
  const { parameters } = await opened(
    `$wrapped = Sensitive(lookup('db')['password'])\nnotify { 'n': message => lookup('dsn') }`,
    { 'data/common.yaml': `db: {password: swordfish}\ndsn: "app:%{lookup('db.password')}"\n` },
  );
  expect(await parameters('n')).toEqual({ message: `app:${REDACTED}` });
});

test.each([
  "scope.call_function('create_resources', ['notify', { 'n' => { 'message' => 'key ' + @key.unwrap.reverse } }])",
  "scope.call_function('m::tell', ['key ' + @key.unwrap.reverse])",
  "scope.setvar('made', 'key ' + @key.unwrap.reverse)",
])('what Ruby makes of a secret is one, also where it is not the result: %s', async (ruby) => {
  const { parameters } = await opened(
    `$key = Sensitive('swordfish')\n$none = template('m/a.erb')\nif $made { m::tell($made) }`,
    {
      'modules/m/templates/a.erb': `<% ${ruby} %>`,
      'modules/m/functions/tell.pp': "function m::tell($text) { notify { 'n': message => $text } }",
    },
  );
  expect(await parameters('n')).toEqual({ message: `key ${REDACTED}` });
});

test("a password stays out of the agent's refusal, wrapped or not", async () => {
  const { report } = await opened(
    "exec { 'e': command => Sensitive('hunter2') } user { 'u': password => 'hunter:2' }",
  );
  const { diagnostics } = await report();
  expect(diagnostics).toHaveLength(2);
  expect(JSON.stringify(diagnostics)).not.toContain('hunter');
});

describe.each(["Sensitive('%')", "Sensitive('%').unwrap"])("the agent's refusal of %s", (wrap) => {
  test.each([
    ["exec { 'a': command => % }", 'swordfish run', `'${REDACTED}' is not qualified`],
    ["file { '/a': mode => % }", 'q7', `mode '${REDACTED}' is neither`],
    ["job { 'a': mode => % }", 'q7', `bad value ${REDACTED} here`],
    ["job { 'a': speed => % }", 'q7', `Invalid value "${REDACTED}"`],
  ])('does not quote it: %s', async (code, secret, shown) => {
    const { report } = await opened(code.replace('%', wrap.replace('%', secret)), {
      'modules/m/lib/puppet/type/job.rb': `Puppet::Type.newtype(:job) do
        newparam(:name)
        newparam(:speed) { newvalues(:fast) }
        newparam(:mode) { validate { |value| raise ArgumentError, "bad value #{value} here" } }
      end`,
    });
    const { diagnostics } = await report();
    expect(diagnostics[0]?.message).toContain(shown);
    expect(JSON.stringify(diagnostics)).not.toMatch(/swordfish|q7/);
  });
});

test('a header that is all of one Sensitive file stays readable in others', async () => {
  const header = '# Managed by Puppet. DO NOT EDIT.';
  const { parameters } = await opened(
    `file { '/a': content => Sensitive('${header}'); '/b': content => '${header} Or else.' }`,
  );
  expect(await parameters('/b')).toEqual({ content: `${header} Or else.` });
});

test('the problems that follow an edit are masked', async () => {
  const { call } = await opened(`warning("wrong key \${Sensitive('Xk3-vQ9z').unwrap}")`);
  const { diagnostics } = await call('node/problems', { node: 'a' });
  expect(diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining(`wrong key ${REDACTED}`),
  ]);
});

test('masking copies what it changes, and leaves what it was given as it was', () => {
  const mask = maskOf(compileFiles("$keys = [Sensitive('Xk3-vQ9z'), Sensitive('Pw7-rT2m')]"));
  const given = () => ({
    plain: ['a'],
    list: ['a', 'XK3-VQ9Z', 'cut Xk3-…'],
    keys: { 'Xk3-vQ9z': 1, b: 2, 'Pw7-rT2m': 3 },
  });
  const data = given();
  const masked = mask.data(data);
  expect(masked).toEqual({
    plain: ['a'],
    list: ['a', REDACTED, `cut ${REDACTED}…`],
    keys: { [REDACTED]: 1, b: 2, [`${REDACTED} 3`]: 3 },
  });
  expect(masked.plain).toBe(data.plain);
  expect(data).toEqual(given());
});

test('a syntax error does not quote a wrapped literal', async () => {
  const { report } = await opened("$key = Sensitive('first' 'second')");
  expect((await report()).diagnostics[0]?.message).toContain(`Syntax error at '${REDACTED}'`);
});

test('a secret number is masked, and so is one computed from it', async () => {
  const { parameters } = await opened(
    `$pin = Sensitive(42).unwrap\nnotify { 'n': message => [$pin, $pin * 3, 7] }`,
  );
  expect(await parameters('n')).toEqual({ message: [REDACTED, REDACTED, 7] });
});

test('Puppet 3 code that puts a decrypted value in a hash afterwards keeps it secret', async () => {
  const { parameters } = await opened(
    `$all = {}\n$all['sum'] = md5(hiera('key'))\nnotify { 'n': message => sha1($all['sum']) }`,
    {
      'catwalk.yaml': "version: 1\npuppet: '3'\n",
      'hiera.yaml':
        ':backends: [eyaml]\n:hierarchy: [common]\n:eyaml:\n  :datadir: data\n  :pkcs7_private_key: key.pem\n',
      'key.pem': ours.pem,
      'data/common.eyaml': `key: ${encrypt('swordfish')}\n`,
    },
  );
  expect(await parameters('n')).toEqual({ message: REDACTED });
});

test('a secret that changes beside a plain edit shows as a change of its own', async () => {
  const code = (port: number, key: string) =>
    `file { '/a': content => "port=${port}\\nkey=\${Sensitive('${key}').unwrap}\\n" }`;
  const { changes } = await opened(code(80, 'first'));
  expect(await changes({ [SITE]: manifest(code(81, 'second')) })).toMatchObject([
    {
      parameters: [
        {
          from: `port=80\nkey=${REDACTED}\n`,
          to: 'port=81\nkey=Sensitive [new value redacted]\n',
          secret: true,
        },
      ],
    },
  ]);
});

describe('show_diff => false', () => {
  test.each([
    "file { '/a': source => 'puppet:///modules/m/a', show_diff => false }",
    "File { show_diff => false } file { '/a': content => file('m/a') }",
    "concat_file { '/a': show_diff => false } concat_fragment { 'a': target => '/a', source => 'puppet:///modules/m/a' }",
    "class { 'm': from => 'puppet:///modules/m/a' }",
  ])('hides the change in %s', async (code) => {
    const { changes } = await opened(`${code}`, {
      'modules/m/files/a': 'old words\n',
      'modules/m/manifests/init.pp': "class m ($from) { file { '/a': source => $from, show_diff => false } }",
      'modules/m/lib/puppet/type/concat_file.rb':
        'Puppet::Type.newtype(:concat_file) { newparam(:name); newparam(:show_diff) }',
      'modules/m/lib/puppet/type/concat_fragment.rb':
        'Puppet::Type.newtype(:concat_fragment) { newparam(:name); newparam(:target); newparam(:source) }',
    });
    const found = JSON.stringify(await changes({ 'modules/m/files/a': 'new words\n' }));
    expect(found).toContain('"secret":true');
    expect(found).not.toContain('words');
  });
});

test('a resource can be asked about by its masked title', async () => {
  const { call } = await opened(`$token = Sensitive('abc').unwrap\nnotify { "enrol \${token}": }`);
  const ref = 'Notify[enrol ‹secret 1›]';
  expect(await call('explain/resource', { node: 'a', ref })).toMatchObject({ ref, state: 'managed' });
});

test('a problem on the line of a literal that is wrapped elsewhere is marked, and no fix would write a mask', async () => {
  const { call, report } = await opened(`$key = 'Xk3-vQ9z' notify { 'a': mesage => Sensitive($key) }`);
  const [diagnostic] = (await report()).diagnostics;
  expect(diagnostic).toMatchObject({ code: 'unknown-parameter', onSecretLine: true });
  const fixes = diagnostic && (await call('explain/fixes', { node: 'a', diagnostic }));
  expect(fixes).toMatchObject([{ edits: [{ text: 'message', onSecretLine: true }] }]);
});

test.each([
  ["$a = [Sensitive('abc'), 'open']", false, "$a = [Sensitive('***'), 'open']"],
  ["$a = Sensitive.new(\n'abc') }}", false, "$a = Sensitive.new(\n'***') }}"],
  ["$a = Sensitive(lookup('key'))", false, "$a = Sensitive(lookup('key'))"],
  ["$a = 'abc' $b = word", true, "$a = '***' $b = ****"],
])('source is quoted with stars: %j', (code, all, shown) => {
  expect(starredSource('a.pp', code, all)).toBe(shown);
});

describe('an edited file is guarded, whether or not a compared node reads it', () => {
  test.each([
    ['db::key: x', { 'data/common.yaml': "lookup_options: {'^db::k': {convert_to: Sensitive}}" }, true],
    [
      'db::key: x',
      { 'modules/db/manifests/init.pp': 'class db ($key) { $wrapped = Sensitive($key) }' },
      true,
    ],
    [
      'key: x',
      { 'modules/db/manifests/init.pp': "class db { $key = lookup('key') $wrapped = Sensitive($key) }" },
      true,
    ],
    ['db::port: 1', { 'data/common.yaml': 'lookup_options: {db::key: {convert_to: Sensitive}}' }, false],
  ])('%s with %j', async (data, files, isGuarded) => {
    const path = 'data/other.yaml';
    const { call } = await opened('', { ...files, [path]: data });
    const request = { from: {}, to: { edits: { [path]: `${data}2` } }, path };
    const texts = { from: data, to: `${data}2` };
    expect(await call('diff/file', request)).toEqual(isGuarded ? { from: '', to: '', guarded: true } : texts);
    expect(await call('diff/file', { ...request, reveal: true })).toEqual(texts);
  });
});

test.each([
  [
    'files/tls/a',
    'x',
    "file { '/a': source => 'puppet:///modules/m/tls', recurse => true, show_diff => false }",
    true,
  ],
  ['templates/a.erb', 'x', "$text = template('m/a.erb') file { '/a': content => Sensitive($text) }", true],
  ['files/a', '-----BEGIN RSA PRIVATE KEY-----', '', true],
  [
    'files/a',
    'x',
    "file { '/a': source => 'puppet:///modules/m/a'; '/b': content => 'b', show_diff => false }",
    false,
  ],
])(
  'whether the edits of %s (%s) are guarded in a class that no node has: %s',
  async (name, text, code, isGuarded) => {
    const path = `modules/m/${name}`;
    const { call } = await opened('', { [path]: text, 'modules/m/manifests/init.pp': `class m { ${code} }` });
    const { guarded = false } = await call('diff/file', { from: {}, to: { edits: { [path]: 'y' } }, path });
    expect(guarded).toBe(isGuarded);
  },
);
