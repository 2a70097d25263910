import type { upgradeRequests } from '../../../src-shared/api/upgrade';
import type { Handlers, Local } from './handler';
import { upgradeReport } from '../../engine';
import { saveProposal } from '../files/save-proposal';
import { fleetOf } from './fleet';

export const upgradeHandlers: Handlers<typeof upgradeRequests & Local<'upgrade'>> = {
  'upgrade/report': async ({ to, ...at }, context) => upgradeReport({ ...(await fleetOf(at, context)), to }),
  async 'upgrade/fix'({ findings }, { codebase, progress }) {
    const files = await codebase.run('upgrade/filesAfterFixes', { ...(await codebase.snapshot()), findings });
    saveProposal(codebase, files);
    for (const path of Object.keys(files.after)) await progress({ path });
    return null;
  },
};
