import { spawnSync } from 'node:child_process';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLI } from '../support/cli';
import {
  openWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
  writeFiles,
} from '../support/workbench';

const SECRET = 'not-for-the-codebase';
const node = 'default.example.com';

/** A codebase beside a folder `private`, which `OUTSIDE` in its files stands for. */
async function openBesidePrivate(files: Record<string, string>) {
  const top = temporaryFolder({
    'private/a.txt': SECRET,
    'private/common.yaml': `key: ${SECRET}`,
    'private/modules/far/manifests/init.pp': `class far { notify { '${SECRET}': } }`,
  });
  const [folder, outside] = [join(top, 'code'), join(top, 'private').replaceAll('\\', '/')];
  for (const [path, text] of Object.entries({ 'modules/m/files/a': '', ...files }))
    writeFiles(folder, { [path]: text.replaceAll('OUTSIDE', outside) });
  symlinkSync(outside, join(folder, 'modules/m/files/link'));
  const { call, reportOf } = await openWorkbench(folder);
  const compiled = async () => JSON.stringify(await reportOf({ node }));
  return { call, compiled, outside };
}

const showing = (expression: string) => ({ 'manifests/site.pp': `notify { a: message => ${expression} }` });
const hiera = (level: string) => ({
  ...showing('lookup(key)'),
  'hiera.yaml': `version: 5\nhierarchy: [{name: a, ${level}}]`,
});

describe('what lies outside is read only once the user allows its folder', () => {
  test.each([
    ['file()', showing("file('OUTSIDE/a.txt')")],
    ['a link', showing("file('m/link/a.txt')")],
    ['template()', showing("template('OUTSIDE/a.txt')")],
    [
      'Ruby through a link',
      {
        ...showing("template('m/t.erb')"),
        'modules/m/templates/t.erb': "<%= File.read(File.dirname(file) + '/../files/link/a.txt') %>",
      },
    ],
    ["Hiera's datadir", hiera('datadir: OUTSIDE, path: common.yaml')],
    ['a Hiera path', hiera('datadir: ., path: ../private/common.yaml')],
    ['a Hiera glob', hiera('datadir: OUTSIDE, glob: "*.yaml"')],
    [
      'the module path',
      { 'manifests/site.pp': 'include far', 'environment.conf': 'modulepath = ../private/modules' },
    ],
  ])('%s', async (_, files) => {
    const { call, compiled, outside } = await openBesidePrivate(files);
    expect(await compiled()).not.toContain(SECRET);
    await call('settings/update', { change: { allowRead: [outside] } });
    expect(await compiled()).toContain(SECRET);
  });
});

test.skipIf(process.platform === 'win32')('no command that a codebase names is run', async () => {
  const scratch = temporaryFolder();
  const command = `/usr/bin/touch ${scratch}/ran`;
  const { call } = await openWorkbench({
    'environment.conf': `config_version = ${command}`,
    'puppet.conf': `[master]\nnode_terminus = exec\nexternal_nodes = ${command}`,
    Puppetfile: `system('${command}')`,
    'manifests/site.pp': `node a { notice(generate('/usr/bin/touch', '${scratch}/ran')) }
      node b { notice(inline_template('<%= \`${command}\` %>')) }`,
  });
  const { nodes, unknowns } = await call('overview/survey', {});
  expect(nodes.map(({ state, incomplete }) => state !== 'ok' || incomplete)).toEqual([true, true]);
  expect(unknowns.map(({ key }) => key)).toContainEqual(expect.stringContaining('generate('));
  expect(readdirSync(scratch)).toEqual([]);
});

test.skipIf(process.platform === 'win32')("a codebase's own `git` is not run from inside it", () => {
  temporaryHome();
  const scratch = temporaryFolder();
  const cwd = temporaryRepository({ 'manifests/site.pp': 'notify { real: }' });
  writeFileSync(join(cwd, 'git'), `#!/bin/sh\ntouch ${scratch}/ran`, { mode: 0o755 });
  // Windows always searches like this.
  const env = { ...process.env, PATH: `.:${process.env.PATH}` };
  const { stdout } = spawnSync(process.execPath, [CLI, 'compile', '.', '--rev', 'production'], { cwd, env });
  expect([String(stdout), readdirSync(scratch)]).toEqual([expect.stringContaining('Notify[real]'), []]);
});
