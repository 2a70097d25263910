import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Place } from '../../../src-shared/diagnostic';
import { hieraPlaceholder, hieraStubKey } from '../../../src-shared/settings';
import {
  dig,
  Hiera,
  HieraError,
  HieraOne,
  parseKey,
  type Contribution,
  type HieraHost,
  type Search,
} from '../../hiera';
import { placeOf } from '../../language';
import { holdsText, PuppetError, STEPS, type Value } from '../../values';
import { type CallContext, type DataLookup, type LookupOptions, PlacedError } from '../context';
import type { Environment } from '../environment';
import { onServer } from '../loading/server-paths';
import type { HieraUsage } from '../model';
import { NO_INPUTS } from '../origins';
import { ContextCaller } from './caller';

/** Hiera, as the evaluator and the lookup functions use it. */
export class CompilerLookup implements DataLookup, HieraUsage {
  readonly contributions: Contribution[] = [];
  readonly secrets = new Map<string, Set<string>>();
  readonly missingKeys: { key: string; place: Place }[] = [];
  private readonly answers: { readonly value: Value; readonly from: readonly Contribution[] }[] = [];
  private readonly changedKeys = new Map<string, (context: CallContext, key: string) => void>();
  private readonly hiera: Hiera | HieraOne;
  private readonly hasStubs: boolean;

  constructor({ tree, settings, dialect, modules }: Environment) {
    const host: HieraHost = {
      tree,
      environmentRoot: settings.environmentRoot,
      globalConfig: settings.globalHieraConfig,
      serverPaths: settings.serverPaths,
      eyamlKeys: settings.eyamlKeys,
      strict: dialect.strict,
      converts: dialect.hieraConverts,
      dateSpoils: dialect.dateSpoils,
      moduleRoot: (name) => modules.load(name)?.path,
      onServer: (path) => onServer(settings, path),
      decrypted: (key, text) => this.secrets.set(key, (this.secrets.get(key) ?? new Set<string>()).add(text)),
    };
    this.hasStubs = Object.keys(settings.stubs).length > 0;
    this.hiera = dialect.hiera === 1 ? new HieraOne(host) : new Hiera(host);
  }

  get askedKeys(): ReadonlySet<string> {
    return this.hiera.askedKeys;
  }

  lookup(context: CallContext, key: string, merge: Value, options?: LookupOptions): Value | undefined {
    context.work.count(STEPS.lookup);
    const search = searchFrom(context, options);
    const { origins } = context;
    const mark = origins.mark();
    const value = withPlaces(() => this.hiera.lookup(key, merge, search));
    const read = value === undefined ? NO_INPUTS : origins.since(mark);
    for (const contribution of search.contributions) {
      const { span, ...names } = contribution;
      this.contributions.push(contribution);
      this.changedKeys.get(contribution.key)?.(context, contribution.key);
      origins.add({ origin: 'data', ...names, ...(span && placeOf(span)) });
    }
    if (value !== undefined) {
      this.answers.push({ value, from: search.contributions });
      const keys = search.contributions.map((each) => each.key);
      const secrets = keys.flatMap((each) => [...(this.secrets.get(each) ?? [])]);
      origins.addOperation({
        kind: 'looks-up',
        args: [key, ...keys.filter((each) => each !== 'lookup_options')],
        given: NO_INPUTS,
        read,
        result: value,
        secrets,
      });
    }
    // Secrets are often in a file that was never committed, so any absent key may have a stub.
    return value === undefined && this.hasStubs ? this.stubFor(context, key) : value;
  }

  /** A dotted key that has no stub of its own is looked for in that of its root. */
  private stubFor(context: CallContext, text: string): Value | undefined {
    const isStubbed = (key: string): boolean => Object.hasOwn(context.settings.stubs, hieraStubKey(key));
    if (isStubbed(text)) return this.standIn(context, text);
    const key = text.includes('.') && this.hiera instanceof Hiera ? parseKey(text) : undefined;
    return key && isStubbed(key.root) ? dig(key, this.standIn(context, key.root)) : undefined;
  }

  noteChange(text: string, onLookup: (context: CallContext, key: string) => void): void {
    for (const { value, from } of this.answers) {
      if (holdsText(value, text)) for (const { key } of from) this.changedKeys.set(key, onLookup);
    }
  }

  /** The user's stub for a key, or else a placeholder. */
  private standIn(context: CallContext, key: string): Value {
    const question = {
      kind: 'secret',
      key: hieraStubKey(key),
      message: `No Hiera file at hand has '${key}'`,
    } as const;
    const value = context.unknown(question, hieraPlaceholder(key));
    return withPlaces(() => this.hiera.asFound(key, value, searchFrom(context)));
  }

  asDefault(context: CallContext, value: Value): Value {
    if (!(this.hiera instanceof HieraOne) || (typeof value !== 'string' && value !== null)) return value;
    return withPlaces(() => this.hiera.interpolate(value ?? '', searchFrom(context), undefined));
  }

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
      { code: 'hiera-not-found', keys },
      `${caller}() did not find a value for ${names}, and was given no default.${advice}`,
    );
  }
}

function searchFrom(context: CallContext, options?: LookupOptions): Search {
  const search = { caller: new ContextCaller(context), contributions: [] };
  return options ? { ...options, ...search } : search;
}

/** A fault in a data file is reported in that file. */
function withPlaces<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HieraError) || !error.span) throw error;
    throw new PlacedError(error.facts, error.message, placeOf(error.span));
  }
}
