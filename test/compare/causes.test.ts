import { expect, test } from 'vitest';
import { effectsOfFiles, effectText, groupFindings } from '../../src-shared/diff/groups';
import { causes, diffOf, HIERA, SITE } from './support';

const lines = (...texts: string[]) => `${texts.join('\n')}\n`;

test('of two edits to one manifest, each change names its own', () => {
  const site = (a: number, b: number, comment: string) =>
    lines(
      `$a = ${a}`,
      '',
      `# ${comment}`,
      '',
      `$b = ${b}`,
      `notify { 'a': message => $a }`,
      `notify { 'b': message => "v\${b}" }`,
    );
  expect(causes(diffOf(site(1, 1, 'old'), site(2, 2, 'new')))).toEqual({
    'Notify[a]: message changed': `${SITE}:1`,
    'Notify[b]: message changed': `${SITE}:5`,
  });
});

test('a value is followed from Hiera through a define and a template', () => {
  const before = {
    ...HIERA,
    [SITE]: `define conf ($text) { file { $title: content => $text } }
      class app ($port, $user) { conf { '/a': text => epp('m/a.epp', { port => $port }) } notify { 'u': message => $user } conf { '/b': text => epp('m/b.epp') } } include app`,
    'modules/m/templates/a.epp': 'port <%= $port %>',
    'modules/m/templates/b.epp': lines('one', 'two'),
    'data/common.yaml': lines('app::port: 80', 'unused: 1', 'app::user: www'),
  };
  const after = {
    'data/common.yaml': lines('app::port: 81', 'unused: 1', 'app::user: app'),
    'modules/m/templates/b.epp': lines('one', '2'),
  };
  expect(causes(diffOf(before, after))).toMatchObject({
    'File[/a]: content changed': 'data/common.yaml:1',
    'File[/b]: content changed': 'modules/m/templates/b.epp:2',
    'Notify[u]: message changed': 'data/common.yaml:3',
  });
});

test('a new Hiera file that shadows a value is the cause', () => {
  const before = {
    ...HIERA,
    [SITE]: `notify { 'a': message => lookup('key') }`,
    'data/common.yaml': 'key: 1\n',
  };
  expect(causes(diffOf(before, { 'data/web1.example.com.yaml': 'key: 2\n' }))).toEqual({
    'Notify[a]: message changed': 'data/web1.example.com.yaml:1',
  });
});

test('edits inside one large Hiera hash are told apart', () => {
  const users = (first: string, last: string) =>
    lines('users:', `  ${first}: {}`, '  bruno: {}', `  ${last}: {}`);
  const before = {
    ...HIERA,
    [SITE]: `lookup('users').each |$name, $_| { user { $name: } }`,
    'data/common.yaml': users('alice', 'chloe'),
  };
  expect(causes(diffOf(before, { 'data/common.yaml': users('amir', 'carla') }))).toMatchObject({
    'User[amir]: added': 'data/common.yaml:2',
    'User[carla]: added': 'data/common.yaml:4',
    'User[alice]: removed': 'data/common.yaml:2',
  });
});

test('a resource of a newly included class is traced to the include, and one in a branch to its condition', () => {
  const site = (include: string, flag: boolean) =>
    lines(`class extra { notify { 'x': } }`, include, '', `$flag = ${flag}`, `if $flag { notify { 'y': } }`);
  expect(causes(diffOf(site('', false), site('include extra', true)))).toMatchObject({
    'Notify[x]: added': `${SITE}:2`,
    'Notify[y]: added': `${SITE}:4`,
  });
});

test('a line that was only removed is numbered as on the old side', () => {
  const site = (...middle: string[]) => lines(`service { 's': }`, `file { '/a':`, ...middle, '}');
  expect(causes(diffOf(site(`  notify => Service['s'],`), site()))).toEqual({
    'File[/a] ~> Service[s]: removed': `${SITE}:3 (removed)`,
  });
});

test('a change inside a module whose pin moved is traced to the pin', () => {
  const version = (n: number) => ({
    Puppetfile: lines(`mod 'acme-other', '1.0.0'`, `mod 'acme-ntp',`, `  '${n}.0.0'`),
    'modules/ntp/manifests/init.pp': `class ntp { notify { 'ntp': message => ${n} } }`,
  });
  expect(causes(diffOf({ [SITE]: 'include ntp', ...version(1) }, version(2)))).toEqual({
    'Notify[ntp]: message changed': 'Puppetfile:3',
  });
});

test('where no origin leads to an edit, every edit that the node read is listed as a suspect', () => {
  const hiera = (path: string) => ({
    'hiera.yaml': `version: 5\nhierarchy:\n  - { name: only, path: ${path} }\n`,
  });
  const before = {
    ...hiera('a.yaml'),
    [SITE]: `$unused = 1\nnotify { 'n': message => lookup('key') }`,
    'data/a.yaml': 'key: a',
    'data/b.yaml': 'key: b',
  };
  const diff = diffOf(before, { ...hiera('b.yaml'), [SITE]: before[SITE].replace('1', '2') });
  expect(diff.findings).toMatchObject([{ untraced: true }]);
  expect(Object.values(causes(diff))).toEqual([expect.stringContaining('hiera.yaml:3')]);
});

test('each edited file says what it affects', () => {
  const diff = diffOf({ [SITE]: `notify { 'a': }` }, { [SITE]: `notify { 'b': }`, 'README.md': 'Hello' });
  const effects = effectsOfFiles(
    [
      { file: 'README.md', kind: 'added', verdict: 'unreached' },
      { file: SITE, kind: 'changed', verdict: 'causes-changes' },
    ],
    groupFindings([diff]),
  );
  expect(effects.map((effect) => `${effect.file}: ${effectText(effect)}`)).toEqual([
    `${SITE}: 2 changes on 1 node`,
    'README.md: unreached',
  ]);
});
