/**
 * `npm run test:neovim [-- DIR CYCLE CLASS PARAMETER DATA VALUE]`: works on a copy of the bundled example, or of DIR,
 * in the Neovim that `CATWALK_NVIM` names or that is on the path. See `BOOKSHOP` for the other words.
 */
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BOOKSHOP, checkNeovim } from './neovim/check.js';
import { ROOT } from './setup/project.js';

const [source = join(ROOT, 'resources/examples/bookshop/base'), ...words] = process.argv.slice(2);
const plan = Object.fromEntries(
  Object.entries(BOOKSHOP).map(([key, word], index) => [key, words[index] ?? word]),
);
const root = realpathSync(mkdtempSync(join(tmpdir(), 'catwalk-code-')));
try {
  cpSync(source, root, { recursive: true });
  checkNeovim(join(ROOT, 'out/main/cli.js'), root, plan);
} finally {
  rmSync(root, { recursive: true, force: true });
}
