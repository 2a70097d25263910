import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';
import { resourceLimits } from 'node:worker_threads';

/** The rest is for reporting what was compiled so far. V8 collects garbage well before it fills this much. */
const USABLE_SHARE = 0.75;

/** This worker's limit in megabytes, if it is about to reach it. Past the limit V8 ends the worker, wherever it is. */
export function memoryLimitAtHand(): number | undefined {
  const megabytes = resourceLimits.maxOldGenerationSizeMb;
  const usable = (megabytes ?? Infinity) * USABLE_SHARE * 1024 * 1024;
  if (getHeapStatistics().used_heap_size < usable) return undefined;
  const old = getHeapSpaceStatistics().filter(({ space_name }) => !space_name.startsWith('new_'));
  return old.reduce((sum, space) => sum + space.space_used_size, 0) < usable ? undefined : megabytes;
}
