import { expect, test } from 'vitest';
import { openWorkbench, type Files } from '../support/workbench';
import { SITE, TYPES } from './support';

async function opened(code: string, files: Files = {}) {
  const { call } = await openWorkbench({ [SITE]: `node a {\n${code}\n}`, ...TYPES, ...files });
  const file = (path: string) => call('questions/file', { node: 'a', path });
  const text = async (path: string) => (await file(path)).file?.pieces.map((piece) => piece.text).join('');
  return { call, file, text };
}

test('fragments are assembled in order, and each line leads to where it is written', async () => {
  const { file, text, call } = await opened(
    `concat_file { 'rules': path => '/etc/rules', ensure_newline => true }
     concat_fragment { 'last': target => 'rules', order => '100', content => 'deny' }
     concat_fragment { 'middle': target => '/etc/rules', order => '20', content => epp('app/a.epp') }
     concat_fragment { 'first': target => 'rules', order => '3', source => 'puppet:///modules/app/head' }`,
    {
      'modules/app/files/head': '# rules\n',
      'modules/app/templates/a.epp':
        '<% [1, 2].each |$n| { -%>\nallow <%= $n %>\n<% } -%>\n<%= epp("app/b.epp") -%>\n',
      'modules/app/templates/b.epp': 'log\n',
    },
  );
  expect(await text('/etc/rules')).toBe('# rules\nallow 1\nallow 2\nlog\ndeny\n');
  const lines = (await file('/etc/rules')).file?.pieces.flatMap((piece) => piece.lines);
  expect(lines?.map((place) => `${place.file?.split('/').at(-1)}:${place.line}`)).toEqual([
    'head:1',
    'a.epp:2',
    'a.epp:2',
    'b.epp:1',
    'site.pp:3',
  ]);
  const { fragments } = await call('explain/resource', { node: 'a', ref: '/etc/rules' });
  expect(fragments?.map(({ line }) => line)).toEqual([5, 4, 3]);
});

test('a file below a copied folder is found, and bytes that are no text are kept', async () => {
  const bytes = Uint8Array.of(0xff, 0, 1);
  const { file, text } = await opened(
    "file { '/opt/app': source => 'puppet:///modules/app/tree', recurse => true }",
    {
      'modules/app/files/tree/etc/a': 'a\n',
      'modules/app/files/tree/b': bytes,
    },
  );
  expect(await text('/opt/app/etc/a')).toBe('a\n');
  expect((await file('/opt/app/b')).file?.pieces[0]?.bytes).toBe(Buffer.from(bytes).toString('base64'));
});

test('what only the machine knows is said, not guessed', async () => {
  const { file } = await opened(
    `file { '/deferred': content => Deferred('upcase', ['a']) }
     file { '/local': source => ['/srv/own', 'puppet:///modules/app/a'] }
     file { '/gone': ensure => absent, content => 'a' }
     file { '/mode': mode => '0600' }
     file { '/edited': content => 'a' }
     file_line { 'one': path => '/edited', line => 'b'; 'two': path => '/foreign', line => 'b' }`,
    { 'modules/app/files/a': 'a' },
  );
  const reasons = {
    '/deferred': 'upcase',
    '/local': '/srv/own',
    '/gone': 'removes',
    '/mode': 'does not manage',
    '/foreign': 'File_line[two]',
  };
  for (const [path, reason] of Object.entries(reasons)) {
    const answer = await file(path);
    expect([answer.file, answer.reason]).toEqual([undefined, expect.stringContaining(reason)]);
  }
  expect((await file('/edited')).editedBy).toEqual(['File_line[one]']);
  await expect(file('/nothing')).rejects.toThrow('is not in the catalog');
});

test('secrets are masked, in a part of a text, a whole one or a served file', async () => {
  const { file, text } = await opened(
    `$secret = Sensitive('letmein')
     file { '/part': content => "user app\\npassword \${secret.unwrap}\\n" }
     file { '/whole': content => $secret }
     file { '/served': source => 'puppet:///modules/app/key', show_diff => false }
     concat_file { '/joined': show_diff => false }
     concat_fragment { 'a': target => '/joined', source => 'puppet:///modules/app/key' }`,
    { 'modules/app/files/key': 'letmein too\n' },
  );
  expect(await text('/part')).toBe('user app\npassword Sensitive [value redacted]\n');
  for (const path of ['/part', '/whole', '/served', '/joined']) {
    const answer = await file(path);
    expect(answer.file?.pieces[0]?.masked).toBe(true);
    expect(JSON.stringify(answer)).not.toContain('letmein');
  }
});

test('a file that resources edit without naming it as a parameter is told by its editors', async () => {
  const { file } = await opened(
    `host { 'db': ip => '10.0.0.1'; 'elsewhere': ip => '10.0.0.2', target => '/etc/hosts.extra' }
     mailalias { 'root': recipient => 'ops' }
     file { '/etc/fstab': content => '' }
     mount { '/srv': ensure => present, device => '/dev/sdb', fstype => 'ext4' }
     augeas {
       'absolute': changes => 'set /files/etc/ssh/sshd_config/UseDNS no';
       'relative': context => '/files/etc/ssh/', changes => ['rm "sshd_config/Banner"'];
       'neighbour': changes => 'set /files/etc/ssh/sshd_config.old/UseDNS no';
     }`,
  );
  expect((await file('/etc/hosts')).reason).toBe('No resource gives all of it. It is edited by Host[db].');
  expect((await file('/etc/aliases')).reason).toContain('by Mailalias[root].');
  expect((await file('/etc/ssh/sshd_config')).reason).toContain('by Augeas[absolute] and Augeas[relative].');
  expect((await file('/etc/fstab')).editedBy).toEqual(['Mount[/srv]']);
});

test('Ruby that only reads the environment passes no secret on, and Ruby that writes it does', async () => {
  const code = (use: string) => `$key = Sensitive('letmein').unwrap
     $used = inline_template('<% ${use} %>')
     file { '/later': content => inline_template('<%= (ENV["KEPT"] || "none").upcase %>') }`;
  const read = await opened(code('@key.size if ENV["DEBUG"]'));
  const written = await opened(code('ENV["KEPT"] = @key'));
  expect(await read.text('/later')).toBe('NONE');
  expect(await written.text('/later')).toBe('Sensitive [value redacted]');
});
