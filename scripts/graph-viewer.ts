/** Bundles the script of an exported HTML graph, and gives it to whoever imports `virtual:graph-viewer` as text. */
import { resolve } from 'node:path';
import { build, type Plugin, type Rolldown } from 'vite';

const NAME = 'virtual:graph-viewer';
const ENTRY = 'src-renderer/graph/standalone/main.ts';

export const graphViewer = (root: string): Plugin => ({
  name: 'graph-viewer',
  resolveId: (id) => (id === NAME ? `\0${NAME}` : null),
  async load(id) {
    if (id !== `\0${NAME}`) return null;
    const built = await build({
      configFile: false,
      logLevel: 'warn',
      build: { write: false, lib: { entry: resolve(root, ENTRY), formats: ['iife'], name: 'viewer' } },
    });
    const files = (built as Rolldown.RolldownOutput[]).flatMap(({ output }) => output);
    const script = files.map((file) => (file.type === 'chunk' ? file.code : '')).join('');
    const stylesheet = files.map((file) => (file.type === 'asset' ? String(file.source) : '')).join('');
    return `export const [script, stylesheet] = ${JSON.stringify([script, stylesheet])};`;
  },
});
