/** What each worker thread runs. */
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { parentPort } from 'node:worker_threads';
import { failureOf } from '../../../src-shared/failure';
import { COUNTED_WORK } from '../../values/work';
import { watchCancellation } from './current-task';
import type { Order } from './pool';
import { performTask } from './tasks';

async function answer({ name, input, cancellation, countedMs }: Order): Promise<void> {
  watchCancellation(cancellation);
  let counted = 0;
  const onWork = (seconds: unknown): void =>
    void Atomics.store(countedMs, 0, (counted += 1000 * Number(seconds)));
  subscribe(COUNTED_WORK, onWork);
  try {
    parentPort?.postMessage({ ok: true, value: await performTask(name, input) });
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
