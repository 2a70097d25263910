import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/chromium.js';
import { ELECTRON } from './test/e2e/support/electron-door';

const ELECTRON_ONLY = 'electron.spec.ts';

export default defineConfig({
  testDir: 'test/e2e',
  // Each test has a browser, a service and its worker threads; they need the cores to themselves.
  workers: 1,
  // These limits only have to catch a hang.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'browser', testIgnore: ELECTRON_ONLY },
    // Without Electron, one test is left to say that the others were skipped.
    { name: 'electron', grepInvert: /@browser/, ...(!ELECTRON && { testMatch: ELECTRON_ONLY }) },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    screenshot: 'only-on-failure',
  },
});
