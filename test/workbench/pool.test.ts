import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WorkerPool, type PoolOptions } from '../../src-main/engine/workers/pool';
import { mapInOrder } from '../../src-main/engine/workers/runner';

function startPool(options: Partial<PoolOptions> = {}) {
  const pool = new WorkerPool(
    { homeFolder: '', cachesOff: false },
    {
      size: 1,
      workerFile: join(import.meta.dirname, 'pool-worker.js'),
      ...options,
    },
  );
  onTestFinished(() => pool.close());
  return pool;
}

function closedGate() {
  const gate = new Int32Array(new SharedArrayBuffer(4));
  const open = () => Atomics.store(gate, 0, 1) && Atomics.notify(gate, 0);
  return { gate, open };
}

test.each([
  ['crash', 'internal'],
  ['exit', 'internal'],
  ['hoard', 'memory-limit'],
])('after a worker fails (%s), the next task gets a new one', async (task, code) => {
  const pool = startPool({ memoryLimitMb: 64 });
  const [failed, next] = [pool.run(task, null), pool.run('recurse', 1)];
  await expect(failed).rejects.toMatchObject({ code });
  expect(await next).toBe(1);
});

test('a task that runs away is stopped', async () => {
  const pool = startPool();
  await expect(pool.run('wait', closedGate().gate, { timeLimitMs: 50 })).rejects.toMatchObject({
    code: 'time-limit',
  });
  expect(await pool.run('recurse', 1)).toBe(1);
});

test('workers have a deep stack', async () => {
  expect(await startPool().run('recurse', 200_000)).toBe(200_000);
});

test('a cancelled task fails at once, and its worker is kept if it then finishes', async () => {
  const pool = startPool({ cancelGraceMs: 60_000 });
  const thread = await pool.run('thread', null);
  const { gate, open } = closedGate();
  const controller = new AbortController();
  const tasks = [pool.run('wait', gate, controller), pool.run('crash', null, controller)];
  controller.abort();
  expect(await Promise.allSettled(tasks)).toMatchObject(Array(2).fill({ reason: { code: 'cancelled' } }));
  open();
  expect(await pool.run('thread', null)).toBe(thread);
});

test('a busy task learns that it is cancelled, and the next one does not', async () => {
  const pool = startPool({ cancelGraceMs: 600_000 });
  const threadId = await pool.run('thread', null);
  const controller = new AbortController();
  const busy = pool.run('untilCancelled', null, controller);
  controller.abort();
  await expect(busy).rejects.toMatchObject({ code: 'cancelled' });
  expect(await pool.run('order', null)).toMatchObject({ isCancelled: false, threadId });
});

test('a cancelled task that does not finish loses its worker', async () => {
  const pool = startPool({ cancelGraceMs: 1 });
  const thread = await pool.run('thread', null);
  const controller = new AbortController();
  const stuck = pool.run('wait', closedGate().gate, controller);
  controller.abort();
  await expect(stuck).rejects.toMatchObject({ code: 'cancelled' });
  expect(await pool.run('thread', null)).not.toBe(thread);
});

test('tasks about one node wait for its warm worker, while others take a free one', async () => {
  const pool = startPool({ size: 2 });
  const { gate, open } = closedGate();
  const [first, second] = [
    pool.run('wait', gate, { affinity: 'a' }),
    pool.run('thread', null, { affinity: 'a' }),
  ];
  const other = await pool.run('thread', null, { affinity: 'b' });
  open();
  expect(await second).toBe(await first);
  expect(other).not.toBe(await first);
});

test('a batch keeps kin on one worker, but not at the price of an idle one', async () => {
  const pool = startPool({ size: 2 });
  const { gate, open } = closedGate();
  const run = (name: string, kin: string) => pool.run(name, gate, { kin, background: true });
  const order: string[] = [];
  const [first, ...others] = [
    run('wait', 'web'),
    ...['web', 'db', 'db'].map((kin) => run('thread', kin).then(() => order.push(kin))),
  ];
  await Promise.all(others);
  open();
  await first;
  expect(order).toEqual(['db', 'db', 'web']);
});

test('what the user is looking at goes before a batch', async () => {
  const pool = startPool();
  const order: unknown[] = [];
  const run = async (id: number, background: boolean) =>
    order.push(await pool.run('recurse', id, { background }));
  await Promise.all([run(1, true), run(2, true), run(3, false), run(4, false)]);
  expect(order).toEqual([1, 3, 4, 2]);
});

test('an input that cannot cross to a worker fails only its own task', async () => {
  const pool = startPool();
  await expect(pool.run('thread', () => {})).rejects.toMatchObject({ code: 'internal' });
  expect(await pool.run('recurse', 1)).toBe(1);
});

test('a batch yields in order, and starts only a few items ahead of its reader', async () => {
  const log: string[] = [];
  const work = async (item: number) => (log.push(`start ${item}`), item);
  for await (const item of mapInOrder([1, 2, 3], 2, work)) log.push(`got ${item}`);
  expect(log).toEqual(['start 1', 'start 2', 'got 1', 'start 3', 'got 2', 'got 3']);
});
