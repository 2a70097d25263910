import { z } from 'zod';
import type { UpgradeReport } from '../upgrade';
import { request, revision } from './contract';

export const upgradeRequests = {
  /** For all nodes. Fails with `not-an-upgrade` unless `to` is newer than the codebase's Puppet. */
  'upgrade/report': request({ to: z.enum(['7', '8']), rev: revision.optional() }).returns<
    UpgradeReport,
    { done: number; total: number }
  >(),
};
