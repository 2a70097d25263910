/** What `npm start`, `npm test` and `prepare` share. It runs before anything is installed. */
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '../..');

/** Runs a Node script with this terminal, and gives its exit status. */
export function node(script, args = [], options = {}) {
  const { status } = spawnSync(process.execPath, [resolve(ROOT, script), ...args], {
    cwd: ROOT,
    stdio: 'inherit',
    ...options,
  });
  return status ?? 1;
}

export function exitOnFailure(status) {
  if (status !== 0) process.exit(status);
}

/** Its output goes to standard error, which leaves standard output to the workbench's address. */
function npm(...args) {
  const script = process.env.npm_execpath;
  if (!script) throw new Error('Run this through npm, as in `npm start`.');
  exitOnFailure(node(script, args, { stdio: ['inherit', process.stderr, 'inherit'] }));
}

const packagesIn = (lockFile) => JSON.parse(readFileSync(lockFile, 'utf8')).packages;

/** A linked `node_modules` belongs to something else, and is left alone. */
export function needsInstall(root) {
  const folder = join(root, 'node_modules');
  if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const record = join(folder, '.package-lock.json');
  if (!existsSync(record)) return true;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).some(
    ([path, { version, optional, devOptional }]) =>
      path !== '' && (installed[path] ? installed[path].version !== version : !optional && !devOptional),
  );
}

export function install() {
  if (!needsInstall(ROOT)) return;
  console.error('Installing dependencies…');
  // When npm installs Catwalk globally from git, its settings would otherwise carry over to this install.
  const here = ['--global=false', '--prefix', ROOT, '--include=dev', '--dry-run=false'];
  npm('ci', ...here, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
}

const SOURCES = ['src-main', 'src-renderer', 'src-shared', 'resources', 'scripts'];
const CONFIGURATION = ['package.json', 'package-lock.json', 'electron.vite.config.ts'];
/** The last file that the build writes. */
const BUILT = 'out/THIRD-PARTY-NOTICES.txt';

const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isBuildStale() {
  const below = (folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const built = modified(BUILT);
  return [...CONFIGURATION, ...SOURCES, ...SOURCES.flatMap(below)].some((path) => modified(path) > built);
}

export function build() {
  if (!isBuildStale()) return;
  console.error('Building…');
  npm('run', '--silent', '--global=false', '--prefix', ROOT, 'build');
}
