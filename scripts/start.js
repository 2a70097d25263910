/** `npm start`: installs and builds if need be, then opens the workbench. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build, install, node, ROOT } from './setup/project.js';

const SOURCES = ['src-main', 'src-renderer', 'src-shared', 'resources', 'scripts'];
const CONFIGURATION = ['package-lock.json', 'electron.vite.config.ts'];
/** The last file that the build writes. */
const BUILT = 'out/renderer/index.html';

const modified = (path) => statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function isBuildStale() {
  const below = (folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name));
  const built = modified(BUILT);
  return [...CONFIGURATION, ...SOURCES, ...SOURCES.flatMap(below)].some((path) => modified(path) > built);
}

install();
if (isBuildStale()) build();

// Ctrl+C reaches the command line too; wait for it to stop.
process.on('SIGINT', () => {});
const words = ['open', '--fetch-electron', ...process.argv.slice(2)];
process.exitCode = node('out/main/cli.js', words, { cwd: process.env.INIT_CWD });
