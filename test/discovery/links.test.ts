import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commit, git, openWorkbench, temporaryFolder, temporaryRepository } from '../support/workbench';

const node = 'default.example.com';

async function compiled(folder: string) {
  const { call, reportOf } = await openWorkbench(folder);
  const report = await reportOf({ node });
  const notices = report.catalog?.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
  return { call, report, notices };
}

test('a submodule is compiled where it is checked out, and named as missing where it is not', async () => {
  const ntp = temporaryRepository({ 'manifests/init.pp': 'class ntp { notify { time: } }' });
  const top = temporaryRepository({ 'manifests/site.pp': 'node default { include ntp }' });
  git(top, '-c', 'protocol.file.allow=always', 'submodule', 'add', ntp, 'modules/ntp');
  commit(top);
  expect((await compiled(top)).notices).toEqual(['time']);

  const clone = temporaryFolder();
  git(clone, 'clone', '--quiet', top, '.');
  const { call, report } = await compiled(clone);
  expect(report.incomplete).toBe(true);
  expect((await call('settings/read', {})).layout.missingModules).toEqual(['ntp']);
});

test("as with Ruby's glob, the main manifest and Hiera's ** take linked files but enter no linked folder", async () => {
  const folder = temporaryFolder({
    'manifests/site.pp': "node default { notify { lookup('words', Array, unique): } }",
    'hiera.yaml': "version: 5\nhierarchy: [{name: all, glob: '**/*.yaml'}]",
    'data/a.yaml': 'words: [near]',
    'attic/old.yaml': 'words: [far]',
    'attic/old.pp': 'fail(old)',
    'attic/wanted.txt': 'notify { linked: }',
  });
  const links = {
    'manifests/again': '.',
    'manifests/attic': '../attic',
    'data/attic': '../attic',
    'manifests/a.pp': '../attic/wanted.txt',
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(folder, path));
  expect((await compiled(folder)).notices).toEqual(['linked', 'near']);
});
