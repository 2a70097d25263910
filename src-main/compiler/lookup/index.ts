import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Place } from '../../../src-shared/diagnostic';
import { hieraStubKey } from '../../../src-shared/settings';
import { HieraError } from '../../hiera/error';
import { Hiera } from '../../hiera/hiera';
import { HieraOne } from '../../hiera/hiera-one';
import type { HieraHost } from '../../hiera/host';
import type { Search } from '../../hiera/search';
import type { Contribution } from '../../hiera/trace';
import { placeOf } from '../../language/span';
import { PuppetError } from '../../values/error';
import type { Value } from '../../values/value';
import { STEPS } from '../../values/work';
import { PlacedError, type CallContext, type DataLookup, type Environment } from '../context';
import { noteOperation } from '../evaluation/operations';
import { onServer } from '../loading/server-paths';
import { NO_INPUTS } from '../origins';
import { ContextCaller } from './caller';

export type Question = Omit<Search, 'caller' | 'contributions'>;

/** Hiera, as the evaluator and the lookup functions use it. */
export class CompilerLookup implements DataLookup {
  /** Every place that any answer of this compile rested on. */
  readonly contributions: Contribution[] = [];
  /** The plain text of every eyaml value that was decrypted, by its key. */
  readonly secrets = new Map<string, Set<string>>();
  /** Keys that a function needed and did not find. */
  readonly missingKeys: { key: string; place: Place }[] = [];
  private readonly hiera: Hiera | HieraOne;

  constructor({ tree, settings, dialect, modules }: Environment) {
    const host: HieraHost = {
      tree,
      environmentRoot: settings.environmentRoot,
      globalConfig: settings.globalHieraConfig,
      serverPaths: settings.serverPaths,
      eyamlKeys: settings.eyamlKeys,
      strict: dialect.strict,
      moduleRoot: (name) => modules.find(name)?.path,
      onServer: (path) => onServer(settings, path),
      decrypted: (key, text) => this.secrets.set(key, (this.secrets.get(key) ?? new Set<string>()).add(text)),
    };
    this.hiera = dialect.hiera === 1 ? new HieraOne(host) : new Hiera(host);
  }

  get askedKeys(): ReadonlySet<string> {
    return this.hiera.askedKeys;
  }

  classParameter(context: CallContext, key: string): Value | undefined {
    return this.lookup(context, key, null);
  }

  /** Undefined if no level has the key. With `merge` undef, `lookup_options` choose the strategy. */
  lookup(context: CallContext, key: string, merge: Value, question?: Question): Value | undefined {
    context.work.count(STEPS.lookup);
    const search = searchFrom(context, question);
    const mark = context.evaluator.inputs.length;
    const value = withPlaces(() => this.hiera.lookup(key, merge, search));
    const read = context.evaluator.inputs.slice(mark);
    for (const contribution of search.contributions) {
      const { span, ...names } = contribution;
      this.contributions.push(contribution);
      context.noteOrigin({ origin: 'data', ...names, ...(span && placeOf(span)) });
    }
    if (value !== undefined) {
      const secrets = search.contributions.flatMap((each) => [...(this.secrets.get(each.key) ?? [])]);
      noteOperation(context.evaluator, {
        kind: 'looks-up',
        args: [key],
        given: NO_INPUTS,
        read,
        result: value,
        secrets,
      });
    }
    // Secrets are often in a file that was never committed, so any absent key may have a stub.
    const isStubbed = value === undefined && Object.hasOwn(context.settings.stubs, hieraStubKey(key));
    return isStubbed ? this.standIn(context, key) : value;
  }

  /** The user's stub for a key, or else a placeholder. */
  private standIn(context: CallContext, key: string): Value {
    const question = {
      kind: 'secret',
      key: hieraStubKey(key),
      message: `No Hiera file at hand has '${key}'`,
    } as const;
    const value = context.unknown(question, `<unknown: ${key}>`);
    return withPlaces(() => this.hiera.asFound(key, value, searchFrom(context)));
  }

  /** Hiera 1 interpolates a default that is a string, and Puppet 3 passes undef to a function as one. */
  asDefault(context: CallContext, value: Value): Value {
    if (!(this.hiera instanceof HieraOne) || (typeof value !== 'string' && value !== null)) return value;
    return withPlaces(() => this.hiera.interpolate(value ?? '', searchFrom(context), undefined));
  }

  /**
   * For keys that have no value and no default. If data that cannot be seen may hold one, it gives a
   * placeholder, provided that the caller `accepts` it. Otherwise it throws.
   */
  notFound(
    context: CallContext,
    caller: string,
    keys: readonly string[],
    accepts: (value: Value) => boolean,
  ): Value {
    const [key = ''] = keys;
    const sources = this.hiera.sourcesTried(key, searchFrom(context));
    const mayBeUnseen = sources.some(({ unseen }) => unseen);
    const standIn = mayBeUnseen ? this.standIn(context, key) : undefined;
    if (standIn !== undefined && accepts(standIn)) return standIn;
    this.missingKeys.push({ key, place: placeOf(context.span) });
    const known = sources
      .flatMap((source) => source.keys?.() ?? [])
      .filter((each) => typeof each === 'string');
    const advice = mayBeUnseen
      ? ' It may be in Hiera data that is not at hand.'
      : didYouMean(closestName(key, known));
    const names = keys.map((each) => `'${each}'`).join(' or ');
    throw new PuppetError(
      'hiera-not-found',
      `${caller}() did not find a value for ${names}, and was given no default.${advice}`,
    );
  }
}

function searchFrom(context: CallContext, question?: Question): Search {
  const search = { caller: new ContextCaller(context), contributions: [] };
  return question ? { ...question, ...search } : search;
}

/** A fault in a data file is reported in that file. */
function withPlaces<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HieraError) || !error.span) throw error;
    throw new PlacedError(error.code, error.message, placeOf(error.span));
  }
}

export const createDataLookup = (environment: Environment): DataLookup => new CompilerLookup(environment);

export function lookupOf({ data }: CallContext): CompilerLookup {
  if (data instanceof CompilerLookup) return data;
  throw new Error('The compile has no Hiera');
}
