import { sandbox } from '../../ruby/sandbox';
import type { Session } from '../../ruby/session';
import { withinSeconds } from '../../ruby/time-limit';
import { Fields } from '../../ruby/wire/fields';
import { malformed } from '../../ruby/wire/marshal-reader';
import type { Sharing } from '../../ruby/wire/marshal-writer';
import type { Value } from '../../values/value';
import type { Block, CallContext, Environment } from '../context';
import type { Library } from '../loading/library';
import { explainFailure } from './failures';
import { hostFor } from './host';
import type { InspectedCatalog } from './inspected-catalog';
import { type Bearing, Exchange, type Question, type Respondent } from './replay/exchange';
import { RubyState } from './replay/ruby-state';
import { ServerFiles } from './server-files';
import { hasShared } from '../../values/sharing';

/** Answers one kind of question from Ruby. */
export type Answer = (fields: Fields, bridge: Bridge) => Value;

export type Answers = Partial<Record<Bearing, Readonly<Record<string, Answer>>>>;

export type Request = readonly [name: string, ...fields: Value[]];

/** What a request brings along for the questions that it leads to. */
export interface Errand {
  readonly context: CallContext;
  /** An error is shown in the Ruby code, as for a template, rather than at the call. */
  readonly blame?: 'ruby';
  /** A template's Ruby source. */
  readonly source?: string;
  /** The request makes sense only to the running interpreter. */
  readonly once?: true;
  /** The code may write YAML, in which shared arrays and hashes show. */
  readonly writesYaml?: boolean;
  readonly lambda?: Block;
  /** Gives the position of the dispatch that takes these arguments. */
  readonly choose?: (args: readonly Value[]) => bigint;
  /** The request is for a resource type, not for a function or template. */
  readonly forType?: true;
  readonly inspected?: InspectedCatalog;
  /** More fields for a running interpreter, which do not bear on the result. */
  readonly aside?: readonly Value[];
}

/** The agent's side of a catalog's types may take this part of a compile's time limit. */
const AGENT_SHARE = 0.6;

/** One compile's line to Ruby. The interpreter starts when it is first needed, and again after a fault. */
export class Bridge implements Respondent {
  readonly files: ServerFiles;
  readonly state: RubyState;
  private open: { readonly session: Session; librariesLoaded: number } | undefined;
  private readonly underWay: { readonly errand: Errand; readonly exchange: Exchange }[] = [];

  constructor(
    readonly environment: Environment,
    library: Library,
    private readonly answers: ReadonlyMap<string, { readonly bearing: Bearing; readonly answer: Answer }>,
  ) {
    this.files = new ServerFiles(environment, library);
    // Puppet 3 changes arrays and hashes in place, so its compiles cannot share results.
    const { values, functions } = environment.dialect;
    this.state = new RubyState(values === 'typed' ? functions : undefined);
  }

  get errand(): Errand {
    return this.innermost.errand;
  }

  get exchange(): Exchange {
    return this.innermost.exchange;
  }

  get context(): CallContext {
    return this.errand.context;
  }

  request<T>(errand: Errand, request: Request, read: (result: Value) => T): T {
    const exchange = new Exchange(this, request);
    const sharing = errand.writesYaml && hasShared(request) ? 'kept' : 'copied';
    if (errand.once || sharing === 'kept') exchange.forget();
    this.underWay.push({ errand, exchange });
    try {
      const replayed = exchange.replay();
      return read(replayed === undefined ? this.run(request, sharing, exchange) : replayed);
    } catch (error) {
      throw explainFailure(error, errand, this.files);
    } finally {
      this.underWay.pop();
    }
  }

  /** For requests that no compile is watching over. They may follow one that the time limit cut off. */
  afterCompile<T>(work: () => T): T {
    this.abandonRequests();
    try {
      return withinSeconds(this.environment.settings.timeLimitSeconds * AGENT_SHARE, work);
    } finally {
      this.abandonRequests();
    }
  }

  /** Reads which scope Ruby means: top scope, or its caller's. */
  scope(fields: Fields): CallContext {
    return fields.flag() ? this.context.atTopScope() : this.context;
  }

  /** The lambda of a function that is still running. `depth` is how many requests enclose that call. */
  lambda(depth: bigint): Block | undefined {
    return this.underWay[Number(depth)]?.errand.lambda;
  }

  get depth(): bigint {
    return BigInt(this.underWay.length);
  }

  bearingOf([name]: Question): Bearing {
    return this.entryFor(name).bearing;
  }

  respond([name, ...fields]: Question): Value {
    return this.entryFor(name).answer(new Fields(fields), this);
  }

  /** A time limit leaves its requests under way, and their interpreter in no state to take another. */
  private abandonRequests(): void {
    if (this.underWay.splice(0).length > 0) this.open?.session.close();
  }

  private entryFor(name: string): { readonly bearing: Bearing; readonly answer: Answer } {
    const entry = this.answers.get(name);
    if (!entry) throw malformed('an unknown question');
    return entry;
  }

  private get innermost(): Bridge['underWay'][number] {
    const innermost = this.underWay.at(-1);
    if (!innermost) throw malformed('a question out of turn');
    return innermost;
  }

  private run(request: Request, sharing: Sharing, exchange: Exchange): Value {
    const result = this.caughtUp().request([...request, ...(this.errand.aside ?? [])], sharing);
    exchange.record(result);
    return result;
  }

  /** An interpreter that has loaded whatever the replayed requests would have. */
  private caughtUp(): Session {
    if (!this.open || this.open.session.closed) {
      this.open = { session: sandbox().open(hostFor(this)), librariesLoaded: 0 };
      if (this.environment.dialect.functions === 'legacy') this.open.session.request(['act-as-puppet-3']);
    }
    const missing = this.state.libraries.slice(this.open.librariesLoaded);
    this.open.librariesLoaded += missing.length;
    if (missing.length > 0) this.open.session.request(['require', ...missing]);
    return this.open.session;
  }
}
