import { isDeepStrictEqual } from 'node:util';
import { SandboxFault } from './errors';
import { type GuestFiles, withLibrary } from './guest-files';
import type { Image } from './image';
import type { Interpreter, Listener, WorkListener } from './interpreter';
import type { Moment, Utterance } from './transcript';
import type { World } from './wasi';

/** Thrown at a request inside one that is being replayed. The question that led to it is asked again by CRuby. */
export class Interrupted {
  readonly needsInterpreter = true;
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
export const MOST_TRANSCRIPT_BYTES = 24 * 1024 * 1024;

const NO_INPUT = new Uint8Array();
const KINDS = [undefined, 'file', 'directory'] as const;

/**
 * Stands for an interpreter. While all that it has been sent was once sent to another, it repeats what that one said,
 * and its questions are answered anew. At the first difference a real one is brought to the same point, and takes over.
 * No request is ever skipped, so this holds for Ruby code that keeps state, too.
 */
export class LazyInterpreter {
  real: Interpreter | undefined;
  /** Undefined once something has happened that a transcript cannot repeat. */
  private at: Moment | undefined;
  private depth = 0;
  /** The last thing that the real interpreter was sent, and its work since. */
  private input: Uint8Array = NO_INPUT;
  private seconds = 0;
  /** Replies that were given before it took over. */
  private replies: Uint8Array[] = [];
  /** While it catches up: the moments that are still ahead of it, the next one last. */
  private ahead: Moment[] | undefined;

  constructor(
    private readonly lender: Lender,
    start: Moment,
    private readonly world: World,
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
  serve(request: Uint8Array): void {
    if (this.depth++ > 0) this.stopRecording();
    const replies = this.real ? [] : this.replay(request);
    if (replies) this.run(request, replies);
    this.depth--;
  }

  /** Gives the replies so far, if the transcripts end before the request does. */
  private replay(request: Uint8Array): Uint8Array[] | undefined {
    const replies: Uint8Array[] = [];
    let seconds = 0;
    for (let moment = this.at?.after(request); moment;) {
      seconds += moment.seconds;
      if (moment.said === undefined) {
        this.at = moment;
        return void this.onWork(seconds);
      }
      try {
        const reply = this.replyTo(moment.said);
        replies.push(reply);
        moment = moment.after(reply);
      } catch (thrown) {
        if (thrown instanceof Interrupted) break;
        throw thrown;
      }
    }
    return replies;
  }

  private run(request: Uint8Array, replies: Uint8Array[]): void {
    const real = (this.real ??= this.catchUp());
    this.input = request;
    this.replies = replies.reverse();
    real.serve(this.lender.image.entry, request);
    this.record(undefined);
  }

  private catchUp(): Interpreter {
    const wanted = this.at;
    if (!wanted) throw new Error('The Ruby session is closed.');
    const { interpreter, at } = this.lender.lend(this, wanted);
    interpreter.connect(
      this.watchedWorld(),
      (message) => this.hear(message),
      (seconds) => this.count(seconds),
    );
    const ahead: Moment[] = (this.ahead = []);
    for (let moment: Moment | undefined = wanted; moment && moment !== at; moment = moment.previous)
      ahead.push(moment);
    const seconds = ahead.reduce((sum, moment) => sum + moment.seconds, 0);
    for (let next = ahead.at(-1); next; next = ahead.at(-1)) {
      interpreter.serve(this.lender.image.entry, next.input);
      if (ahead.pop()?.said !== undefined) throw strayed();
    }
    this.ahead = undefined;
    this.lender.caughtUp(interpreter, wanted, seconds);
    return interpreter;
  }

  private hear(said: Utterance): Uint8Array {
    const { ahead } = this;
    if (ahead) {
      if (!isDeepStrictEqual(ahead.pop()?.said, said)) throw strayed();
      return ahead.at(-1)?.input ?? NO_INPUT;
    }
    const reply = this.replies.pop() ?? this.replyTo(said);
    this.record(said);
    return (this.input = reply);
  }

  private replyTo(said: Utterance): Uint8Array {
    if (typeof said !== 'string') return this.listener(said);
    return Uint8Array.of(KINDS.indexOf(this.world.files.kind(said)));
  }

  private record(said: Utterance | undefined): void {
    const { at } = this;
    const hasRoom = at && at.bytesFromStart < MOST_TRANSCRIPT_BYTES;
    this.at = hasRoom ? at.add(this.input, said, this.seconds) : undefined;
    this.seconds = 0;
  }

  private count(seconds: number): void {
    if (this.ahead) return;
    this.seconds += seconds;
    this.onWork(seconds);
  }

  /** Ruby's own library is the same for all. To read anything else, or the clock or chance, ends the transcript. */
  private watchedWorld(): World {
    const { files, now, seed, onRefusedWrite } = this.world;
    const watched =
      <Given extends unknown[], Result>(look: (...given: Given) => Result) =>
      (...given: Given): Result => {
        if (this.ahead) throw strayed();
        this.stopRecording();
        return look(...given);
      };
    const own: GuestFiles = {
      kind: (path) => KINDS[this.hear(path)[0] ?? 0],
      list: watched((path) => files.list(path)),
      readBytes: watched((path) => files.readBytes(path)),
    };
    return {
      files: withLibrary(this.lender.image.library, own),
      now: watched(now),
      seed: watched(seed),
      onRefusedWrite: watched((path) => onRefusedWrite?.(path)),
    };
  }
}

const strayed = (): SandboxFault =>
  new SandboxFault('crash', 'The Ruby interpreter did not repeat what it had done before.');
