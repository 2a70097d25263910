/**
 * The last resort against work that nothing counts, such as a query or a graph's layout. It goes by processor time,
 * so a process that is paused or starved uses up none of a task's limit.
 */
const TICK_MS = 250;

/** Counted work has limits of its own. It adds this many times its usual length to a task's limit. */
const COUNTED_WORK_MARGIN = 2;

/** A task that waits uses no processor time, and must still end. This much of each tick is always charged. */
const LEAST_SHARE = 0.05;

export interface WatchedTask {
  readonly limitMs: number;
  /** How much work the task has counted, in the time that it usually takes. */
  countedMs(): number;
  stop(): void;
}

/** Readings in milliseconds. */
export interface Clocks {
  elapsed(): number;
  /** Of all threads together: Node 20 cannot tell them apart. */
  processor(): number;
}

const SYSTEM_CLOCKS: Clocks = {
  elapsed: () => performance.now(),
  processor() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
};

export class Watchdog {
  private readonly usedMs = new Map<WatchedTask, number>();
  private last = { elapsed: 0, processor: 0 };
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly clocks = SYSTEM_CLOCKS) {}

  /** Gives the function that ends the watch. */
  watch(task: WatchedTask): () => void {
    this.chargeTasks();
    this.usedMs.set(task, 0);
    this.timer ??= setInterval(() => this.tick(), TICK_MS);
    return () => this.release(task);
  }

  private release(task: WatchedTask): void {
    this.chargeTasks();
    this.usedMs.delete(task);
    if (this.usedMs.size > 0) return;
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private tick(): void {
    this.chargeTasks(LEAST_SHARE * TICK_MS);
    for (const [task, used] of this.usedMs) {
      if (used <= task.limitMs + COUNTED_WORK_MARGIN * task.countedMs()) continue;
      this.release(task);
      task.stop();
    }
  }

  /** The running tasks share what was used since the last reading. None can have had more than one core. */
  private chargeTasks(leastMs = 0): void {
    const now = { elapsed: this.clocks.elapsed(), processor: this.clocks.processor() };
    const share = Math.min(
      (now.processor - this.last.processor) / this.usedMs.size,
      now.elapsed - this.last.elapsed,
    );
    this.last = now;
    for (const [task, used] of this.usedMs) this.usedMs.set(task, used + Math.max(share, leastMs));
  }
}
