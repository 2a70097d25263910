import type { upgradeRequests } from '../../../src-shared/api/upgrade';
import { editsOf } from '../../../src-shared/upgrade';
import type { Handlers, Local } from './handler';
import { upgradeReport } from '../../engine';
import { saveProposal } from '../files/save-proposal';
import { fleetOf } from './fleet';

export const upgradeHandlers: Handlers<typeof upgradeRequests & Local<'upgrade'>> = {
  'upgrade/report': async ({ from, to, ...at }, context) =>
    upgradeReport({ ...(await fleetOf(at, context)), codebase: context.codebase, from, to }),
  async 'upgrade/fix'({ findings }, { codebase, progress }) {
    const files = await codebase.run('edits/editedFiles', {
      ...(await codebase.snapshot()),
      edits: editsOf(findings),
    });
    saveProposal(codebase, files);
    for (const path of Object.keys(files.after)) await progress({ path });
    return null;
  },
};
