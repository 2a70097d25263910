import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { COMMANDS } from '../../src-main/hosts/cli/command-table';
import { catwalk, CLI } from '../support/cli';
import { temporaryFolder, temporaryHome, temporaryRepository } from '../support/workbench';

beforeEach(() => void temporaryHome());

const FLEET = {
  'manifests/site.pp':
    "node 'a.example.com' { notify { 'a': message => Sensitive('hunter2') } }\nnode 'b.example.com' { fail('no') }",
};

const linesOf = (stdout: string) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('every command is listed and has its own help', async () => {
  const { stdout } = await catwalk('--help');
  for (const name of Object.keys(COMMANDS)) {
    expect(stdout).toContain(`\n  ${name} `);
    expect(await catwalk(name, '--help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`Usage: catwalk ${name} `),
    });
  }
});

test('compile prints a line a node, masks secrets, and fails if any node does', async () => {
  const folder = temporaryFolder(FLEET);
  const all = await catwalk('compile', folder, '--all-nodes', '--format', 'report');
  expect(linesOf(all.stdout)).toMatchObject([
    { node: 'a.example.com' },
    { node: 'b.example.com', catalog: null },
  ]);
  expect(all).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: b\.example\.com: manifests\/site\.pp:2:\d+: no/),
  });
  expect(all.stdout).not.toContain('hunter2');
  const one = await catwalk('compile', folder, '-n', 'a.example.com', '--show-sensitive');
  expect([one.status, linesOf(one.stdout)[0].resources.at(-1).parameters]).toEqual([
    0,
    { message: 'hunter2' },
  ]);
});

test('compile takes a revision, and a lone manifest', async () => {
  const folder = temporaryRepository(
    { 'manifests/site.pp': '', 'lone.pp': "notify { 'lone': }" },
    { other: { 'manifests/site.pp': "notify { 'other': }" } },
  );
  expect((await catwalk('compile', folder, '--rev', 'other')).stdout).toContain('Notify[other]');
  expect((await catwalk('compile', join(folder, 'lone.pp'))).stdout).toContain('Notify[lone]');
});

test.each([
  [['compile'], 'DIR is missing.'],
  [['compile', 'a', 'b'], "'b' is one argument too many."],
  [['compile', 'a', '--nope'], 'There is no option --nope.'],
  [['compile', 'a', '--node', '--all-nodes'], '--node needs a value.'],
  [['compile', 'a', '--puppet', '2'], "--puppet must be one of 3, 4, 5, 6, 7, 8, 9, not '2'."],
  [['compile', 'a', '--jobs', '0'], "--jobs must be a whole number of 1 or more, not '0'."],
  [['compiel'], "There is no command 'compiel'. Did you mean 'compile'?"],
])('%j is wrong usage', async (args, message) => {
  const { status, stdout, stderr } = await catwalk(...args);
  expect([status, stdout, stderr.split('\n')[0]]).toEqual([64, '', `catwalk: ${message}`]);
});

test('bad input gets one plain line', async () => {
  const folder = temporaryRepository(FLEET);
  const cases: [string[], RegExp][] = [
    [[join(folder, 'absent')], /There is no folder/],
    [[temporaryFolder({ README: '' })], /no Puppet code/],
    [[temporaryFolder({ README: '' }), '--node', 'a'], /no Puppet code/],
    [[folder, '--node', 'c.example.com'], /There is no node 'c\.example\.com'/],
    [[folder, '--rev', 'absent'], /There is no branch, tag or commit 'absent'/],
    [[temporaryFolder(FLEET), '--rev', 'main'], /not in a git repository/],
    [[temporaryFolder({ 'manifests/site.pp': '\nnotify { }}' })], /manifests\/site\.pp:2:/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = await catwalk('compile', ...args);
    expect([status, stdout, stderr.trim().split('\n')]).toEqual([1, '', [expect.stringMatching(message)]]);
  }
});

test('control characters in a codebase do not reach the terminal', async () => {
  const folder = temporaryFolder({ 'manifests/site.pp': String.raw`fail("\u001b[2J\u009b\u202e")` });
  const { stdout, stderr } = await catwalk('compile', folder, '--format', 'report');
  expect(stdout + stderr).toMatch(/^[\n -~]*$/);
  expect(JSON.parse(stdout).diagnostics[0].message).toContain('\u001b[2J\u009b\u202e');
});

test('a node that exhausts its worker fails alone', async () => {
  const hoard = 'Integer[1, 900000].map |$a| { Integer[1, 1000].map |$b| { "${a}-${b}" } }';
  const folder = temporaryFolder({
    'manifests/site.pp': `node 'a.example.com' { $x = ${hoard} }\nnode 'b.example.com' {}`,
  });
  vi.stubEnv('CATWALK_MEMORY_LIMIT', '64');
  const { stdout } = await catwalk('compile', folder, '--all-nodes', '--jobs', '1', '--format', 'report');
  expect(linesOf(stdout)).toMatchObject([
    { diagnostics: [{ code: 'memory-limit' }] },
    { catalog: { name: 'b.example.com' } },
  ]);
});

test('open --browser prints its address on a line of its own, and stops cleanly', async () => {
  const child = spawn(process.execPath, [CLI, temporaryFolder(FLEET), '--browser', '--no-launch']);
  onTestFinished(() => void child.kill('SIGKILL'));
  const [address] = await once(createInterface(child.stdout), 'line');
  expect(await (await fetch(address)).text()).toContain('<title>Catwalk');
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(process.platform === 'win32' ? null : 0);
});

test('hash keys that look like numbers keep their order, from every input to the output', async () => {
  const ports = "{'443': a, '80': b}";
  const folder = temporaryFolder({
    'manifests/site.pp': "notify { 'n': message => [$given, $facts['set'], lookup('ports')] }",
    'enc/a.yaml': `parameters: {given: ${ports}}`,
    'catwalk.yaml': `version: 1\nfactOverrides: {set: ${ports}}`,
    'hiera.yaml': 'version: 5',
    'data/common.yaml': `ports: ${ports}`,
  });
  const written = '{"443":"a","80":"b"}';
  expect((await catwalk('compile', folder, '-n', 'a')).stdout).toContain(
    `[${written},${written},${written}]`,
  );
  expect((await catwalk('lookup', folder, 'ports', '-n', 'a', '--format', 'json')).stdout).toContain(written);
});
