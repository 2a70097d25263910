import { OutOfWork, type Value, type WorkMeter } from '../../values';
import { RubyError, SandboxFault } from './errors';
import { Interrupted, LazyInterpreter, type Lender, type ReplayedWorld } from './lazy-interpreter';
import { RUBY_LIMITS } from './limits';
import type { Moment } from './transcript';
import { Codec, type ValueHost } from './wire/codec';
import type { Fields } from './wire/fields';
import { malformed } from './wire/marshal-reader';

export type Message = readonly [name: string, ...fields: (Value | Uint8Array)[]];

/** The compiler's side of a session. */
export interface Host extends ReplayedWorld, ValueHost {
  /** Ruby's work is counted here, and stopped at its limit. */
  readonly work?: WorkMeter;
  /** Answers a question from Ruby. What it throws is raised in Ruby, and thrown again unless rescued there. */
  answer(question: string, fields: Fields): Value;
  /** Whether an answer to this question can be broken off at a request of its own, and be given again. */
  isRepeatable(question: string): boolean;
  /** The message of a thrown error that Ruby may rescue. Null for anything that must pass through it. */
  rescuable(error: unknown): string | null;
  /** Whether a thrown error ends the request, whatever Ruby makes of it. */
  isFatal(error: unknown): boolean;
}

type Outcome = { readonly value: Value } | { readonly error: unknown };

const NO_REPLY = new Uint8Array();
const REASONS: readonly RubyError['reason'][] = ['raised', 'syntax', 'unsupported', 'limit'];

/** A conversation with one pristine interpreter. Requests nest: an answer may itself need Ruby. */
export class Session {
  private readonly interpreter: LazyInterpreter;
  private readonly codec: Codec;
  /** What the host threw, by the number under which Ruby knows it. */
  private readonly thrown: unknown[] = [];
  private outcome: Outcome | undefined;
  /** For each request under way, the first fatal error that its questions met. */
  private readonly fatalities: (Outcome | undefined)[] = [];
  private fault: SandboxFault | OutOfWork | undefined;

  constructor(
    lender: Lender,
    start: Moment,
    private readonly host: Host,
  ) {
    this.codec = new Codec(host);
    this.interpreter = new LazyInterpreter(
      lender,
      start,
      host,
      (message) => this.hear(message),
      (seconds) => host.work?.countRuby(seconds),
    );
  }

  private get depth(): number {
    return this.fatalities.length;
  }

  /** After a fault, or once another session has taken an interpreter whose state cannot be made again. */
  get closed(): boolean {
    return this.interpreter.isLost;
  }

  get isReplaying(): boolean {
    return !this.interpreter.real;
  }

  /** Throws a `RubyError`, a `SandboxFault`, `OutOfWork`, or whatever the host threw while answering. */
  request(message: Message): Value {
    if (this.depth >= RUBY_LIMITS.nestedCalls)
      throw new SandboxFault('limit', `Ruby and Puppet code call each other more than ${this.depth} deep.`);
    const outcome = this.exchange(message);
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }

  private exchange(message: Message): Outcome {
    const { interpreter } = this;
    if (this.closed) throw this.fault ?? new Error('The Ruby session is closed.');
    if (this.depth > 0 && this.isReplaying && !this.host.onStranded) throw new Interrupted();
    this.fatalities.push(undefined);
    try {
      interpreter.serve(this.codec.encode(message));
      const outcome = this.fatalities.at(-1) ?? this.outcome;
      if (!outcome) throw new SandboxFault('crash', 'The Ruby interpreter gave no answer.');
      return outcome;
    } catch (error) {
      // An exception that crosses WebAssembly frames leaves the C stack in disorder.
      interpreter.stopRecording();
      interpreter.release();
      throw (this.fault ??= asFault(error));
    } finally {
      this.outcome = undefined;
      this.fatalities.pop();
    }
  }

  private hear(bytes: Buffer): Uint8Array {
    const fields = this.codec.decode(bytes);
    const name = fields.string();
    if (name === 'return') this.outcome = { value: fields.value() };
    else if (name === 'raise') this.outcome = { error: rubyError(fields) };
    else if (name === 'rethrow') this.outcome = { error: this.thrownBefore(fields.integer()) };
    else return this.codec.encode(this.reply(name, fields));
    return NO_REPLY;
  }

  private reply(question: string, fields: Fields): readonly Value[] {
    const { host } = this;
    if (this.isReplaying && !host.onStranded && !host.isRepeatable(question)) throw new Interrupted();
    let reply: readonly Value[];
    try {
      reply = [null, this.host.answer(question, fields)];
    } catch (error) {
      if (error instanceof SandboxFault || error instanceof OutOfWork || error instanceof Interrupted)
        throw error;
      if (this.host.isFatal(error)) this.fatalities[this.depth - 1] ??= { error };
      reply = [BigInt(this.thrown.push(error) - 1), this.host.rescuable(error)];
    }
    if (this.fault) throw this.fault;
    return reply;
  }

  private thrownBefore(number: bigint): unknown {
    if (number < 0n || number >= this.thrown.length) throw malformed('an unknown error');
    return this.thrown[Number(number)];
  }
}

/** Reads what `Catwalk::Failure.describe` gives. */
export function rubyError(fields: Fields): RubyError {
  const given = fields.string();
  const message = fields.string();
  const frame = fields.optional('record');
  const reason = REASONS.find((each) => each === given) ?? 'raised';
  return new RubyError(reason, message, frame && { path: frame.string(), line: Number(frame.integer()) });
}

function asFault(error: unknown): SandboxFault | OutOfWork {
  if (error instanceof SandboxFault || error instanceof OutOfWork) return error;
  if (error instanceof RangeError && error.message.includes('call stack'))
    return new SandboxFault('limit', 'The Ruby code recurses too deeply.');
  const detail = error instanceof Error ? error.message : String(error);
  return new SandboxFault('crash', `The Ruby interpreter crashed (${detail}).`);
}
