/** `catwalk init`: the settings and guesses with which the most nodes compile. */
import type { InitPlan, InitProgress } from '../../../src-shared/api/init';
import { withSetting, type MadeUp } from '../../../src-shared/settings';
import type { Codebase } from '../codebase';
import type { FleetSearch } from './fleet-search';
import { compiles, isSound } from './guess';
import { needlessRules, underOtherRules } from './rule-search';
import { begin, searchFleet } from './whole-fleet';

export async function planInit(
  codebase: Codebase,
  named: readonly string[] | undefined,
  signal: AbortSignal,
  progress: (progress: InitProgress) => void,
): Promise<InitPlan> {
  const plain = await codebase.plainSnapshot();
  // Fails at once if the file cannot be written to.
  await codebase.run('init/planFile', { ...plain, found: {}, madeUp: undefined, nodes: [] }, { signal });
  const found = await codebase.run('init/layoutSettings', plain, { signal });
  const detected = { ...plain, settings: { ...found, ...plain.settings } };
  const work = { codebase, signal, progress, compiles: 0 };
  const first = await searchFleet(await begin(work, detected, {}), named);
  const { fleet, outset, hiera, rules } = (await underOtherRules(work, detected, first, named)) ?? first;

  const needless = named || rules ? undefined : await needlessRules(work, detected, first);
  const names = [...fleet.trials.keys()].sort();
  const madeUp = withoutUnused(fleet, outset.madeUp);
  const file = await codebase.run(
    'init/planFile',
    { ...plain, found, madeUp, nodes: named ? [] : names },
    { signal },
  );
  return {
    ...file,
    ...(hiera && { hiera: { path: hiera.path, text: hiera.text } }),
    ...(rules && { rules }),
    ...(needless && { needlessRules: needless }),
    nodes: names.flatMap((node) => {
      const trial = fleet.trials.get(node);
      return trial && !trial.isBare
        ? {
            node,
            compiles: compiles(trial),
            isEmpty: trial.status === 'empty',
            isRefused: compiles(trial) && !isSound(trial),
            resources: trial.resources,
          }
        : [];
    }),
    sources: [...new Set([...outset.sources, ...Object.keys(madeUp.stubFiles ?? {})])],
    missingModules: [...outset.missingModules],
    compiles: work.compiles,
  };
}

/** A guess may have been for code that a later guess leads round. */
function withoutUnused({ madeUp, trials }: FleetSearch, before: MadeUp): MadeUp {
  const asked = new Set([...trials.values()].flatMap((trial) => trial.asked));
  return Object.keys(madeUp.stubs ?? {})
    .filter((key) => !asked.has(key) && before.stubs?.[key] === undefined)
    .reduce((settings: MadeUp, key) => withSetting(settings, ['stubs', key], undefined), madeUp);
}
