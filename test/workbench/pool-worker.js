/** Stands in for the real worker, with tasks that misbehave on request. */
import { parentPort, threadId } from 'node:worker_threads';

const depthOf = (depth) => (depth === 0 ? 0 : 1 + depthOf(depth - 1));

const tasks = {
  thread: () => threadId,
  recurse: depthOf,
  /** Blocks until the test opens the gate. */
  wait(gate) {
    Atomics.wait(gate, 0, 0);
    return threadId;
  },
  untilCancelled(_, { cancellation }) {
    while (Atomics.load(cancellation, 0) === 0);
  },
  order: (_, { cancellation }) => ({ isCancelled: cancellation[0] !== 0, threadId }),
  exit: () => process.exit(3),
  crash() {
    throw new Error('boom');
  },
  hoard() {
    for (const kept = []; ;) kept.push(new Array(100_000).fill({}));
  },
};

parentPort.on('message', (order) =>
  parentPort.postMessage({ ok: true, value: tasks[order.name](order.input, order) }),
);
