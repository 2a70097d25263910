import { expect, test } from 'vitest';
import { writePageMarkdown } from '../../src-shared/pages/markdown';
import { usesPage, type ThingKind } from '../../src-shared/questions/uses';
import { openWorkbench } from '../support/workbench';
import { HIERA, NODES, SITE, TYPES } from './support';
import { metadata } from '../support/metadata';

const CODEBASE = {
  ...HIERA,
  ...NODES,
  ...TYPES,
  [SITE]: 'node a { include base, ntp }\nnode b { include base }',
  'data/common.yaml': 'ntp::server: time\nbase::greeting: hello\nidle: 1\n',
  'data/sites/ams.yaml': 'base::greeting: hoi\n',
  'modules/base/manifests/init.pp': `class base ($greeting, $mode = '0644') {
  include base::tools
  file { '/etc/motd': content => $greeting, mode => $mode }
  if $facts['os']['family'] == 'Debian' { package { 'apt': } }
  notify { 'name': message => base::shout($facts.dig('os', 'name')) }
  $os = $facts['os']
  notify { 'whole': message => $os }
}`,
  'modules/base/manifests/tools.pp': "class base::tools { package { 'curl': } }",
  'modules/base/functions/shout.pp': 'function base::shout($text) { $text.upcase }',
  'modules/ntp/manifests/init.pp': `class ntp ($server) {
  include base::tools
  concat_file { '/etc/ntp.conf': }
  concat_fragment { 'servers': target => '/etc/ntp.conf', content => epp('ntp/ntp.epp') }
  file { '/etc/ntp.keys': source => 'puppet:///modules/ntp/keys' }
}`,
  'modules/ntp/templates/ntp.epp': 'server <%= $ntp::server %>',
  'modules/ntp/files/keys': '',
};

async function opened() {
  const { call } = await openWorkbench(CODEBASE);
  async function reached(name: string, kind?: ThingKind) {
    const { groups } = await call('questions/uses', { name, kind });
    return groups.flatMap(({ nodes, resources }) =>
      resources.map(({ ref, parameters, possibly }) =>
        [nodes.join(), ref, ...parameters, ...(possibly ? '?' : '')].join(' '),
      ),
    );
  }
  return { call, reached };
}

test('keys, templates, files and functions are followed to the parameters that they go into', async () => {
  const { reached } = await opened();
  const assembled = ['a Concat_file[/etc/ntp.conf] content', 'a Concat_fragment[servers] content'];
  expect(await reached('ntp::server')).toEqual(assembled);
  expect(await reached('ntp/ntp.epp')).toEqual(assembled);
  expect(await reached('modules/ntp/files/keys')).toEqual(['a File[/etc/ntp.keys] source']);
  expect(await reached('base::shout')).toEqual(['a,b Notify[name] message']);
  expect(await reached('base::mode')).toEqual(['a,b File[/etc/motd] mode']);
  expect(await reached('data/sites/ams.yaml')).toEqual(['a File[/etc/motd] content']);
});

test('a fact is told from its neighbours, and counts where it chooses a Hiera file', async () => {
  const { reached } = await opened();
  expect(await reached('os.family')).toEqual(['a,b Package[apt]', 'a,b Notify[whole] message ?']);
  expect(await reached('$::osfamily')).toEqual(await reached("$facts['os']['family']"));
  expect(await reached('os.name')).toEqual(['a,b Notify[name] message', 'a,b Notify[whole] message ?']);
  expect(await reached('site')).toEqual(['a File[/etc/motd] content']);
});

test('a class reaches what it includes, also where another was first', async () => {
  const { call, reached } = await opened();
  expect(await reached('ntp')).toContain('a Package[curl]');
  expect(await call('questions/uses', { name: 'ntp' })).toMatchObject({
    nodes: ['a'],
    others: [{ kind: 'module' }],
    sites: [{ place: { file: SITE, line: 1 } }],
  });
  expect(await call('questions/uses', { name: 'idle' })).toMatchObject({
    nodes: [],
    sites: [{ place: { line: 3 } }],
  });
  await expect(reached('base::tool')).rejects.toThrow("Did you mean 'base::tools'?");
});

test('a deletion is tried on every node', async () => {
  const { call } = await opened();
  const without = (name: string, kind: ThingKind) => call('questions/deletion', { name, kind });
  expect(await without('ntp', 'module')).toMatchObject({ harmed: ['a'], changed: [] });
  expect(await without('base::greeting', 'key')).toMatchObject({ harmed: ['a', 'b'] });
  expect(await without('data/sites/ams.yaml', 'file')).toMatchObject({ harmed: [], changed: ['a'] });
  expect(await without('idle', 'key')).toMatchObject({ harmed: [], changed: [], changes: [] });
});

test("deleting a key leaves the defaults of another's module", async () => {
  const { call } = await openWorkbench({
    ...HIERA,
    [SITE]: 'node a { include ntp }',
    'data/common.yaml': 'ntp::server: ours\n',
    'modules/ntp/metadata.json': metadata({ name: 'puppetlabs-ntp', version: '1.0.0' }),
    'modules/ntp/hiera.yaml': 'version: 5\nhierarchy: [{name: common, path: common.yaml}]',
    'modules/ntp/data/common.yaml': 'ntp::server: theirs\n',
    'modules/ntp/manifests/init.pp': 'class ntp ($server) { notify { $server: } }',
  });
  expect(await call('questions/deletion', { name: 'ntp::server', kind: 'key' })).toMatchObject({
    harmed: [],
    changed: ['a'],
  });
});

test('an answer of "nothing" says so where a node did not compile', async () => {
  const { call } = await openWorkbench({
    [SITE]: "node a { fail('no') }",
    'modules/idle/manifests/init.pp': 'class idle {}',
  });
  expect(writePageMarkdown(usesPage(await call('questions/uses', { name: 'idle' })))).toContain(
    'None of the known nodes reaches it, as far as they could be evaluated.',
  );
});
