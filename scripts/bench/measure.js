/** Timing the built command line and its worker. */
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { ROOT } from '../setup/project.js';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** One whole process. Fails unless it ends with `status`, so that an error is never taken for speed. */
export function runCatwalk(args, { home, status = 0 }) {
  const command = [
    '--require',
    join(import.meta.dirname, 'usage.cjs'),
    join(ROOT, 'out/main/cli.js'),
    ...args,
  ];
  const start = performance.now();
  const done = spawnSync(process.execPath, command, {
    env: { ...process.env, CATWALK_HOME: home },
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  const seconds = (performance.now() - start) / 1000;
  if (done.status !== status)
    throw new Error(`catwalk ${args.join(' ')} ended with ${done.status}:\n${done.stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(done.output[3]);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

/** Asks a worker for a node's problems after each of many edits to an unsaved file, as the window does. */
export async function timeEdits({ root, home, node, file }, count) {
  const worker = new Worker(join(ROOT, 'out/main/worker/start.cjs'), {
    workerData: { homeFolder: home, cachesOff: false },
    resourceLimits: { maxYoungGenerationSizeMb: 96, maxOldGenerationSizeMb: 1280 },
  });
  const text = readFileSync(join(root, file), 'utf8');
  const order = {
    name: 'compile/findProblems',
    cancellation: new Int32Array(1),
    countedMs: new Int32Array(1),
    hasSpareCore: true,
  };
  const [seconds, megabytes] = [[], []];
  try {
    for (let edit = 0; edit < count; edit++) {
      const overlay = { [file]: text.replace(/}\s*$/, `notice($unset_${edit}_)\n}\n`) };
      const tree = { root, revision: null, branch: null, allowRead: [], overlay, generation: 1 };
      const start = performance.now();
      worker.postMessage({ ...order, input: { tree, settings: {}, now: 0, node } });
      const [{ value, failure }] = await once(worker, 'message');
      seconds.push((performance.now() - start) / 1000);
      megabytes.push(process.memoryUsage.rss() / 2 ** 20);
      if (!value?.diagnostics.some(({ message }) => message.includes(`unset_${edit}_`)))
        throw new Error(`An edit did not reach the problems. ${failure?.message ?? ''}`);
    }
  } finally {
    await worker.terminate();
  }
  const halves = [megabytes.slice(0, count >> 1), megabytes.slice(count >> 1)];
  return { seconds: median(seconds), peaks: halves.map((half) => Math.max(...half)) };
}
