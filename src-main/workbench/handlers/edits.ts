import type { editsRequests } from '../../../src-shared/api/edits';
import { effectOf } from '../../engine';
import { fleetOf } from './fleet';
import type { Handlers } from './handler';

export const editsHandlers: Handlers<typeof editsRequests> = {
  'edits/preview': async ({ proposal, rev }, { codebase, signal }) =>
    codebase.run('edits/preview', { ...(await codebase.plainSnapshot(rev)), proposal }, { signal }),

  async 'edits/effect'({ proposal, puppet, rev, ...purpose }, context) {
    const fleet = await fleetOf({ rev }, context);
    const settings = { ...fleet.snapshot.settings, ...(puppet && { puppet }) };
    return effectOf({ ...fleet, snapshot: { ...fleet.snapshot, settings } }, proposal, purpose);
  },
};
