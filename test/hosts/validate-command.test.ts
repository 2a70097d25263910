import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SharedDiagnostic } from '../../src-shared/diagnostic';
import { catwalk } from '../support/cli';
import { temporaryFolder } from '../support/workbench';

const SITE = 'manifests/site.pp';

async function problems(...args: string[]) {
  const { status, stdout } = await catwalk(...args, '--format', 'json');
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: SharedDiagnostic[] };
  return [
    status,
    ...diagnostics.map(({ severity, code, file, line }) => `${severity} ${code} ${file}:${line}`),
  ];
}

function committed(files: Record<string, string>): string {
  const folder = temporaryFolder(files);
  const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']])
    execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'pipe' });
  return folder;
}

test('named files are checked in the codebase around them, and no others are', async () => {
  const folder = temporaryFolder({
    'environment.conf': 'modulepath = site:modules',
    Puppetfile: "mod 'a/b' '1.0.0' )",
    'modules/base/manifests/init.pp': 'class base { oops',
    'site/role/manifests/web.pp': 'class role::web {\n include base\n include role::gone\n}',
  });
  expect(
    await problems('validate', join(folder, 'site/role/manifests/web.pp'), join(folder, 'Puppetfile')),
  ).toEqual([1, 'error bad-pin Puppetfile:1', 'error unknown-class site/role/manifests/web.pp:3']);
});

test('check tells what a node meets once, and the rest as warnings', async () => {
  const folder = temporaryFolder({ [SITE]: "notify { 'a': }\ninclude met\nif false { include unmet }" });
  expect(await problems('check', folder)).toEqual([
    1,
    `error unknown-class ${SITE}:2`,
    `warning unknown-class ${SITE}:3`,
  ]);
});

test('--since leaves out old problems that have moved, but not one that reaches a further node', async () => {
  const old = "class broken { fail('no') }\nnode a { include broken }\nif false { include unmet }\n";
  const folder = committed({ [SITE]: `${old}node b { notify { 'b': } }` });
  writeFileSync(join(folder, SITE), `\n\n${old}node b { notify { 'b': } }`);
  expect(await problems('check', folder, '--since', 'HEAD')).toEqual([0]);
  writeFileSync(join(folder, SITE), `${old}node b { include broken }\nnode c { notify { 'c': } }`);
  expect(await problems('check', folder, '--since', 'HEAD')).toEqual([1, `error fail ${SITE}:1`]);
});

test("warnings that are alike are said once, and third parties' deprecations are folded away", async () => {
  const folder = temporaryFolder({
    [SITE]: "include old\n['a', 'b', 'c', 'd'].each |$key| { notify { $key: message => lookup($key) } }",
    'hiera.yaml': 'version: 5\nhierarchy: [{name: a, lookup_key: eyaml_lookup_key, path: a.eyaml}]',
    'data/a.eyaml': ['a', 'b', 'c', 'd'].map((key) => `${key}: ENC[PKCS7,${key}AAA]\n`).join(''),
    'modules/old/metadata.json': '{}',
    'modules/old/manifests/init.pp': "class old { warning('This is deprecated') }",
  });
  const [{ stdout: brief }, { stdout: whole }] = await Promise.all([
    catwalk('check', folder),
    catwalk('check', folder, '--verbose'),
  ]);
  expect(brief.match(/warning\[/g)).toHaveLength(1);
  expect(brief).toContain('Secrets that are not at hand: 3 more');
  expect(brief).toContain('1 deprecation inside third-party modules (old)');
  expect(whole.match(/warning\[/g)).toHaveLength(5);
});

test('a Hiera file that differs only in case is named', async () => {
  const folder = temporaryFolder({
    [SITE]: "notify { lookup('source'): }",
    'hiera.yaml': 'version: 5\nhierarchy: [{name: os, path: "os/%{facts.os.family}.yaml"}]',
    'data/OS/Windows.yaml': 'source: here',
  });
  const { stdout } = await catwalk('check', folder, '--facts', 'windows-2022');
  expect(stdout).toContain('data/OS/Windows.yaml is not read: Hiera looks for data/os/windows.yaml');
});
