/** Code that needs a fact which Puppet 8 no longer sends fails on a real node. No guess may hide that. */
import { nodeVariable } from '../../analysis';
import { isDroppedFact } from '../../analysis/lacks';
import type { Guess } from './guess';
import type { Attempt } from './suspect-guesses';

export const revivesLegacyFact = ({ code }: Attempt, { changes }: Guess): boolean =>
  changes.some(
    ({ at: [table, , setting, name = ''] }) =>
      table === 'nodes' && setting === 'factOverrides' && isDroppedFact(code.compilation, name),
  );

/** The data has the key, but only where such a fact would lead. */
export function isBehindLegacyFact({ code, evidence }: Attempt, key: string): boolean {
  const holders = evidence.holdersOf(key);
  const isDropped = (dotted: string): boolean =>
    isDroppedFact(code.compilation, nodeVariable(dotted)?.name ?? '') && !code.isSetAtTop(dotted);
  return holders.length > 0 && holders.every(({ variables }) => [...variables.keys()].some(isDropped));
}
