/** Guesses that cannot be true of the real node. They would hide its faults, or give it some that it has not. */
import { nodeVariable } from '../../analysis';
import { isDroppedFact } from '../../analysis/lacks';
import { SAMPLE_DOMAIN } from '../../project';
import type { Change, Guess } from './guess';
import type { Attempt } from './suspect-guesses';

const NAMING_FACT = /^(networking\.)?(fqdn|hostname|clientcert)$/;

/** A short name may be given a domain. Only a role's node has no name of its own. */
function renamesMachine({ name, evidence }: Attempt, fact: string, value: Change['value']): boolean {
  if (!NAMING_FACT.test(fact)) return false;
  const { origin } = evidence.discovery.nodes().find((node) => node.name === name) ?? {};
  const isMachine = origin === 'definition' || origin === 'pattern' || origin === 'hiera';
  return isMachine && !String(value).startsWith(`${name.replace(SAMPLE_DOMAIN, '')}.`);
}

/** Puppet 8 sends no legacy fact, and a machine has no other's name. */
export const isUntenable = (attempt: Attempt, { changes }: Guess): boolean =>
  changes.some(
    ({ at: [table, , setting, fact = ''], value }) =>
      table === 'nodes' &&
      setting === 'factOverrides' &&
      (isDroppedFact(attempt.code.compilation, fact) || renamesMachine(attempt, fact, value)),
  );

/** The data has the key, but only where a legacy fact would lead. */
export function isBehindLegacyFact({ code, evidence }: Attempt, key: string): boolean {
  const holders = evidence.holdersOf(key);
  const isDropped = (dotted: string): boolean =>
    isDroppedFact(code.compilation, nodeVariable(dotted)?.name ?? '') && !code.isSetAtTop(dotted);
  return holders.length > 0 && holders.every(({ variables }) => [...variables.keys()].some(isDropped));
}
