/** What each worker thread runs. */
import { parentPort } from 'node:worker_threads';
import { failureOf } from '../../../src-shared/failure';
import { watchCancellation } from './current-task';
import { setOptimiser } from './optimiser';
import type { Order } from './pool';
import { performTask } from './tasks';

async function answer({ name, input, cancellation, optimiser }: Order): Promise<void> {
  watchCancellation(cancellation);
  if (optimiser) setOptimiser(optimiser);
  try {
    parentPort?.postMessage({ ok: true, value: await performTask(name, input) });
  } catch (error) {
    const failure = failureOf(error);
    if (failure.code === 'internal' && process.env.CATWALK_DEBUG)
      failure.message += `\n${(error as Error).stack}`;
    parentPort?.postMessage({ ok: false, failure });
  }
}

parentPort?.on('message', answer);
