import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { startForge } from '../support/forge';
import { openWorkbench, temporaryFolder, type Files } from '../support/workbench';

export const SITE = { 'manifests/site.pp': 'include ntp' };

export const pinning = (puppetfile: string): Files => ({ ...SITE, Puppetfile: puppetfile });

/** Also makes it the user's own, so that no test can reach the public Forge. */
async function ownForge() {
  const forge = await startForge();
  onTestFinished(forge.close);
  for (const name of ['http_proxy', 'HTTP_PROXY', 'https_proxy', 'HTTPS_PROXY', 'CATWALK_FORGE_TOKEN'])
    vi.stubEnv(name, undefined);
  vi.stubEnv('CATWALK_FORGE', forge.address);
  return forge;
}

export async function openWithForge(codebase: string | Files) {
  const forge = await ownForge();
  const service = await openWorkbench(typeof codebase === 'string' ? codebase : temporaryFolder(codebase));
  const compile = (rev?: string) => service.reportOf({ node: 'web.example.com', rev });
  const repository = join(service.home, 'modules/v1');
  return {
    ...service,
    forge,
    compile,
    repository,
    install: (rev?: string, update?: boolean) => service.call('modules/install', { rev, update }),
    /** The version of ntp that a compile really used. */
    versionInUse: async (rev?: string) =>
      (await compile(rev)).catalog?.resources.find(({ type }) => type === 'Notify')?.parameters?.message,
    /** Every file in the repository's folder. */
    leftovers: () =>
      readdirSync(service.home, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && entry.parentPath.startsWith(repository))
        .map(({ name }) => name),
  };
}
