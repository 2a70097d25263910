import type { upgradeRequests } from '../../../src-shared/api/upgrade';
import type { Handlers, Local } from './handler';
import { upgradeReport } from '../../engine';
import { FolderWriter } from '../files/folder-writer';
import { fleetOf } from './fleet';

export const upgradeHandlers: Handlers<typeof upgradeRequests & Local<'upgrade'>> = {
  'upgrade/report': async ({ to, ...at }, context) => upgradeReport({ ...(await fleetOf(at, context)), to }),
  async 'upgrade/fix'({ findings }, { codebase, progress }) {
    const writer = new FolderWriter(codebase.root);
    const files = await codebase.run('upgrade/filesAfterFixes', { ...(await codebase.snapshot()), findings });
    for (const [path, text] of Object.entries(files)) {
      writer.save(path, text);
      await progress({ path });
    }
    codebase.changed('disk');
    return null;
  },
};
