import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'];

/** A Chrome or Chromium on this machine. `CATWALK_CHROMIUM` names another. */
export function findChromium() {
  const { CATWALK_CHROMIUM, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  const candidates = [
    ...PROGRAMS.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))),
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    ...[PROGRAMFILES, LOCALAPPDATA]
      .filter(Boolean)
      .map((folder) => join(folder, 'Google/Chrome/Application/chrome.exe')),
  ];
  return CATWALK_CHROMIUM || candidates.find((file) => existsSync(file));
}
