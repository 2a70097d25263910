/** Runs before npm packs Catwalk or installs it from git: both need the built files. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, install, ROOT } from './setup/project.js';

/** `npm install -g git+URL` links to its temporary clone, deletes that, and reports success. */
function isLinkedTemporaryClone() {
  const prefix = process.env.npm_config_global_prefix ?? '';
  const links = ['lib/node_modules', 'node_modules'].map((folder) => join(prefix, folder, 'catwalk'));
  return (
    basename(ROOT).startsWith('git-clone') &&
    links.some((link) => existsSync(link) && realpathSync(link) === ROOT)
  );
}

if (isLinkedTemporaryClone()) {
  console.error('To install Catwalk globally from git, run: npm install -g --install-links git+URL');
  process.exit(1);
}
install();
build();
