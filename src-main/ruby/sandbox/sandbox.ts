import { LRUCache } from 'lru-cache';
import { once } from '../../../src-shared/once';
import type { Caches } from '../../source';
import { NO_FILES } from './guest-files';
import { type Image, loadImage } from './image';
import { Interpreter } from './interpreter';
import { type LazyInterpreter, type Lender, MOST_TRANSCRIPT_BYTES } from './lazy-interpreter';
import { type Host, Session } from './session';
import { clearGaps, restoreSnapshot, type MemorySnapshot, takeSnapshot } from './snapshot';
import { Moment } from './transcript';

/** A piece of Ruby source. Equal keys mean equal paths and equal source. */
export interface CodeUnit {
  readonly key: string;
  readonly path: string;
  readonly source: string;
}

/** Source in the snapshot, in characters, past which it starts over. Byte code takes several times as much. */
const MAX_COMPILED_SIZE = 6_000_000;

/** Taking a snapshot costs about as much as compiling this many characters. */
const SNAPSHOT_COST = 200_000;

/** And as this many seconds' worth of work. */
const SNAPSHOT_SECONDS = 0.1;

/** Each takes over 20 MB. Nodes that are alike tend to come one after the other. */
const CHECKPOINTS_KEPT = 2;

/** For Ruby that has no compile behind it. */
export const IDLE_HOST: Host = {
  files: NO_FILES,
  now: () => 0,
  seed: () => 0,
  answer: () => null,
  isRepeatable: () => false,
  rescuable: () => null,
  isFatal: () => true,
  isFrozen: () => false,
  create: () => null,
};

/**
 * Opens sessions in which no module code has ever run, so that no compile can affect another. They take turns at one
 * interpreter. Two things carry over. Source that keeps coming back is compiled, without being run, into the snapshot
 * that later sessions start from. And a session that goes just as an earlier one did is replayed: see `LazyInterpreter`.
 */
export class Sandbox implements Lender {
  /** The moment at which sessions now start. */
  private start = Moment.start();
  /** What the interpreter's memory is at each start. Without one, it is the image's. */
  private readonly starts = new WeakMap<Moment, MemorySnapshot>();
  /** The same for some later moments, at which sessions keep parting ways. */
  private readonly checkpoints = new LRUCache<Moment, MemorySnapshot>({ max: CHECKPOINTS_KEPT });
  private borrower: LazyInterpreter | undefined;
  private compiledSize = 0;
  /** Source that was compiled a third time or more. A snapshot waits until that has cost as much as it would. */
  private wastedSize = 0;
  private readonly seenOnce = new LRUCache<string, true>({ max: 10_000 });
  private readonly recurring = new Map<string, CodeUnit>();

  get image(): Image {
    return image();
  }

  open(host: Host): Session {
    if (this.wastedSize >= SNAPSHOT_COST) this.compileRecurring();
    if (this.start.bytesFromStart >= MOST_TRANSCRIPT_BYTES) this.startFrom(this.starts.get(this.start));
    return new Session(this, this.start, host);
  }

  /** To be called when an interpreter has to be sent this source. */
  noteSent(unit: CodeUnit): void {
    if (!this.seenOnce.has(unit.key)) return void this.seenOnce.set(unit.key, true);
    if (this.recurring.has(unit.key)) this.wastedSize += unit.source.length;
    else this.recurring.set(unit.key, unit);
  }

  lend(borrower: LazyInterpreter, wanted: Moment): { interpreter: Interpreter; at: Moment } {
    let at = wanted;
    while (at.previous && !this.checkpoints.has(at)) at = at.previous;
    const interpreter = this.restored(this.checkpoints.get(at) ?? this.starts.get(at));
    this.borrower = borrower;
    return { interpreter, at };
  }

  caughtUp(interpreter: Interpreter, moment: Moment, seconds: number): void {
    // Most sessions part from the others where none will again.
    moment.repeatedWork = moment.repeatedWork === undefined ? 0 : moment.repeatedWork + seconds;
    const isTooLarge = interpreter.memory.length > this.image.snapshot.memoryBytes;
    if (moment.repeatedWork < SNAPSHOT_SECONDS || isTooLarge || !interpreter.isAllInMemory) return;
    moment.repeatedWork = 0;
    this.checkpoints.set(moment, takeSnapshot(interpreter));
  }

  /** Overwriting the memory of a used interpreter is several times faster than touching new memory. */
  private restored(snapshot = this.image.snapshot): Interpreter {
    const used = this.borrower?.release();
    this.borrower = undefined;
    const reusable = used?.memory.length === snapshot.memoryBytes ? used : undefined;
    if (reusable) clearGaps(reusable, snapshot);
    const interpreter = reusable ?? new Interpreter(this.image.module);
    restoreSnapshot(interpreter, snapshot);
    return interpreter;
  }

  private compileRecurring(): void {
    const units = [...this.recurring.values()];
    this.recurring.clear();
    this.wastedSize = 0;
    this.compiledSize += units.reduce((sum, { source }) => sum + source.length, 0);
    if (this.compiledSize > MAX_COMPILED_SIZE) {
      this.compiledSize = 0;
      return this.startFrom(undefined);
    }
    try {
      const session = new Session(this, this.start, IDLE_HOST);
      session.request(['precompile', ...units.map(({ key, path, source }) => [key, path, source])]);
      const interpreter = this.borrower?.real;
      if (interpreter) this.startFrom(takeSnapshot(interpreter));
    } catch {
      // Source that breaks the parser is left to the compiles that use it, which report the fault.
    }
  }

  /** Forgets the transcripts. Sessions that are under way keep theirs. */
  private startFrom(snapshot: MemorySnapshot | undefined): void {
    this.start = Moment.start();
    this.checkpoints.clear();
    if (snapshot) this.starts.set(this.start, snapshot);
  }
}

/** Part of the installation, and never written to. It is read when Ruby is first needed. */
const image = once(loadImage);

const newSandbox = (): Sandbox => new Sandbox();

export const sandboxOf = (caches: Caches): Sandbox => caches.of(newSandbox);
