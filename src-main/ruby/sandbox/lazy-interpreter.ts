import { isDeepStrictEqual } from 'node:util';
import { SandboxFault } from './errors';
import { withLibrary } from './guest-files';
import type { Image } from './image';
import type { Interpreter, Listener, WorkListener } from './interpreter';
import { replyFrom, worldBehind } from './looks';
import type { Input, Moment, Utterance } from './transcript';
import type { World } from './wasi';

/** Thrown by an answer that needs the real interpreter. That takes over, and asks the question again. */
export class Interrupted {
  readonly needsInterpreter = true;
}

export interface ReplayedWorld extends World {
  /** Whoever can start their work over gives this. A replay then goes into any answer, and may be lost there. */
  readonly onStranded?: (() => void) | undefined;
}

/** Whoever has the one real interpreter, and its snapshots. */
export interface Lender {
  readonly image: Image;
  /** Takes the interpreter from whoever has it. It is at `wanted`, or at an earlier moment. */
  lend(borrower: LazyInterpreter, wanted: Moment): { interpreter: Interpreter; at: Moment };
  /** Hears that this much work has been repeated to bring the interpreter to `moment`. */
  caughtUp(interpreter: Interpreter, moment: Moment, seconds: number): void;
}

/** Past this, the transcripts are dropped, and a long conversation is no longer recorded. */
export const MOST_TRANSCRIPT_BYTES = 16 * 1024 * 1024;

const NO_INPUT: Input = { bytes: new Uint8Array(), isRequest: false };

/**
 * Stands for an interpreter. While all that it has been sent was once sent to another, it repeats what that one said,
 * and its questions are answered anew. At the first difference a real one is brought to the same point, and takes over.
 * No request is ever skipped, so this holds for Ruby code that keeps state, too.
 */
export class LazyInterpreter {
  real: Interpreter | undefined;
  /** Undefined once the transcripts have no more room, or after a fault. */
  private at: Moment | undefined;
  private depth = 0;
  /** In a replay, the question of the outermost request. */
  private outermost: Moment | undefined;
  /** What the real interpreter is being sent, and its work since. */
  private input: Input = NO_INPUT;
  private seconds = 0;
  /** While it catches up: the moments that are still ahead of it, the next one last. */
  private ahead: Moment[] = [];

  constructor(
    private readonly lender: Lender,
    start: Moment,
    private readonly world: ReplayedWorld,
    private readonly listener: Listener,
    private readonly onWork: WorkListener,
  ) {
    this.at = start;
  }

  /** It has lost its interpreter, and no other can be brought to the same state. */
  get isLost(): boolean {
    return !this.real && !this.at;
  }

  stopRecording(): void {
    this.at = undefined;
  }

  /** Gives the interpreter back, unless it was stopped in the middle of a request. */
  release(): Interpreter | undefined {
    const { real } = this;
    this.real = undefined;
    if (this.depth === 0) return real;
    this.stopRecording();
    return undefined;
  }

  /** After anything has been thrown, it must be released. */
  serve(bytes: Uint8Array): void {
    this.depth++;
    const [start, request] = [this.at, { bytes, isRequest: true }];
    if (this.real) this.run(this.real, request);
    else {
      const unknown = this.replay(request);
      if (unknown) this.takeOver(start, unknown);
    }
    this.depth--;
  }

  /** Gives the first input that the transcripts lack, unless they last until the request is done. */
  private replay(request: Input): Input | undefined {
    let input = request;
    for (let moment; (moment = this.at?.after(input.bytes)) && !moment.hasStranded;) {
      this.at = moment;
      if (this.depth === 1) this.outermost = moment;
      this.onWork(moment.seconds);
      if (moment.said === undefined) return undefined;
      try {
        input = { bytes: this.replyTo(moment.said), isRequest: false };
      } catch (thrown) {
        if (!(thrown instanceof Interrupted)) throw thrown;
        // The real interpreter does this step again, and is charged for it.
        this.onWork(-moment.seconds);
        this.at = moment.previous;
        break;
      }
    }
    return input;
  }

  private run(real: Interpreter, request: Input): void {
    this.input = request;
    real.serve(this.lender.image.entry, request.bytes);
    this.record(undefined);
  }

  /** Brings a real interpreter to the `start` of the request, then through it so far, and lets it go on from `input`. */
  private takeOver(start: Moment | undefined, input: Input): void {
    const reached = this.at;
    if (!start || !reached) throw new Error('The Ruby session is closed.');
    if (this.depth > 1) this.strand();
    const { interpreter, at } = this.lender.lend(this, start);
    this.real = interpreter;
    interpreter.connect(
      this.watchedWorld(),
      (message) => this.hear(message),
      (seconds) => this.count(seconds),
    );
    this.ahead = start.pathBackTo(at);
    const seconds = this.ahead.reduce((sum, moment) => sum + moment.seconds, 0);
    this.repeatRequests();
    this.lender.caughtUp(interpreter, start, seconds);

    this.ahead = reached.pathBackTo(start);
    this.input = input;
    interpreter.serve(this.lender.image.entry, (this.ahead.at(-1)?.input ?? input).bytes);
    this.record(undefined);
  }

  /** Inside an answer it is too late for an interpreter, which would have to be waiting further up the stack. */
  private strand(): never {
    if (this.outermost) this.outermost.hasStranded = true;
    this.world.onStranded?.();
    throw strayed();
  }

  /** Those that come next, each to its end. */
  private repeatRequests(): void {
    for (let next; (next = this.ahead.at(-1)?.input)?.isRequest;) {
      this.real?.serve(this.lender.image.entry, next.bytes);
      if (this.ahead.pop()?.said !== undefined) throw strayed();
    }
  }

  private hear(said: Utterance): Uint8Array {
    const expected = this.ahead.pop();
    if (expected) {
      if (!isDeepStrictEqual(expected.said, said)) throw strayed();
      this.repeatRequests();
      return (this.ahead.at(-1)?.input ?? this.input).bytes;
    }
    this.record(said);
    this.input = { bytes: this.replyTo(said), isRequest: false };
    return this.input.bytes;
  }

  private replyTo(said: Utterance): Uint8Array {
    return typeof said === 'string' ? replyFrom(this.world, said) : this.listener(said);
  }

  private record(said: Utterance | undefined): void {
    const { at } = this;
    const hasRoom = at && at.bytesFromStart < MOST_TRANSCRIPT_BYTES;
    this.at = hasRoom ? at.add(this.input, said, this.seconds) : undefined;
    this.seconds = 0;
  }

  private count(seconds: number): void {
    if (this.ahead.length > 0) return;
    this.seconds += seconds;
    this.onWork(seconds);
  }

  /** Ruby's own library is the same for all. All else that it looks at goes into the transcript. */
  private watchedWorld(): World {
    const world = worldBehind((question) => this.hear(question));
    return { ...world, files: withLibrary(this.lender.image.library, world.files) };
  }
}

const strayed = (): SandboxFault =>
  new SandboxFault('crash', 'The Ruby interpreter did not repeat what it had done before.');
