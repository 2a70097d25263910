/** Applies both sides of many pairs with real Puppet. All that it reads and writes lies in one temporary folder. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codebaseOf, type Pair } from './pairs';

export const NODE = 'restarts.example.com';
const FOLDER_SETTINGS = ['confdir', 'codedir', 'vardir', 'logdir', 'rundir', 'publicdir', 'ssldir'];

export const homeOf = (scratch: string, { name }: Pair): string => join(scratch, 'machine', name);

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function apply(scratch: string, pairs: readonly Pair[], side: 'from' | 'to'): void {
  const code = join(scratch, side);
  for (const pair of pairs)
    for (const [path, text] of Object.entries(codebaseOf(pair.name, pair[side], homeOf(scratch, pair))))
      write(join(code, path), text);
  // Saved facts keep Facter from probing the host and its network.
  write(join(scratch, 'data/facts', `${NODE}.json`), JSON.stringify({ name: NODE, values: {} }));
  const settings = {
    ...Object.fromEntries(FOLDER_SETTINGS.map((name) => [name, join(scratch, 'puppet', name)])),
    certname: NODE,
    facts_terminus: 'json',
    client_datadir: join(scratch, 'data'),
    modulepath: join(code, 'modules'),
  };
  const options = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  mkdirSync(join(scratch, 'puppet'), { recursive: true });
  const { status, stderr, error } = spawnSync(
    'puppet',
    ['apply', '--detailed-exitcodes', '--no-report', '--color=false', ...options, join(code, 'manifests')],
    { cwd: scratch, encoding: 'utf8', maxBuffer: Infinity },
  );
  if (status !== 0 && status !== 2)
    throw new Error(
      `This needs Puppet, and 'puppet apply' failed:\n${error?.message ?? stderr.slice(-2000)}`,
    );
}

/** A real machine has files that Puppet did not put there, and these are what a catalog leaves open. */
function addStrays(home: string, { from, to }: Pair): void {
  for (const name of ['stray', 'stray.bak']) write(join(home, 'folder', name), 'stray');
  const paths = { inner: 'folder/inner', outer: 'outer' };
  for (const part of ['inner', 'outer'] as const) {
    const isLeftAlone = from[part].ensure === '' || from[part].noop === 'true';
    if (isLeftAlone && to[part].ensure === 'absent') write(join(home, paths[part]), 'stray');
  }
}

/** Files have `replace => false` so that something else may write to them. */
function scribble(home: string, { from }: Pair): void {
  const served = Object.keys(from.served).flatMap((path) => /^tree\/(.*)/.exec(path)?.[1] ?? []);
  const fetched = served.filter((name) => name !== 'inner' || from.inner.ensure === '');
  const paths = [
    ...(from.inner.ensure && from.inner.replace ? ['folder/inner'] : []),
    ...(from.outer.ensure && from.outer.replace ? ['outer'] : []),
    ...(from.folder.replace ? fetched.map((name) => `folder/${name}`) : []),
  ];
  for (const path of paths.map((each) => join(home, each))) if (existsSync(path)) write(path, 'scribbled');
}

/** For each pair, the services that restarted and the execs that fired when its new side was applied over its old one. */
export function refreshedByPuppet(scratch: string, pairs: readonly Pair[]): string[][] {
  const logOf = (pair: Pair): string => join(homeOf(scratch, pair), 'log');
  for (const pair of pairs) addStrays(homeOf(scratch, pair), pair);
  apply(scratch, pairs, 'from');
  for (const pair of pairs) {
    scribble(homeOf(scratch, pair), pair);
    write(logOf(pair), '');
  }
  apply(scratch, pairs, 'to');
  const logs = pairs.map((pair) => readFileSync(logOf(pair), 'utf8'));
  for (const folder of ['from', 'to', 'machine']) rmSync(join(scratch, folder), { recursive: true });
  return logs.map((log) => [...new Set(log.split('\n').filter(Boolean))]);
}
