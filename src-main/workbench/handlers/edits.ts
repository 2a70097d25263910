import type { editsRequests } from '../../../src-shared/api/edits';
import { effectOf } from '../../engine';
import { fleetOf } from './fleet';
import type { Handlers } from './handler';

export const editsHandlers: Handlers<typeof editsRequests> = {
  async 'edits/effect'({ proposal, problem, puppet, rev }, context) {
    const fleet = await fleetOf({ rev }, context);
    const settings = { ...fleet.snapshot.settings, ...(puppet && { puppet }) };
    return effectOf({ ...fleet, snapshot: { ...fleet.snapshot, settings } }, proposal, { problem });
  },
};
