/** `npm run package:vscode`: packs the extension, with the built Catwalk as its server, into dist/catwalk.vsix. */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build as bundle } from 'vite';
import { build, exitOnFailure, node, ROOT } from './setup/project.js';

const SOURCE = 'src-main/hosts/vscode';
const STAGE = join(ROOT, 'dist/vscode');
const PACKER = '@vscode/vsce@3.9.2';

const read = (path) => JSON.parse(readFileSync(join(ROOT, path), 'utf8'));
const copy = (from, to) => cpSync(join(ROOT, from), join(STAGE, to), { recursive: true, dereference: true });

build();
rmSync(STAGE, { recursive: true, force: true });
await bundle({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: join(ROOT, SOURCE, 'extension.ts'),
    outDir: STAGE,
    target: 'node20',
    rollupOptions: { external: ['vscode'], output: { format: 'cjs', entryFileNames: 'extension.cjs' } },
  },
});

const { version } = read('package.json');
const manifest = read(`${SOURCE}/manifest.json`);
writeFileSync(join(STAGE, 'package.json'), JSON.stringify({ ...manifest, version }, null, 2));
writeFileSync(join(STAGE, 'README.md'), `# ${manifest.displayName}\n\n${manifest.description}.\n`);
for (const name of ['grammar.json', 'language.json']) copy(`${SOURCE}/${name}`, name);
copy('resources/icon.png', 'icon.png');
copy('LICENSE', 'LICENSE.txt');

// The server is laid out as npm would install it.
const installed = Object.entries(read('package-lock.json').packages).flatMap(([path, { dev }]) =>
  path && !dev ? path : [],
);
const shipped = ['package.json', 'NOTICE.md', 'out', 'resources/examples', 'resources/catwalk.schema.json'];
for (const path of [...shipped, ...installed]) copy(path, join('server', path));

const packing = [
  'package',
  '--no-dependencies',
  '--allow-missing-repository',
  '--out',
  join(ROOT, 'dist/catwalk.vsix'),
];
exitOnFailure(
  node(process.env.npm_execpath, ['exec', '--yes', '--package', PACKER, '--', 'vsce', ...packing], {
    cwd: STAGE,
  }),
);
