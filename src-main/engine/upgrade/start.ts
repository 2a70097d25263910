/** Which Puppet an upgrade starts from. */
import type { PuppetVersion } from '../../../src-shared/catalog';
import type { UpgradeReport } from '../../../src-shared/upgrade';
import { attempt } from '../../storage/disk-errors';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';

const KEY = 'from';

/**
 * Each fix takes away a sign of the old version, while the servers still run it. So a guess is kept, until
 * a setting names another version. `earlier` is where the caller's last report started.
 */
export async function startOfUpgrade(
  codebase: Codebase,
  snapshot: Snapshot,
  earlier: PuppetVersion | undefined,
): Promise<Pick<UpgradeReport, 'from' | 'guess'>> {
  const { set, detected, certainty } = await codebase.run('upgrade/versions', snapshot);
  // A revision may be of any age.
  const store = snapshot.tree.revision ? undefined : codebase.store<PuppetVersion>('upgrade');
  const kept = earlier ?? store?.get(KEY);
  if (set !== undefined) {
    if (kept !== undefined && kept !== set) attempt(() => store?.delete(KEY));
    return { from: set };
  }
  const from = kept !== undefined && Number(kept) < Number(detected) ? kept : detected;
  if (from !== kept) attempt(() => store?.set(KEY, from));
  return { from, guess: { detected, certainty } };
}
