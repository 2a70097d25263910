import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Report } from '../../src-shared/catalog';

import { ours } from '../support/eyaml';
import { storedFiles, storedText } from '../support/stored';
import { temporaryFolder, temporaryHome, temporaryRepository } from '../support/workbench';
import { planted } from './planted';
import { sharedCommandLine } from './shared-command-line';

const SEED = 1;
const LENGTH = 8;

/** Without case or punctuation, so that no escaping, quoting or wrapping of lines hides a leak. */
const lettersOf = (text: string) => text.toLowerCase().replace(/[^a-z0-9]/g, '');

function stretchesOf(text: string) {
  const letters = lettersOf(text);
  return Array.from({ length: letters.length - LENGTH + 1 }, (_, start) =>
    letters.slice(start, start + LENGTH),
  );
}

const encodingsOf = (text: string) => [
  text,
  Buffer.from(text).toString('base64'),
  Buffer.from(text).toString('hex'),
];

/** What the operations add of their own. */
const PLAIN = /before|after|port|user|app|key|80/gi;

test('nothing made from a secret is in any output or stored file', { timeout: 300_000 }, async () => {
  const home = temporaryHome();
  const { before, after, names } = planted(SEED);
  const withKey = {
    'key.pem': ours.pem,
    'hiera.yaml': String(before['hiera.yaml']).replace(
      'secret.eyaml',
      'secret.eyaml, options: { pkcs7_private_key: key.pem }',
    ),
  };
  const folder = temporaryRepository({ ...before, ...withKey }, { edit: { ...after, ...withKey } });
  const overrides = { puppet: '7' } as const;
  const run = sharedCommandLine(folder, { overrides });
  const runRevealing = sharedCommandLine(folder, { overrides, showSensitive: true });

  const forbidden = new Set<string>();
  for (const rev of ['production', 'edit']) {
    const { stdout } = await runRevealing('compile', '--node', 'probe', '--rev', rev, '--format', 'report');
    const { catalog, diagnostics } = JSON.parse(stdout) as Report;
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
    const probes = catalog?.resources.filter(({ title }) => title.startsWith('probe ')) ?? [];
    expect(probes).toHaveLength(names.length);
    for (const { parameters } of probes) {
      const [marker = '', ...made] = parameters?.message as string[];
      const texts = [...encodingsOf(marker), ...made.flatMap((text) => text.split(PLAIN))];
      for (const stretch of texts.flatMap(stretchesOf)) forbidden.add(stretch);
    }
  }
  const isLeak = (text: string) => stretchesOf(text).some((stretch) => forbidden.has(stretch));
  const leaksIn = (text: string) => (isLeak(text) ? [text.split('\n').find(isLeak) ?? text] : []);

  const image = join(temporaryFolder(), 'graph.svg');
  const web = ['--node', 'web'];
  const commands = [
    ...['json', 'text', 'markdown', 'html'].map((format) => [
      'diff',
      '-f',
      'production',
      '-t',
      'edit',
      '--format',
      format,
    ]),
    ['diff', '-f', 'production', '-t', 'edit', '--format', 'octocatalog', ...web],

    ['compile', '--all-nodes', '--format', 'report'],
    ...['text', 'json', 'sarif', 'github'].map((format) => ['check', '--format', format, '--node', 'broken']),
    ['query', 'SELECT * FROM parameters UNION ALL SELECT *, 0, 0 FROM tags', '--format', 'json'],
    ['upgrade', '--to', '8', '--format', 'json', '--node', 'broken'],
    ['graph', '--format', 'json', ...web],
    ['graph', '-o', image, '--focus', 'Notify[last]', ...web],
    ['simulate', ...web],
    ['why', 'File[/chain12]', ...web],
    ['why', 'Notify[chain23]', ...web],
    ...names.map((name) => ['why', `Class[${name}]`, ...web]),
    ['why', 'Notify[last]', ...web],
    ...['chain24_plain', 'chain36::given', 'chain48_converted', 'chain60_key'].map((key) => [
      'lookup',
      key,
      '--format',
      'json',
      ...web,
    ]),
  ];
  for (const [command = '', ...args] of commands) {
    const { stdout, stderr } = await run(command, ...args);
    const what = `${command} ${args.join(' ')}`;
    const shown = args.includes(image) ? readFileSync(image, 'utf8').replace(/base64,[^)"]*/g, '') : stdout;
    expect.soft(shown, `${what}: ${stderr}`).toMatch(/chain\d|Class.* is in the catalog/i);
    expect.soft(leaksIn(shown + stderr), what).toEqual([]);
  }

  const texts = storedFiles(home).map(storedText);
  expect(texts.some((text) => text.includes('/chain0'))).toBe(true);
  expect(texts.flatMap(leaksIn)).toEqual([]);
});
