import type { upgradeRequests } from '../../../src-shared/api/upgrade';
import type { Handlers } from './handler';
import { upgradeReport } from '../../engine/upgrade/upgrade-report';

export const upgradeHandlers: Handlers<typeof upgradeRequests> = {
  async 'upgrade/report'({ to, rev }, { codebase, signal, progress }) {
    const snapshot = await codebase.snapshot(rev);
    const { nodes } = await codebase.nodes(snapshot, { signal });
    return upgradeReport({ codebase, snapshot, nodes, to, signal, progress });
  },
};
