import { execFile } from 'node:child_process';
import { join } from 'node:path';

const TIMEOUT_MINUTES = 10;

/** Runs before Electron's installer, which of a network error would print only "fetch failed". */
const UNWRAP_ERRORS = `
  const wrapped = fetch;
  const causeOf = (error) => {
    const inner = error.cause ?? error.errors?.[0];
    return inner instanceof Error ? causeOf(inner) : error;
  };
  globalThis.fetch = (...args) => wrapped(...args).catch((error) => Promise.reject(causeOf(error)));
`;

/** The installer heeds a proxy only when told to. Where the shell names none, npm's will do. */
const withProxy = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  HTTPS_PROXY: env.npm_config_https_proxy ?? env.npm_config_proxy,
  NO_PROXY: env.npm_config_noproxy,
  ...env,
  ELECTRON_GET_USE_PROXY: 'true',
});

/** Runs the installer of Electron's package in `folder`. Gives the reason if that fails. */
export function downloadElectron(folder: string, env = process.env): Promise<string | undefined> {
  const args = [
    '--import',
    `data:text/javascript,${encodeURIComponent(UNWRAP_ERRORS)}`,
    join(folder, 'install.js'),
  ];
  const options = { env: withProxy(env), timeout: TIMEOUT_MINUTES * 60_000 };
  return new Promise((done) => {
    execFile(process.execPath, args, options, (error, _stdout, stderr) => {
      if (!error) done(undefined);
      else if (error.killed) done(`it took more than ${TIMEOUT_MINUTES} minutes`);
      else
        done(
          /^\w*Error\b.*?: (.+)/m.exec(stderr)?.[1] ??
            `its installer ended with ${error.signal ?? error.code}`,
        );
    });
  });
}
