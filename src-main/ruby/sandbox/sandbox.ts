import { LRUCache } from 'lru-cache';
import { once } from '../../../src-shared/once';
import type { Caches } from '../../source';
import { NO_FILES } from './guest-files';
import { type Image, loadImage } from './image';
import { Interpreter } from './interpreter';
import { type Host, Session } from './session';
import { clearGaps, restoreSnapshot, type MemorySnapshot, takeSnapshot } from './snapshot';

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

/** For Ruby that has no compile behind it. */
export const IDLE_HOST: Host = {
  files: NO_FILES,
  now: () => 0,
  seed: () => 0,
  answer: () => null,
  rescuable: () => null,
  isFatal: () => true,
  isFrozen: () => false,
  create: () => null,
};

/**
 * Hands out interpreters in which no module code has ever run, so that no compile can affect another.
 * What does carry over is byte code: source that keeps coming back is compiled, without being run,
 * into the snapshot that later interpreters start from.
 */
export class Sandbox {
  private snapshot: MemorySnapshot;
  private latest: Session | undefined;
  private compiledSize = 0;
  /** Source that was compiled a third time or more. A snapshot waits until that has cost as much as it would. */
  private wastedSize = 0;
  private readonly seenOnce = new LRUCache<string, true>({ max: 10_000 });
  private readonly recurring = new Map<string, CodeUnit>();

  constructor(private readonly image: Image) {
    this.snapshot = image.snapshot;
  }

  /** Closes the session before: results are cached, and each would otherwise hold on to its interpreter. */
  open(host: Host): Session {
    const used = this.latest?.close();
    if (this.wastedSize >= SNAPSHOT_COST) this.compileRecurring();
    this.latest = new Session(this.image, this.pristine(used), host);
    return this.latest;
  }

  /** To be called when an interpreter has to be sent this source. */
  noteSent(unit: CodeUnit): void {
    if (!this.seenOnce.has(unit.key)) return void this.seenOnce.set(unit.key, true);
    if (this.recurring.has(unit.key)) this.wastedSize += unit.source.length;
    else this.recurring.set(unit.key, unit);
  }

  /** Overwriting the memory of a used interpreter is several times faster than touching new memory. */
  private pristine(used: Interpreter | undefined): Interpreter {
    const reusable = used?.memory.length === this.snapshot.memoryBytes ? used : undefined;
    if (reusable) clearGaps(reusable, this.snapshot);
    const interpreter = reusable ?? new Interpreter(this.image.module);
    restoreSnapshot(interpreter, this.snapshot);
    return interpreter;
  }

  private compileRecurring(): void {
    const units = [...this.recurring.values()];
    this.recurring.clear();
    this.wastedSize = 0;
    const size = units.reduce((sum, { source }) => sum + source.length, 0);
    if (this.compiledSize + size > MAX_COMPILED_SIZE) return this.startOver();
    try {
      const interpreter = this.pristine(undefined);
      const session = new Session(this.image, interpreter, IDLE_HOST);
      session.request(['precompile', ...units.map(({ key, path, source }) => [key, path, source])]);
      this.snapshot = takeSnapshot(interpreter);
      this.compiledSize += size;
    } catch {
      // Source that breaks the parser is left to the compiles that use it, which report the fault.
    }
  }

  private startOver(): void {
    this.snapshot = this.image.snapshot;
    this.compiledSize = 0;
  }
}

/** Part of the installation, and never written to. It is read when Ruby is first needed. */
const image = once(loadImage);

const newSandbox = (): Sandbox => new Sandbox(image());

export const sandboxOf = (caches: Caches): Sandbox => caches.of(newSandbox);
