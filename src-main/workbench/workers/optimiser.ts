/**
 * V8's optimiser takes about as much processor time as the compiles that it speeds up. That pays only for
 * a worker that has more compiles ahead of it, and a spare core for the optimiser to run on.
 */
import { setFlagsFromString } from 'node:v8';

/** How much byte code a function runs before V8 next considers optimising it. `eager` is V8's own. */
const BUDGETS = { eager: 67_584, patient: 1_000_000 };

export type OptimiserMood = keyof typeof BUDGETS;

/** Node 20's V8. Later ones have a cheap middle tier, and not this flag. */
const HAS_BUDGET = process.versions.v8.startsWith('11.3.');

/** It holds for the whole process. The optimiser itself does not read it, so it may change at any time. */
export function setOptimiser(mood: OptimiserMood): void {
  if (HAS_BUDGET) setFlagsFromString(`--interrupt-budget=${BUDGETS[mood]}`);
}
