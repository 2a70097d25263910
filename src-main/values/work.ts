/** Work is counted in steps, so that a limit does not depend on how fast or how busy the machine is. */
import { channel } from 'node:diagnostics_channel';
import { PuppetError } from './error';
import { isArray, isHash, type Value } from './value';

/** A step is one expression evaluated. An idle machine takes about this many in a second. */
const STEPS_PER_SECOND = 5_000_000;

/** Is sent the seconds' worth of work that has been counted, a little at a time, for a watchdog to allow for. */
export const COUNTED_WORK = 'catwalk:counted-work';

/** Tells the watchdog of work that has a bound of its own. */
export const announceWork = (seconds: number): void => channel(COUNTED_WORK).publish(seconds);

/** What each of these costs beyond its expressions, as measured. */
export const STEPS = { operator: 2, call: 4, lookup: 50, resource: 150 } as const;

const STEPS_PER_CHECK = 100_000;

export class OutOfWork extends PuppetError {
  constructor(seconds: number) {
    super(
      'limit',
      `Catwalk stopped here, at its limit of ${seconds} seconds' worth of work (CATWALK_TIME_LIMIT).`,
    );
  }
}

export class WorkMeter {
  steps = 0;
  private rubySeconds = 0;
  private stepsAtCheck = 0;
  private stopsAt: number;

  constructor(private allowedSeconds: number) {
    this.stopsAt = allowedSeconds;
  }

  /** Ruby has less to do where it has met the same source before, so only its whole seconds are in this. */
  get roughSeconds(): number {
    return this.steps / STEPS_PER_SECOND + Math.floor(this.rubySeconds);
  }

  count(steps: number): void {
    this.steps += steps;
    if (this.steps - this.stepsAtCheck < STEPS_PER_CHECK) return;
    const seconds = (this.steps - this.stepsAtCheck) / STEPS_PER_SECOND;
    this.stepsAtCheck = this.steps;
    this.check(seconds);
  }

  countRuby(seconds: number): void {
    this.rubySeconds += seconds;
    this.check(seconds);
  }

  /** Allows this much from now on, whatever was left. */
  allow(seconds: number): void {
    this.allowedSeconds = seconds;
    this.stopsAt = this.seconds + seconds;
  }

  private get seconds(): number {
    return this.steps / STEPS_PER_SECOND + this.rubySeconds;
  }

  private check(newSeconds: number): void {
    announceWork(newSeconds);
    if (this.seconds > this.stopsAt) throw new OutOfWork(this.allowedSeconds);
  }
}

/**
 * What it costs to copy or scan a value, without what is nested in it. This errs low: what it misses is left to
 * the watchdog, whereas too much would refuse honest code.
 */
export function stepsToScan(value: Value): number {
  if (typeof value === 'string') return value.length >>> 7;
  if (isArray(value)) return value.length >>> 4;
  return isHash(value) ? value.size >>> 1 : 0;
}
