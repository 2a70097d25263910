import { expect, test } from 'vitest';
import { writePageHtml } from '../../src-shared/pages/html';
import { writePageMarkdown } from '../../src-shared/pages/markdown';
import type { Description } from '../../src-shared/questions/description';
import { descriptionPage } from '../../src-shared/questions/description-page';
import { handbookPage } from '../../src-shared/questions/handbook-page';
import { openWorkbench } from '../support/workbench';
import { HIERA, SITE } from './support';

const CODEBASE = {
  ...HIERA,
  [SITE]: 'node web1, web2, web3 { include profile::base, role::web }\nnode db1 { include role::db }',
  'data/common.yaml':
    'profile::web::port: 80\nprofile::web::db_password: letmein\nprofile::base::zone: UTC\n',
  'data/nodes/web2.yaml': 'profile::web::port: 8080\n',
  'data/nodes/web3.yaml': 'profile::web::port: none\n',
  'site/role/manifests/web.pp': '# Serves the shop.\nclass role::web { include profile::base, profile::web }',
  'site/role/manifests/db.pp': "class role::db { include profile::base\n notify { '<b>|`[x](y)': } }",
  'site/role/manifests/idle.pp': "class role::idle { package { 'idle': } }",
  'site/profile/manifests/base.pp':
    "class profile::base ($zone) { package { 'curl': }\n file { '/zone': content => $zone } }",
  'site/profile/manifests/web.pp': `class profile::web (Integer $port, $db_password, $workers = 4) {
  package { 'server': name => 'nginx', ensure => '1.2' }
  service { 'nginx': ensure => running, enable => true }
  user { 'old': ensure => absent }
  file { "/etc/\${trusted['certname']}.conf": content => "\${port} \${db_password}" }
  cron { 'report': command => "report \${Sensitive('sesame').unwrap}", hour => 3, minute => [0, 30] }
}`,
};

const linesOf = (items: Description['items']) =>
  items.map(({ topic, label, detail, nodes = [] }) => [topic, label, detail, ...nodes].join(' | '));

test('a role is told by what it brings, with how its nodes differ', async () => {
  const { call } = await openWorkbench(CODEBASE);
  const description = await call('questions/describe', { name: 'role::web' });
  expect(description).toMatchObject({
    summary: 'Serves the shop.',
    nodes: ['web1', 'web2'],
    failed: ['web3'],
  });
  expect(linesOf(description.items)).toEqual([
    'profile | profile::base | ',
    'profile | profile::web | ',
    'package | curl | installed',
    'package | nginx | 1.2',
    'service | nginx | running, starts at boot',
    'port | 80 | $port of profile::web | web1',
    'port | 8080 | $port of profile::web | web2',
    'user | old | removed',
    'schedule | report | 0,30 3 * * * as root: report Sensitive [value redacted]',
    'key | profile::base::zone | UTC',
    'key | profile::web::db_password | Sensitive [value redacted]',
    'key | profile::web::port | 80 | web1',
    'key | profile::web::port | 8080 | web2',
    'file | /etc/<certname>.conf | ',
    'file | /zone | ',
    'default | profile::web::workers | 4',
  ]);
});

test('a class that no node has is compiled alone, and says so', async () => {
  const { call } = await openWorkbench(CODEBASE);
  const description = await call('questions/describe', { name: 'role::idle' });
  expect(description).toMatchObject({ standsAlone: true, items: [{ label: 'idle' }] });
  await expect(call('questions/describe', { name: 'role::wbe' })).rejects.toThrow(
    "Did you mean 'role::web'?",
  );
});

test('the handbook tells once what all nodes get, and text from the codebase stays text', async () => {
  const { call } = await openWorkbench(CODEBASE);
  const handbook = await call('questions/handbook', { pictures: false });
  expect(handbook.common.map(({ label }) => label)).toEqual([
    'profile::base',
    'curl',
    'profile::base::zone',
    '/zone',
  ]);
  expect(handbook.chapters.map(({ name }) => name)).toEqual(['role::db', 'role::web']);
  expect(handbook.errors).toMatchObject([{ nodes: ['web3'] }]);
  const page = handbookPage(handbook);
  expect(writePageHtml(page)).not.toMatch(/<b>|letmein|sesame/);
  expect(writePageMarkdown(page)).toContain('| `` Notify[<b>\\|`[x](y)] `` |');
});

test('what is only named like a secret, or lies in a file of them, is hidden wherever it goes', async () => {
  const { call } = await openWorkbench({
    'hiera.yaml': 'version: 5\nhierarchy: [{name: all, paths: [secrets.yaml, common.yaml]}]',
    'data/secrets.yaml': 'erlang: hunter-one\n',
    'data/common.yaml': `mq::peer: "%{lookup('erlang')}"\nmq::ddns::key: hunter-two\nmq::users: {app: {password: hunter-three}}\nmq::zone: example.org\n`,
    [SITE]: 'node mq1 { include mq }',
    'modules/mq/manifests/init.pp': `class mq ($peer, $users, $zone) {
      exec { "/bin/join \${peer} \${lookup('mq::ddns::key')}": }
      cron { 'sync': command => "sync -p\${users['app']['password']} \${zone}" }
    }`,
  });
  const { items } = await call('questions/describe', { name: 'mq' });
  expect(JSON.stringify(items)).not.toContain('hunter');
  expect(linesOf(items)).toContain(
    'schedule | sync | * * * * * as root: sync -pSensitive [value redacted] example.org',
  );
});

test('where no node compiles, what they share is still told once', async () => {
  const { call } = await openWorkbench({
    [SITE]:
      "class a {} class b {} package { 'curl': } node x { include a fail('no') } node y { include b fail('no') }",
  });
  const handbook = await call('questions/handbook', { pictures: false });
  expect(handbook.common.map(({ label }) => label)).toEqual(['curl']);
  expect(writePageMarkdown(handbookPage(handbook))).toContain(
    'As far as they could be evaluated, all nodes get 1 package',
  );
});

test('what is cleared, left out or nested is told as the agent takes it', async () => {
  const { call } = await openWorkbench({
    [SITE]: `class app ($logins = [['ops', 'ALL'], ['web', 'LOCAL']]) {
      cron { 'sync': command => 'sync', special => absent, minute => 5, hour => absent }
      exec { '/bin/reload': refreshonly => true }
      service { 'ssh': }
      user { 'app': groups => ['sys', 'adm'], shell => '/bin/false' }
    }
    node a { include app }`,
  });
  expect(linesOf((await call('questions/describe', { name: 'app' })).items)).toEqual([
    'service | ssh | state not managed',
    'user | app | user, shell /bin/false, in sys, adm',
    'schedule | sync | 5 * * * * as root: sync',
    'command | /bin/reload | when notified',
    'default | app::logins | [[ops, ALL], [web, LOCAL]]',
  ]);
});

test('many nodes differ by their exceptions, and a key with many values has one table', async () => {
  const nodes = ['n1', 'n2', 'n3', 'n4', 'n5', 'n6'];
  const { call } = await openWorkbench({
    ...HIERA,
    [SITE]: `class app ($owner, $peers) { if $owner != 'team 2' { package { 'agent': } } }
      node ${nodes.join()} { include app }`,
    'data/common.yaml': 'app::peers: [n1, n2]',
    ...Object.fromEntries(
      nodes.map((node, index) => [`data/nodes/${node}.yaml`, `app::owner: team ${index}`]),
    ),
  });
  const text = writePageMarkdown(descriptionPage(await call('questions/describe', { name: 'app' })));
  expect(text.match(/(?<=^### ).*/gm)).toEqual(['On all but n3', 'app::owner, by node']);
});

test("a role's own services are all but those that it stops", async () => {
  const { call } = await openWorkbench({
    [SITE]: "class mail { service { 'postfix': ; 'exim': ensure => stopped } } node a { include mail }",
  });
  const handbook = await call('questions/handbook', { pictures: false });
  expect(writePageMarkdown(handbookPage(handbook))).toContain('| [mail](#role-1) | a | postfix |');
});
