import { placeOf } from '../../language/span';
import { RubyError, SandboxFault } from '../../ruby/errors';
import { type CodeUnit, sandbox } from '../../ruby/sandbox';
import type { Host, Message, Session } from '../../ruby/session';
import { RUBY_LIMITS } from '../../ruby/limits';
import { withinSeconds } from '../../ruby/time-limit';
import type { Fields } from '../../ruby/wire/fields';
import { malformed } from '../../ruby/wire/marshal-reader';
import { PuppetError } from '../../values/error';
import { newInstance } from '../../values/new/new';
import type { PuppetHash, Value } from '../../values/value';
import { type Block, type CallContext, type Environment, PlacedError } from '../context';
import { Failure } from '../evaluation/problems';
import type { AgentCatalog } from '../resource-types';
import { ServerFiles } from './server-files';

/** Answers one kind of question from Ruby. */
export type Answer = (fields: Fields, bridge: Bridge) => Value;

/** What a request brings along for the questions that it leads to. */
export interface Errand {
  readonly context: CallContext;
  readonly catalog?: AgentCatalog;
  /** Gives the position of the dispatch that takes these arguments. */
  readonly choose?: (args: readonly Value[]) => bigint;
  /** An error is shown in the Ruby code, as for a template, rather than at the call. */
  readonly blame?: 'ruby';
}

export const FROZEN_VARIABLES = ['facts', 'trusted', 'server_facts'];
const UNRESCUABLE = new Set(['unsupported', 'internal', 'limit-exceeded']);

export const CODE_OF: Readonly<Record<RubyError['reason'], string>> = {
  raised: 'ruby-error',
  syntax: 'ruby-syntax',
  unsupported: 'unsupported',
  limit: 'ruby-limit',
};

/** One compile's line to Ruby. The interpreter starts when it is first needed, and again after a fault. */
export class Bridge implements Host {
  readonly files: ServerFiles;
  readonly now: number;
  readonly seed: number;
  private open: { session: Session; compiled: ReadonlySet<string>; sent: Set<string> } | undefined;
  private readonly errands: Errand[] = [];
  private readonly lambdas: Block[] = [];

  constructor(
    readonly environment: Environment,
    private readonly answers: ReadonlyMap<string, Answer>,
  ) {
    this.files = new ServerFiles(environment);
    this.now = environment.settings.now;
    this.seed = environment.settings.seed;
  }

  get errand(): Errand {
    const errand = this.errands.at(-1);
    if (!errand) throw malformed('a question out of turn');
    return errand;
  }

  get context(): CallContext {
    return this.errand.context;
  }

  /** `message` is made once the interpreter is running, since what it must hold depends on that. */
  request<T>(errand: Errand, message: () => Message, read: (result: Value) => T): T {
    this.errands.push(errand);
    try {
      return read(this.running().session.request(message()));
    } catch (error) {
      throw this.explain(error, errand);
    } finally {
      this.errands.pop();
    }
  }

  /** For a request that no compile is watching over. It may follow one that the time limit cut off. */
  requestAfterCompile<T>(errand: Errand, message: () => Message, read: (result: Value) => T): T {
    if (this.errands.splice(0).length > 0) this.open?.session.close();
    try {
      return withinSeconds(RUBY_LIMITS.secondsOutsideCompile, () => this.request(errand, message, read));
    } catch (error) {
      throw this.explain(error, errand);
    }
  }

  /** Null if the interpreter has this code already. */
  sourceToSend(unit: CodeUnit): string | null {
    const { compiled, sent } = this.running();
    if (compiled.has(unit.key)) return null;
    if (!sent.has(unit.key)) sandbox().noteSent(unit);
    sent.add(unit.key);
    return unit.source;
  }

  /** Reads which scope Ruby means: top scope, or its caller's. */
  scope(fields: Fields): CallContext {
    return fields.flag() ? this.context.atTopScope() : this.context;
  }

  /** A lambda as `Catwalk::Lambda.held` takes it. */
  offer(block: Block): Value {
    const most = Number.isFinite(block.maxArguments) ? BigInt(block.maxArguments) : null;
    return [
      BigInt(this.lambdas.push(block) - 1),
      BigInt(block.minArguments),
      most,
      BigInt(block.parameterCount),
    ];
  }

  lambda(fields: Fields): Block {
    return numbered(this.lambdas, fields.value());
  }

  answer(question: string, fields: Fields): Value {
    const answer = this.answers.get(question);
    if (!answer) throw malformed('an unknown question');
    return answer(fields, this);
  }

  rescuable(error: unknown): string | null {
    const fault = error instanceof Failure ? error.problem : isCoded(error) ? error : undefined;
    return fault && !UNRESCUABLE.has(fault.code) ? fault.message : null;
  }

  isFrozen(hash: PuppetHash): boolean {
    const { evaluator, dialect } = this.context;
    return (
      dialect.structuredFacts &&
      FROZEN_VARIABLES.some((name) => evaluator.top.variables.get(name)?.value === hash)
    );
  }

  create(typeName: string, attributes: PuppetHash): Value {
    const type = this.context.resolveType(typeName);
    if (!type) throw malformed('an unknown data type');
    return newInstance(type, [attributes]);
  }

  private running(): NonNullable<Bridge['open']> {
    if (this.open && !this.open.session.closed) return this.open;
    const { dialect } = this.environment;
    this.open = { ...sandbox().open(this), sent: new Set() };
    if (dialect.functions === 'legacy') this.open.session.request(['act-as-puppet-3']);
    return this.open;
  }

  private explain(error: unknown, { context, blame }: Errand): unknown {
    if (error instanceof SandboxFault)
      return new PuppetError(error.reason === 'limit' ? CODE_OF.limit : CODE_OF.unsupported, error.message);
    if (!(error instanceof RubyError)) return error;
    const code = CODE_OF[error.reason];
    const place = error.frame && this.files.placeOf(error.frame);
    if (!place) return new PuppetError(code, error.message);
    if (blame === 'ruby' || error.reason !== 'raised') return new PlacedError(code, error.message, place);
    const related = [{ ...place, message: 'Raised here' }];
    return new Failure({
      severity: 'error',
      code,
      message: error.message,
      place: placeOf(context.span),
      related,
    });
  }
}

const isCoded = (error: unknown): error is PuppetError | PlacedError =>
  error instanceof PuppetError || error instanceof PlacedError;

function numbered<T>(items: readonly T[], number: Value): T {
  const item = typeof number === 'bigint' ? items[Number(number)] : undefined;
  if (item === undefined) throw malformed('an unknown number');
  return item;
}
