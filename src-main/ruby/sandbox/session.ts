import { OutOfWork, type Value, type WorkMeter } from '../../values';
import { RubyError, SandboxFault } from './errors';
import { withLibrary } from './guest-files';
import type { Image } from './image';
import type { Interpreter } from './interpreter';
import { RUBY_LIMITS } from './limits';
import type { World } from './wasi';
import { Codec, type ValueHost } from './wire/codec';
import type { Fields } from './wire/fields';
import { malformed } from './wire/marshal-reader';

export type Message = readonly [name: string, ...fields: (Value | Uint8Array)[]];

/** The compiler's side of a session. */
export interface Host extends World, ValueHost {
  /** Ruby's work is counted here, and stopped at its limit. */
  readonly work?: WorkMeter;
  /** Answers a question from Ruby. What it throws is raised in Ruby, and thrown again unless rescued there. */
  answer(question: string, fields: Fields): Value;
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
  private interpreter: Interpreter | undefined;
  private readonly codec: Codec;
  /** What the host threw, by the number under which Ruby knows it. */
  private readonly thrown: unknown[] = [];
  private outcome: Outcome | undefined;
  /** For each request under way, the first fatal error that its questions met. */
  private readonly fatalities: (Outcome | undefined)[] = [];
  private fault: SandboxFault | OutOfWork | undefined;

  constructor(
    private readonly image: Image,
    interpreter: Interpreter,
    private readonly host: Host,
  ) {
    const { now, seed, onRefusedWrite } = host;
    const world = { files: withLibrary(image.library, host.files), now, seed, onRefusedWrite };
    this.codec = new Codec(host);
    this.interpreter = interpreter;
    interpreter.connect(
      world,
      (message) => this.hear(message),
      (seconds) => host.work?.countRuby(seconds),
    );
  }

  private get depth(): number {
    return this.fatalities.length;
  }

  get closed(): boolean {
    return !this.interpreter;
  }

  /** Lets go of the interpreter, and gives it back unless it failed or was stopped in the middle of a request. */
  close(): Interpreter | undefined {
    const { interpreter } = this;
    this.interpreter = undefined;
    return this.depth === 0 ? interpreter : undefined;
  }

  /** Throws a `RubyError`, a `SandboxFault`, `OutOfWork`, or whatever the host threw while answering. */
  request(message: Message): Value {
    if (this.depth >= RUBY_LIMITS.nestedCalls)
      throw new SandboxFault('limit', `Ruby and Puppet code call each other more than ${this.depth} deep.`);
    const outcome = this.exchange(message);
    if ('error' in outcome) throw outcome.error;
    return outcome.value;
  }

  private running(): Interpreter {
    if (!this.interpreter) throw this.fault ?? new Error('The Ruby session is closed.');
    return this.interpreter;
  }

  private exchange(message: Message): Outcome {
    const interpreter = this.running();
    this.fatalities.push(undefined);
    try {
      interpreter.serve(this.image.entry, this.codec.encode(message));
      const outcome = this.fatalities.at(-1) ?? this.outcome;
      if (!outcome) throw new SandboxFault('crash', 'The Ruby interpreter gave no answer.');
      return outcome;
    } catch (error) {
      // An exception that crosses WebAssembly frames leaves the C stack in disorder.
      this.close();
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
    let reply: readonly Value[];
    try {
      reply = [null, this.host.answer(question, fields)];
    } catch (error) {
      if (error instanceof SandboxFault || error instanceof OutOfWork) throw error;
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
