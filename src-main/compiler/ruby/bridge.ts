import {
  malformed,
  sandboxOf,
  type CodeUnit,
  type Fields,
  type Host,
  type Session,
} from '../../ruby/sandbox';
import { newInstance, type Value } from '../../values';
import type { Attempt } from '../attempt';
import type { Block, CallContext } from '../context';
import type { Environment } from '../environment';
import type { Library } from '../loading/library';
import type { TypeRequest } from '../resource-types';
import { excused, explainFailure, isFatal, rescuable, skipIfBeyondSandbox } from './failures';
import { Kept } from './kept';
import { Loans } from './loans';
import { Machine } from './machine';
import { ServerFiles } from './server-files';
import { Traces } from './traces';

/** Answers one kind of question from Ruby. */
export type Answer = (fields: Fields, bridge: Bridge) => Value;

export type Answers = Readonly<Record<string, Answer>>;

export type Request = readonly [name: string, ...fields: Value[]];

/** What a request brings along for the questions that it leads to. */
export interface RequestState {
  readonly context: CallContext;
  /** An error is shown in the Ruby code, as for a template, rather than at the call. */
  readonly blame?: 'ruby';
  /** The function that is being loaded or called. A stub for it is the remedy for what the sandbox cannot do. */
  readonly functionName?: string;
  /** A template's Ruby source. */
  readonly source?: string;
  /** The `context.origins.mark()` from before this code ran. */
  readonly mark?: number;
  readonly lambda?: Block;
  /** Gives the position of the dispatch that takes these arguments. */
  readonly choose?: (args: readonly Value[]) => bigint;
  /** Questions that are allowed during this request alone. */
  readonly answers?: TypeRequest['answers'];
  /** Collects what a type's code asks about the agent's machine. */
  readonly doubts?: TypeRequest['doubts'];
}

/** The agent's side of a catalog's types may take this part of a compile's time limit. */
const AGENT_SHARE = 0.6;

/** Questions that evaluate no code, and so may be asked twice. A type's own are such too. */
const REPEATABLE = new Set(
  `loading source library resource-type providers loaded-directly? patched overlook
  kind module modules modulepath version setting facts facter certname classes variable peek place unknown versioncmp`.split(
    /\s+/,
  ),
);

/** One compile's line to Ruby. The interpreter starts when it is first needed, and again after a fault. */
export class Bridge {
  readonly files: ServerFiles;
  readonly machine: Machine;
  readonly loans: Loans;
  readonly traces = new Traces();
  readonly binaryTexts = new Set<string>();
  kept: Kept;
  private session: Session | undefined;
  private readonly underWay: RequestState[] = [];
  private sandboxDepth = 0;
  private rounds = 0n;

  constructor(
    readonly environment: Environment,
    library: Library,
    private readonly answers: ReadonlyMap<string, Answer>,
    private readonly attempt: Attempt,
  ) {
    this.files = new ServerFiles(environment, library);
    this.loans = new Loans(environment.dialect);
    this.kept = new Kept(this.loans);
    this.machine = new Machine(this.files, () => this.state);
  }

  get state(): RequestState {
    const innermost = this.underWay.at(-1);
    if (!innermost) throw malformed('a question out of turn');
    return innermost;
  }

  get context(): CallContext {
    return this.state.context;
  }

  /** Whether CRuby is waiting for an answer. It may then hold values that it has changed and not yet reported. */
  get isInSandbox(): boolean {
    return this.sandboxDepth > 0;
  }

  request<T>(state: RequestState, request: Request, read: (result: Value) => T): T {
    state.context.recording?.abandon();
    this.sandboxDepth++;
    try {
      return this.serving(state, () => read(this.openSession().request(request)));
    } finally {
      this.sandboxDepth--;
    }
  }

  /** Runs Ruby code, in either tier, and answers its questions meanwhile. */
  serving<T>(state: RequestState, code: () => T): T {
    this.underWay.push(state);
    const { guesses } = this.machine;
    try {
      return code();
    } catch (error) {
      if (state.functionName !== undefined) skipIfBeyondSandbox(error, state.functionName, state.context);
      const failure = explainFailure(error, state, this.files);
      throw this.machine.guesses > guesses ? excused(failure, state.context) : failure;
    } finally {
      this.underWay.pop();
      if (this.underWay.length === 0) this.loans.end();
    }
  }

  /** Asks Ruby, at the end of the compile, what it has changed in the values that it kept. */
  reviewKept(): void {
    const { kept, session } = this;
    const context = kept.anyCall;
    if (context && !session?.closed)
      this.request({ context }, ['changed-since-call'], (reply) => kept.admitChanged(reply));
  }

  /** For requests that come after the compile, and have a limit of their own. */
  afterCompile<T>(requests: (round: bigint) => T): T {
    const { work, settings } = this.environment;
    work.allow(Math.ceil(settings.timeLimitSeconds * AGENT_SHARE));
    try {
      return requests(this.rounds++);
    } finally {
      work.allow(settings.timeLimitSeconds);
    }
  }

  /** A session that is being replayed compiles nothing. */
  noteSent(unit: CodeUnit): void {
    if (!this.session?.isReplaying) sandboxOf(this.environment.tree.caches).noteSent(unit);
  }

  /** Reads which scope Ruby means: top scope, its caller's, or that of the class that it names. */
  scope(fields: Fields): CallContext {
    const which = fields.value();
    if (typeof which !== 'string') return which ? this.context.atTopScope() : this.context;
    const scope = this.context.inClass(which);
    if (!scope) throw malformed('an unknown scope');
    return scope;
  }

  /** The lambda of a function that is still running. `depth` is how many requests enclose that call. */
  lambda(depth: bigint): Block | undefined {
    return this.underWay[Number(depth)]?.lambda;
  }

  get depth(): bigint {
    return BigInt(this.underWay.length);
  }

  answer(question: string, fields: Fields): Value {
    const answer = this.answers.get(question) ?? this.state.answers?.get(question);
    if (!answer) throw malformed('an unknown question');
    return answer(fields, this);
  }

  /** The compile as its interpreter sees it. */
  private asHost(): Host {
    const { attempt, environment } = this;
    const { work, clock } = environment;
    return {
      files: this.machine,
      onRefusedWrite: (path) => this.machine.refusedWrite(path),
      work,
      now: clock.now,
      seed: clock.seed,
      answer: (question, fields) => this.answer(question, fields),
      isRepeatable: (question) => REPEATABLE.has(question) || !!this.state.answers?.has(question),
      get onStranded() {
        return attempt.reuses ? attempt.giveUp : undefined;
      },
      rescuable,
      isFatal,
      isFrozen: (hash) => this.loans.isFrozen(hash),
      onBinaryText: (text) => {
        if (text && this.underWay.at(-1)?.functionName !== undefined) this.binaryTexts.add(text);
      },
      create: (typeName, attributes) => {
        const type = this.context.code.resolveType(typeName);
        if (!type) throw malformed('an unknown data type');
        return newInstance(type, [attributes]);
      },
    };
  }

  private openSession(): Session {
    if (!this.session || this.session.closed) {
      this.machine.overlooks = false;
      this.kept = new Kept(this.loans);
      this.session = sandboxOf(this.environment.tree.caches).open(this.asHost());
      const { rubyApi } = this.environment.dialect;
      if (rubyApi < 6) this.session.request([`act-as-puppet-${rubyApi}`]);
    }
    return this.session;
  }
}
