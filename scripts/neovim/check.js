/** Has a real Neovim, 0.11 or later, fix a cycle, hover a value, jump to Hiera and rename. It saves its edits. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A file with a cycle, and a class whose parameter has this value in this file of data. */
export const BOOKSHOP = {
  cycle: 'site-modules/repos/manifests/grafana.pp',
  class: 'site-modules/profile/manifests/shop.pp',
  parameter: 'server_name',
  data: 'data/common.yaml',
  value: 'shop.example.com',
};

export function checkNeovim(cli, root, plan) {
  const scratch = mkdtempSync(join(tmpdir(), 'catwalk-neovim-'));
  const homes = ['CATWALK_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME', 'XDG_CACHE_HOME'];
  const env = {
    ...process.env,
    ...Object.fromEntries(homes.map((name) => [name, join(scratch, name)])),
    CATWALK_PLAN: JSON.stringify({ ...plan, command: [process.execPath, cli, 'lsp'] }),
  };
  const [init, session] = ['init.lua', 'session.lua'].map((name) => join(import.meta.dirname, name));
  try {
    execFileSync(process.env.CATWALK_NVIM ?? 'nvim', ['--headless', '-n', '-u', init, '-S', session], {
      cwd: root,
      env,
      stdio: ['ignore', 'inherit', 'inherit'],
    });
    const { status, stdout } = spawnSync(process.execPath, [cli, 'check', root], { env, encoding: 'utf8' });
    assert.equal(status, 0, `What Neovim saved does not pass 'catwalk check':\n${stdout}`);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
