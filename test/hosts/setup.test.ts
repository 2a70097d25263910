import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needsInstall } from '../../scripts/setup/project.js';
import { temporaryFolder } from '../support/workbench';

const lock = (packages: object) => JSON.stringify({ packages });
const WANTED = {
  'package-lock.json': lock({ '': {}, a: { version: '2' }, 'only-on-mac': { version: '1', optional: true } }),
};

test.each([
  ['nothing is installed', undefined, true],
  ['a package is absent', {}, true],
  ['a package is at another version', { a: { version: '1' } }, true],
  ['only a package for another system is absent', { a: { version: '2' } }, false],
])('when %s', (_, installed, expected) => {
  const record = installed && { 'node_modules/.package-lock.json': lock(installed) };
  expect(needsInstall(temporaryFolder({ ...WANTED, ...record }))).toBe(expected);
});

test('a linked node_modules is never installed into', () => {
  const root = temporaryFolder(WANTED);
  symlinkSync(temporaryFolder(), join(root, 'node_modules'), 'junction');
  expect(needsInstall(root)).toBe(false);
});
