import { z } from 'zod';
import type { UpgradeReport } from '../upgrade';
import { fleetAt, request } from './contract';

export const upgradeRequests = {
  /** Fails with `not-an-upgrade` unless `to` is newer than the codebase's Puppet. */
  'upgrade/report': request({ to: z.enum(['7', '8']), ...fleetAt }).returns<
    UpgradeReport,
    { done: number; total: number }
  >(),
};
