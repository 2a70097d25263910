import { chmodSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { detailLines } from '../../src-shared/diff/details';
import { commit, openWorkbench, temporaryRepository, writeFiles, type Files } from '../support/workbench';
import { compareThrough, SITE } from './support';

type Edit = (folder: string) => void;

const CONF = 'modules/app/files/conf';
const NODE = { 'facts/web1.example.com.json': '{"zone": "a"}' };

const writing =
  (files: Files): Edit =>
  (folder) =>
    writeFiles(folder, files);
const linking =
  (path: string, target: string): Edit =>
  (folder) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    rmSync(join(folder, path), { force: true });
    symlinkSync(target, join(folder, path));
  };

/** The changed lines and the causes of all that differs between the last commit and the working tree. */
async function compare(files: Files, edit: Edit, prepare?: Edit) {
  const folder = temporaryRepository({ ...NODE, ...files });
  if (prepare) {
    prepare(folder);
    commit(folder);
  }
  edit(folder);
  const { nodes } = await compareThrough(await openWorkbench(folder), { from: { rev: 'HEAD' }, to: {} });
  const findings = nodes.flatMap((node) => node.findings);
  return {
    lines: findings
      .flatMap((finding) => detailLines(finding, 0))
      .flatMap(({ sign, text }) => (sign === '+' ? text : [])),
    causes: [...new Set(findings.flatMap(({ causes }) => causes.map(({ file }) => file)))].sort(),
  };
}

const NOTHING = { lines: [], causes: [] };
const serving = (attributes = '') => ({
  [SITE]: `file { '/etc/app': source => 'puppet:///modules/app/conf', recurse => true, ${attributes} }`,
  [`${CONF}/one`]: 'same',
  [`${CONF}/two`]: 'same',
});

describe.skipIf(process.platform === 'win32')('in a served folder', () => {
  const link = `${CONF}/current`;

  test.each(['two', '/nowhere/at/all'])('a link that comes to lead to %s is a change', async (target) => {
    expect(await compare(serving(), linking(link, target), linking(link, 'one'))).toEqual({
      lines: [`${link}: a link to ${target}`],
      causes: [link],
    });
  });

  test('a link that is followed to the same bytes is none', async () => {
    expect(await compare(serving('links => follow'), linking(link, 'two'), linking(link, 'one'))).toEqual(
      NOTHING,
    );
  });

  test.each([
    ['source_permissions => use', { lines: [`${CONF}/one: executable`], causes: [`${CONF}/one`] }],
    [`source_permissions => use, mode => '0644'`, NOTHING],
    ['', NOTHING],
  ])('a mode under %j', async (attributes, expected) => {
    expect(
      await compare(serving(attributes), (folder) => chmodSync(join(folder, CONF, 'one'), 0o755)),
    ).toEqual(expected);
  });

  test('what is ignored is not compared', async () => {
    expect(await compare(serving(`ignore => 'o*'`), writing({ [`${CONF}/one`]: 'new' }))).toEqual(NOTHING);
  });
});

describe('a mount of fileserver.conf', () => {
  const mounted = (path: string) => ({
    [SITE]: `file { '/etc/motd': source => 'puppet:///site/motd' }`,
    'fileserver.conf': `[site]\r\n  path ${path} # Ours\r\n  allow *\r\n`,
    'shared/motd': 'shared\n',
    'hosts/web1/motd': 'own\n',
  });

  test.each([
    ['/etc/puppet/shared', 'shared/motd'],
    ['/etc/puppet/hosts/%h', 'hosts/web1/motd'],
  ])('at %s serves %s', async (path, file) => {
    expect(await compare(mounted(path), writing({ [file]: 'new\n' }))).toEqual({
      lines: ['new'],
      causes: [file],
    });
  });

  test('is the cause when it moves', async () => {
    expect(await compare(mounted('/etc/puppet/shared'), writing(mounted('/etc/puppet/hosts/%h')))).toEqual({
      lines: ['own'],
      causes: ['fileserver.conf'],
    });
  });
});

test('bytes that are not UTF-8 are told apart, and spelt out', async () => {
  const word = (last: string) => ({ 'modules/app/files/word': Buffer.from(`caf${last}`, 'latin1') });
  const files = { [SITE]: `file { '/a': content => file('app/word') }`, ...word('\xe9') };
  expect((await compare(files, writing(word('\xe8')))).lines).toEqual(['content: "caf\\xE8"']);
});

describe('named as causes', () => {
  const ZONED = { [SITE]: "notify { 'a': message => $facts['zone'] }" };
  const APP = { [SITE]: "notify { 'a': }", 'modules/app/manifests/init.pp': "class app { notify { 'b': } }" };

  test.each<[string, Files, Files]>([
    [
      'catwalk.yaml',
      { ...ZONED, 'catwalk.yaml': 'version: 1\n' },
      { 'catwalk.yaml': 'version: 1\nfactOverrides: {zone: b}\n' },
    ],
    ['a facts file', ZONED, { 'facts/web1.example.com.json': '{"zone": "b"}' }],
    [
      "a classifier's saved output",
      { ...APP, 'enc/web1.example.com.yaml': 'classes: []\n' },
      { 'enc/web1.example.com.yaml': 'classes: [app]\n' },
    ],
    [
      'the served file and the template of new resources',
      APP,
      {
        [SITE]:
          "file { '/a': source => 'puppet:///modules/app/a' }\nfile { '/b': content => epp('app/b.epp') }",
        'modules/app/files/a': 'a',
        'modules/app/templates/b.epp': 'b',
      },
    ],
  ])('%s', async (_, files, edits) => {
    expect((await compare(files, writing(edits))).causes).toEqual(Object.keys(edits).sort());
  });
});
