/** Whether the fleet does better under another Puppet's rules. */
import type { MadeUpRules } from '../../../src-shared/settings';
import type { Snapshot } from '../snapshot';
import { spread, type Work } from './fleet-search';
import { isSound } from './guess';
import { begin, searchFleet, type Begun } from './whole-fleet';

/** The share of the nodes that other rules must mend. Fewer are likelier to have faults of their own. */
const LEAST_GAIN_BY_RULES = 0.1;
const NODES_TRIED_BY_RULES = 4;

const soundIn = ({ fleet }: Begun): number => [...fleet.trials.values()].filter(isSound).length;

/** Rules can get round an error by passing over code or data, and leave a hollow catalog. */
const losesMuch = (first: Begun, second: Begun): boolean =>
  [...second.fleet.trials].some(
    ([name, trial]) => isSound(trial) && 2 * trial.resources < (first.fleet.trials.get(name)?.resources ?? 0),
  );

/** Where many nodes fail, a few of them are tried under each other set of rules, and then all under the best. */
export async function underOtherRules(
  work: Work,
  detected: Snapshot,
  first: Begun,
  named: readonly string[] | undefined,
): Promise<Begun | undefined> {
  const { trials, madeUp } = first.fleet;
  const leastGain = Math.ceil(trials.size * LEAST_GAIN_BY_RULES);
  const failing = [...trials].flatMap(([name, trial]) => (isSound(trial) || trial.isBare ? [] : name));
  if (named || failing.length === 0 || failing.length < leastGain) return undefined;
  const sample = spread(failing).slice(0, NODES_TRIED_BY_RULES);
  let best: { rules?: MadeUpRules; mended: number } = { mended: 0 };
  for (const rules of first.outset.otherRules) {
    const probe = await begin(work, detected, { ...rules, roles: madeUp.roles ?? [] });
    probe.fleet.takeOver(first.fleet);
    await probe.fleet.searchAll(probe.outset.nodes.filter(({ name }) => sample.includes(name)));
    if (soundIn(probe) > best.mended) best = { rules, mended: soundIn(probe) };
    if (best.mended === sample.length) break;
  }
  const { rules } = best;
  if (!rules) return undefined;
  const second = await searchFleet(await begin(work, detected, rules), named);
  return soundIn(second) >= soundIn(first) + leastGain && !losesMuch(first, second)
    ? { ...second, rules }
    : undefined;
}

/** An earlier run's guesses at the rules, if the nodes now do as well without. They stay in the file, like all its entries. */
export async function needlessRules(
  work: Work,
  detected: Snapshot,
  { fleet, outset: { rulesInUse } }: Begun,
): Promise<MadeUpRules | undefined> {
  const sound = [...fleet.trials].filter(([, trial]) => isSound(trial));
  if (!rulesInUse || sound.length === 0) return undefined;
  const { fleet: probe } = await begin(work, detected, { ...fleet.madeUp, ...rulesInUse.without });
  for (const [name, { resources }] of sound) {
    const { trial } = await probe.search(name, [], { maxRounds: 0, maxPlatforms: 0 });
    if (!isSound(trial) || trial.resources < resources) return undefined;
  }
  return rulesInUse.guessed;
}
