import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'electron-vite';
import { graphViewer } from './scripts/graph-viewer.ts';
import { writeByteCode } from './src-main/engine/workers/byte-code';

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

/** None of our files is imported for its effect alone, so a folder's entry file costs only what is used of it. */
const treeshake = { moduleSideEffects: (id: string) => id.includes('node_modules') };

const main: UserConfig['main'] = {
  build: {
    // The command line and its workers run under plain Node, which may be older than Electron's.
    target: 'node20',
    rollupOptions: {
      treeshake,
      input: {
        index: fromRoot('src-main/hosts/electron/main.ts'),
        cli: fromRoot('src-main/hosts/cli/main.ts'),
      },
      // Native helpers that `ws` uses if they happen to be installed.
      external: ['bufferutil', 'utf-8-validate'],
    },
  },
};

const workerScripts = (): string[] =>
  readdirSync(fromRoot('out/main/worker'))
    .filter((name) => name.endsWith('.cjs'))
    .sort()
    .map((name) => fromRoot(`out/main/worker/${name}`));

/** ELK is as large as all the rest, and a layout runs little of it. */
function writeAllByteCode(): void {
  for (const script of workerScripts()) if (!basename(script).startsWith('elk.')) writeByteCode(script);
}

/** A digest of all code that a worker runs, under which it stores its results. */
function writeBuildId(): void {
  const hash = createHash('sha256').update(readFileSync(fromRoot('out/ruby/inputs.sha256')));
  for (const script of workerScripts()) hash.update(readFileSync(script));
  writeFileSync(fromRoot('out/main/worker/build.id'), hash.digest('hex'));
}

/** Node 20 can take cached byte code only for a CommonJS script, so the workers get a build of their own. */
const worker: UserConfig['main'] = {
  plugins: [
    graphViewer(import.meta.dirname),
    { name: 'byte-code', writeBundle: writeAllByteCode },
    { name: 'build-id', writeBundle: writeBuildId },
  ],
  build: {
    target: 'node20',
    outDir: fromRoot('out/main/worker'),
    rollupOptions: {
      treeshake,
      input: {
        start: fromRoot('src-main/engine/workers/start.ts'),
        worker: fromRoot('src-main/engine/workers/worker.ts'),
      },
      output: {
        format: 'cjs',
        strict: true,
        comments: false,
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
      },
    },
  },
};

const preload: UserConfig['preload'] = {
  build: {
    // A sandboxed preload is one CommonJS file that requires nothing but electron.
    externalizeDeps: false,
    rollupOptions: {
      input: { index: fromRoot('src-main/hosts/electron/preload.ts') },
      output: { format: 'cjs', entryFileNames: '[name].cjs' },
    },
  },
};

const renderer: UserConfig['renderer'] = {
  root: fromRoot('src-renderer'),
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: fromRoot('out/renderer'),
    minify: true,
    // Monaco and ELK are large, and are loaded lazily from this machine.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
    rollupOptions: { input: fromRoot('src-renderer/index.html') },
  },
};

const PARTS: Record<string, UserConfig> = { 'main-only': { main }, worker: { main: worker } };

export default defineConfig(({ mode }) => PARTS[mode] ?? { main, preload, renderer });
