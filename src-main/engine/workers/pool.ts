import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { CANCELLED, failureOf, valueOf, type Failure, type Outcome } from '../../../src-shared/failure';
import { errorCodeOf } from '../../storage/disk-errors';
import { WORKER_FILE } from '../../storage/installation';
import { taskSeconds } from '../../project';
import { memoryLimitMb, NURSERY_MB } from './memory';
import type { RunOptions, TaskRunner } from './runner';
import { Watchdog } from './watchdog';

export interface PoolOptions {
  size: number;
  workerFile: string;
  timeLimitMs: number;
  memoryLimitMb: number;
  /** How long a cancelled task may run on. A compile stops at its next statement, and keeps the worker's caches. */
  cancelGraceMs: number;
}

const MAX_DEFAULT_SIZE = 8;

/** The evaluator recurses as deeply as the Puppet code does, up to limits of its own. */
const STACK_MB = 64;

export const defaultPoolSize = (): number => Math.min(availableParallelism(), MAX_DEFAULT_SIZE);

const defaultOptions = (): PoolOptions => ({
  size: defaultPoolSize(),
  workerFile: WORKER_FILE,
  timeLimitMs: 1000 * taskSeconds(),
  memoryLimitMb: memoryLimitMb(),
  cancelGraceMs: 3000,
});

/** What a worker is started with. */
export interface WorkerData {
  homeFolder: string;
  cachesOff: boolean;
}

/** What a worker is sent. */
export interface Order {
  name: string;
  input: unknown;
  /** Not zero once the task is cancelled. It is shared memory, because a busy worker hears no messages. */
  cancellation: Int32Array;
  /** The worker keeps here how much work the task has counted. */
  countedMs: Int32Array;
  /** Some core has no task to run. */
  hasSpareCore: boolean;
}

interface Job extends RunOptions {
  name: string;
  input: unknown;
  settle(outcome: Outcome<unknown>): void;
}

interface Slot {
  worker: Worker;
  kins: Set<string>;
  cancellation: Int32Array;
  countedMs: Int32Array;
  job?: Job;
  endWatch?: () => void;
  /** Runs while a cancelled job is given time to stop. */
  graceTimer?: NodeJS.Timeout;
}

const sharedNumber = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** Worker threads, started as they are needed. One that crashes or runs away fails its own task only. */
export class WorkerPool implements TaskRunner {
  private readonly options: PoolOptions;
  private readonly slots = new Set<Slot>();
  private readonly warm = new Map<string, Slot>();
  private readonly watchdog = new Watchdog();
  private readonly cores = availableParallelism();
  private queue: Job[] = [];
  private closed = false;

  constructor(
    private readonly workerData: WorkerData,
    options: Partial<PoolOptions> = {},
  ) {
    this.options = { ...defaultOptions(), ...options };
  }

  get size(): number {
    return this.options.size;
  }

  async run(name: string, input: unknown, options: RunOptions = {}): Promise<unknown> {
    const { signal } = options;
    const outcome = await new Promise<Outcome<unknown>>((resolve) => {
      if (this.closed || signal?.aborted) return resolve({ ok: false, failure: CANCELLED });
      const cancel = (): void => this.cancel(job);
      const settle: Job['settle'] = (result) => {
        signal?.removeEventListener('abort', cancel);
        resolve(result);
      };
      const job: Job = { ...options, name, input, settle };
      signal?.addEventListener('abort', cancel);
      const behind = job.background ? -1 : this.queue.findIndex(({ background }) => background);
      this.queue.splice(behind < 0 ? this.queue.length : behind, 0, job);
      // The rest of a batch is about to arrive, and bears on who should take this one.
      if (job.kin === undefined) this.dispatch();
      else queueMicrotask(() => this.dispatch());
    });
    return valueOf(outcome);
  }

  prepare(count: number): void {
    while (!this.closed && this.slots.size < Math.min(count, this.size)) this.spawn().worker.unref();
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const job of this.queue.splice(0)) job.settle({ ok: false, failure: CANCELLED });
    await Promise.all([...this.slots].map((slot) => this.retire(slot, CANCELLED)));
  }

  /** A job is left for the worker that knows its kin, unless that would leave another worker idle. */
  private dispatch(): void {
    this.startWhere((job) => !this.slotOfKin(job)?.job);
    this.startWhere(() => true);
  }

  private slotOfKin({ kin }: Job): Slot | undefined {
    return kin === undefined ? undefined : [...this.slots].find(({ kins }) => kins.has(kin));
  }

  private startWhere(mayStart: (job: Job) => boolean): void {
    for (let index = 0, job = this.queue[0]; job && this.hasRoom(); job = this.queue[index]) {
      const slot = mayStart(job) && this.slotFor(job);
      if (!slot) {
        index++;
        continue;
      }
      this.queue.splice(index, 1);
      this.start(job, slot);
    }
  }

  private hasRoom(): boolean {
    return this.slots.size < this.size || [...this.slots].some(({ job }) => !job);
  }

  /** Undefined while the job had better wait for its warm worker. */
  private slotFor(job: Job): Slot | undefined {
    const { affinity, background } = job;
    const warm = affinity === undefined ? undefined : this.warm.get(affinity);
    if (warm && !warm.job) return warm;
    if (warm && !background && warm.job?.affinity === affinity) return undefined;
    return [this.slotOfKin(job), ...this.slots].find((slot) => slot && !slot.job) ?? this.spawn();
  }

  private spawn(): Slot {
    const { workerFile, memoryLimitMb } = this.options;
    const resourceLimits = {
      stackSizeMb: STACK_MB,
      maxYoungGenerationSizeMb: NURSERY_MB,
      maxOldGenerationSizeMb: memoryLimitMb,
    };
    const slot: Slot = {
      worker: new Worker(workerFile, { resourceLimits, workerData: this.workerData }),
      kins: new Set(),
      cancellation: sharedNumber(),
      countedMs: sharedNumber(),
    };
    slot.worker
      .on('message', (outcome: Outcome<unknown>) => this.finish(slot, outcome))
      .on('error', (error) => void this.retire(slot, this.crashOf(error)))
      .on('exit', (status) => void this.retire(slot, this.crashOf(`it exited with status ${status}`)));
    this.slots.add(slot);
    return slot;
  }

  private start(job: Job, slot: Slot): void {
    slot.job = job;
    slot.worker.ref();
    if (job.kin !== undefined) slot.kins.add(job.kin);
    if (job.affinity !== undefined && !(job.background && this.warm.has(job.affinity))) {
      this.warm.set(job.affinity, slot);
    }
    const { cancellation, countedMs } = slot;
    Atomics.store(cancellation, 0, 0);
    Atomics.store(countedMs, 0, 0);
    this.watch(slot, job.timeLimitMs ?? this.options.timeLimitMs);
    const hasSpareCore = [...this.slots].filter((each) => each.job).length < this.cores;
    const order: Order = { name: job.name, input: job.input, cancellation, countedMs, hasSpareCore };
    try {
      slot.worker.postMessage(order);
    } catch (error) {
      queueMicrotask(() => this.finish(slot, { ok: false, failure: failureOf(error) }));
    }
  }

  private watch(slot: Slot, limitMs: number): void {
    const message = `Catwalk stopped at its limit of ${limitMs / 1000} seconds of processor time (CATWALK_TIME_LIMIT), so this was not evaluated.`;
    slot.endWatch = this.watchdog.watch({
      limitMs,
      countedMs: () => Atomics.load(slot.countedMs, 0),
      stop: () => void this.retire(slot, { code: 'time-limit', message }),
    });
  }

  private finish(slot: Slot, outcome: Outcome<unknown>): void {
    slot.endWatch?.();
    clearTimeout(slot.graceTimer);
    slot.job?.settle(outcome);
    slot.job = undefined;
    slot.worker.unref();
    this.dispatch();
  }

  private cancel(job: Job): void {
    job.settle({ ok: false, failure: CANCELLED });
    this.queue = this.queue.filter((queued) => queued !== job);
    const slot = [...this.slots].find((each) => each.job === job);
    if (!slot) return;
    Atomics.store(slot.cancellation, 0, 1);
    slot.graceTimer = setTimeout(() => void this.retire(slot, CANCELLED), this.options.cancelGraceMs);
  }

  private async retire(slot: Slot, failure: Failure): Promise<void> {
    if (!this.slots.delete(slot)) return;
    for (const [key, warm] of this.warm) if (warm === slot) this.warm.delete(key);
    this.finish(slot, { ok: false, failure });
    await slot.worker.terminate();
  }

  private crashOf(error: unknown): Failure {
    if (errorCodeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') {
      return { code: 'internal', message: `A worker stopped and was replaced: ${String(error)}` };
    }
    const message = `Catwalk stopped at its memory limit of ${this.options.memoryLimitMb} MB (CATWALK_MEMORY_LIMIT), so this was not evaluated.`;
    return { code: 'memory-limit', message };
  }
}
