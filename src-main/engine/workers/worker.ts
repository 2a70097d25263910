/** What each worker thread runs. */
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { parentPort, workerData } from 'node:worker_threads';
import { failureOf } from '../../../src-shared/failure';
import { optimise } from '../../ruby/sandbox';
import { Caches } from '../../source';
import { Home } from '../../storage/home';
import { COUNTED_WORK } from '../../values';
import { resultsIn } from '../lasting/result-store';
import type { Order, WorkerData } from './pool';
import type { WorkerState } from './task-context';
import { performTask } from './tasks';

const { homeFolder, cachesOff } = workerData as WorkerData;
const home = new Home(homeFolder);
const state: WorkerState = {
  home,
  caches: new Caches({ off: cachesOff }),
  results: cachesOff ? undefined : resultsIn(home),
};

/** A worker that has been busy for this long is likely to go on. */
const LONG_RUN_MS = 700;

async function answer({ name, input, cancellation, countedMs, hasSpareCore }: Order): Promise<void> {
  if (performance.eventLoopUtilization().active > LONG_RUN_MS) optimise(hasSpareCore ? 'soon' : 'late');
  const isCancelled = (): boolean => Atomics.load(cancellation, 0) !== 0;
  let counted = 0;
  const onWork = (seconds: unknown): void =>
    void Atomics.store(countedMs, 0, (counted += 1000 * Number(seconds)));
  subscribe(COUNTED_WORK, onWork);
  try {
    parentPort?.postMessage({ ok: true, value: await performTask(name, input, state, isCancelled) });
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code === 'internal' && process.env.CATWALK_DEBUG)
      failure.message += `\n${(error as Error).stack}`;
    parentPort?.postMessage({ ok: false, failure });
  } finally {
    unsubscribe(COUNTED_WORK, onWork);
  }
}

parentPort?.on('message', answer);
