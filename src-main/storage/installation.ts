import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function packageAbove(folder: string): string {
  const isTop = dirname(folder) === folder;
  return isTop || existsSync(join(folder, 'package.json')) ? folder : packageAbove(dirname(folder));
}

const ROOT = packageAbove(dirname(fileURLToPath(import.meta.url)));

/** One of Catwalk's own files, the same from the source, the build and a packaged app. */
export const installedPath = (...names: string[]): string => join(ROOT, ...names);

export const WORKER_FILE = installedPath('out', 'main', 'worker', 'start.cjs');

/** Differs between any two builds that could give different results. Node's own library is part of one. */
export const buildId = (): string =>
  `${readFileSync(installedPath('out', 'main', 'worker', 'build.id'), 'utf8')} ${process.version}`;

export const catwalkVersion = (): string =>
  (JSON.parse(readFileSync(installedPath('package.json'), 'utf8')) as { version: string }).version;
