/** `npm test`: installs and builds if need be, and runs the unit tests and then the end-to-end tests. */
import { findChromium } from './setup/chromium.js';
import { build, exitOnFailure, install, node } from './setup/project.js';

const PLAYWRIGHT = 'node_modules/@playwright/test/cli.js';

install();
build();
exitOnFailure(node('node_modules/vitest/vitest.mjs', ['run']));

if (!findChromium()) {
  console.error("No Chrome or Chromium was found, so the tests use Playwright's own.");
  exitOnFailure(node(PLAYWRIGHT, ['install', '--only-shell', 'chromium']));
}
exitOnFailure(node(PLAYWRIGHT, ['test']));
