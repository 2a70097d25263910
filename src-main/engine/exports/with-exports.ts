/** Most nodes run no exported collector and no query, so a task is first tried without the other nodes. */
import { failureOf } from '../../../src-shared/failure';
import type { ExportOptions } from '../codebase-runner';
import type { Plan, SidePlan } from '../diff/plan-types';
import { EXPORTS_NEEDED, QUERIES_NEEDED, type FleetData, type Snapshot, type Target } from '../snapshot';
import type { ExportGatherer } from './gatherer';

/** A task that compiles is given a snapshot, or the plan of a comparison. */
type Input = Partial<Target> & { plan?: Plan };

/** Each snapshot of the input that may gather exports, given those that `exportsFor` has for it. */
async function supplied(
  gatherer: ExportGatherer,
  input: Input,
  exportsFor: (snapshot: Snapshot) => Promise<FleetData> | FleetData | undefined,
): Promise<Input> {
  const { plan, tree, fleet } = input;
  if (plan) {
    const fleetOf = async ({ snapshot }: SidePlan): Promise<Snapshot['fleet']> =>
      snapshot.fleet === 'when-needed' ? ((await exportsFor(snapshot)) ?? snapshot.fleet) : snapshot.fleet;
    const [before, after] = await Promise.all([fleetOf(plan.from), fleetOf(plan.to)]);
    const given = (side: SidePlan, fleet: Snapshot['fleet'], other: SidePlan): SidePlan => ({
      ...side,
      snapshot: {
        ...side.snapshot,
        fleet: (typeof fleet === 'object' && gatherer.knownBeside(side.snapshot, other.snapshot)) || fleet,
      },
    });
    return {
      ...input,
      plan: { ...plan, from: given(plan.from, before, plan.to), to: given(plan.to, after, plan.from) },
    };
  }
  if (!tree || fleet !== 'when-needed') return input;
  // Outside a comparison, the other nodes learn of an edit once it is saved, and not at each keystroke.
  const saved = { ...(input as Snapshot), tree: { ...tree, overlay: {} } };
  return { ...input, fleet: (await exportsFor(saved)) ?? fleet };
}

export async function runWithExports(
  gatherer: ExportGatherer,
  input: Input,
  run: (input: Input) => Promise<unknown>,
  { signal, onGather, onGatheredLater }: ExportOptions = {},
): Promise<unknown> {
  function ifKnownToDepend(snapshot: Snapshot): FleetData | undefined {
    const known = gatherer.known(snapshot);
    return input.node !== undefined && known?.dependents.has(input.node) ? known.fleet : undefined;
  }

  async function gathered(snapshot: Snapshot, expectsQueries: boolean): Promise<FleetData> {
    if (!onGatheredLater || gatherer.known(snapshot))
      return (await gatherer.gather(snapshot, { signal, onProgress: onGather, expectsQueries })).fleet;
    // It fails when it is overtaken by another change, which asks again anyway.
    gatherer.gather(snapshot, { expectsQueries }).then(onGatheredLater, () => {});
    return {};
  }

  if (!input.plan && input.fleet !== 'when-needed') return run(input);
  try {
    return await run(await supplied(gatherer, input, ifKnownToDepend));
  } catch (error) {
    const { code } = failureOf(error);
    if (code !== EXPORTS_NEEDED && code !== QUERIES_NEEDED) throw error;
    return run(await supplied(gatherer, input, (snapshot) => gathered(snapshot, code === QUERIES_NEEDED)));
  }
}
