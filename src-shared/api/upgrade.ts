import type { UpgradeReport } from '../upgrade';
import { fleetAt, puppetVersion, request } from './contract';

export const upgradeRequests = {
  /** Fails with `not-an-upgrade` unless `to` is newer than the codebase's Puppet. `from` is that of an earlier report. */
  'upgrade/report': request({ from: puppetVersion.optional(), to: puppetVersion, ...fleetAt }).returns<
    UpgradeReport,
    { done: number; total: number }
  >(),
};
