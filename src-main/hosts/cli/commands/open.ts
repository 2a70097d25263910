import { once } from 'node:events';
import { Workbench } from '../../../workbench/workbench';
import { openBrowserDoor } from '../../browser/door';
import { SETTINGS_OPTIONS, settingsOf, type SettingsValues } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { hasDisplay, launchBrowser, launchWindow } from '../launch';
import { note, print } from '../output';

const MAX_PORT = 65535;

async function serve(
  dir: string | undefined,
  options: SettingsValues,
  port: number,
  launch: boolean,
): Promise<number> {
  const workbench = Workbench.start({ jobs: options.jobs });
  if (dir !== undefined) await workbench.open(dir, settingsOf(dir, options));
  else workbench.warmUp();
  const door = await openBrowserDoor(workbench, port);
  const stopped = Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  note('Catwalk is at this address, which is as private as a password. Stop it with Ctrl+C.');
  print(door.address);
  if (launch && hasDisplay()) launchBrowser(door.address);
  await stopped;
  await Promise.all([door.close(), workbench.close()]);
  return EXIT.fine;
}

export const command = defineCommand({
  args: ['[DIR]'],
  details:
    'Opens a window if there is a display and Electron is installed, and otherwise serves the browser.',
  options: {
    browser: { help: 'Serve the workbench to a browser on this machine' },
    port: { value: 'N', min: 0, help: 'The port for the browser (default: the last one, or any free one)' },
    'no-launch': { help: 'Only print the address; do not start a browser' },
    'fetch-electron': { help: "Download Electron's program if its package is installed without it" },
    ...SETTINGS_OPTIONS,
  },
  async run([dir], options) {
    const { port = 0 } = options;
    if (port > MAX_PORT) throw usageError(`--port must be at most ${MAX_PORT}.`);
    if (!options.browser && !options['no-launch'] && options.port === undefined) {
      const opening = dir === undefined ? undefined : { path: dir, settings: settingsOf(dir, options) };
      const failure = await launchWindow(opening, options['fetch-electron']);
      if (failure === undefined) return EXIT.fine;
      note(`${failure}, so the workbench is served to the browser.`);
    }
    return serve(dir, options, port, !options['no-launch']);
  },
});
