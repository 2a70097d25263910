import { ELECTRON } from './support/electron-door';
import { expect, test } from './support/fixtures';

const skipped = ELECTRON
  ? ''
  : " (SKIPPED, as are all tests in Electron: they need a display and Electron's program, which npm start fetches)";

test.skip(!ELECTRON);

test(`the Electron window has the bridge, and no Node${skipped}`, async ({ catwalk, page }) => {
  await catwalk.start();
  const kinds = await page.evaluate('[typeof catwalk, typeof require, typeof process]');
  expect(kinds).toEqual(['object', 'undefined', 'undefined']);
});
