import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/chromium.js';

export default defineConfig({
  testDir: 'test/e2e',
  // Each test has a browser, a service and its worker threads; they need the cores to themselves.
  workers: 1,
  // These limits only have to catch a hang.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    screenshot: 'only-on-failure',
  },
});
