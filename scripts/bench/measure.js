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

/** Asks a worker for a node's report after each of many edits to an unsaved file, as the window does. */
export async function timeEdits(root, node, file, count) {
  const worker = new Worker(join(ROOT, 'out/main/worker/start.cjs'), {
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  const text = readFileSync(join(root, file), 'utf8');
  const seconds = [];
  try {
    for (let edit = 0; edit < count; edit++) {
      const overlay = { [file]: text.replace(/}\s*$/, `notify { 'edit ${edit}': }\n}\n`) };
      const tree = { root, revision: null, branch: null, allowRead: [], overlay, generation: 1 };
      const start = performance.now();
      worker.postMessage({ name: 'compile/compileNode', input: { tree, settings: {}, now: 0, node } });
      const [{ value, failure }] = await once(worker, 'message');
      seconds.push((performance.now() - start) / 1000);
      if (!value?.report.catalog?.resources.some(({ title }) => title === `edit ${edit}`))
        throw new Error(`An edit did not reach the catalog. ${failure?.message ?? ''}`);
    }
  } finally {
    await worker.terminate();
  }
  return { seconds: median(seconds) };
}
