/** What each worker thread runs. */
import { parentPort } from 'node:worker_threads';
import { failureOf } from '../../../src-shared/failure';
import { performTask } from './tasks';

async function answer({ name, input }: { name: string; input: unknown }): Promise<void> {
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
