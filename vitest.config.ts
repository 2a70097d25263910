import { defineConfig } from 'vitest/config';
import { graphViewer } from './scripts/graph-viewer.ts';

const ASSET = '?asset';

export default defineConfig({
  // As in the build, `import file from 'x?asset'` gives the file's path.
  plugins: [
    {
      name: 'asset',
      enforce: 'pre',
      load: (id) =>
        id.endsWith(ASSET) ? `export default ${JSON.stringify(id.slice(0, -ASSET.length))}` : null,
    },
    graphViewer(import.meta.dirname),
  ],
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['scripts/build-ruby.js'],
    // Loading the compiler costs more than most test files do, so they share it, and its transformed source is kept.
    isolate: false,
    experimental: { fsModuleCache: true, fsModuleCachePath: '.cache/vitest' },
    // Tasks that tests run outside a worker must reach Catwalk's limit on nesting before the stack's end.
    execArgv: ['--stack-size=4000'],
    server: { deps: { inline: [/\?asset/] } },
    // Tests start git, workers and Ruby; the limit only has to catch a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
