import type { Span } from '../language';
import { isArray, isHash, PuppetError, puppetLiteral, rubyToS, type Value } from '../values';
import type { DataFormat } from './data-file';
import { HieraError, placing } from './error';
import type { Hierarchy, HierarchyServices } from './hierarchy';
import type { HieraHost } from './host';
import {
  callingVariable,
  interpolate,
  RecursionGuard,
  undefinedVariable,
  variableValue,
  type Interpolator,
} from './interpolation';
import { dig, parseKey, type Key } from './key';
import { Layers } from './layers';
import { LOOKUP_OPTIONS, OptionsTable, type KeyOptions } from './lookup-options';
import { gather, HASH, parseStrategy, UNIQUE, type Strategy } from './merge';
import type { Search } from './search';
import type { Source } from './sources';

const LAYERS = ['global', 'environment', 'module'] as const;
const MAX_INTERPOLATED_LOOKUPS = 100_000;

/** Hiera 5, for one compile. */
export class Hiera implements HierarchyServices {
  readonly yamlFormat: DataFormat;
  /** Every root key that was asked for, found or not. */
  readonly askedKeys = new Set<string>();
  private readonly layers = new Layers(this);
  private readonly guard = new RecursionGuard();
  private readonly tables = new Map<string, OptionsTable>();
  private interpolatedLookups = 0;

  constructor(readonly host: HieraHost) {
    this.yamlFormat = host.dateSpoils === 'file' ? 'yaml' : 'dated-yaml';
  }

  /** Undefined if no level has the key. With `merge` undef, `lookup_options` choose the strategy. */
  lookup(text: string, merge: Value, question: Search): Value | undefined {
    const key = parseKey(text);
    if (key.root === LOOKUP_OPTIONS.root) return undefined;
    this.askedKeys.add(key.root);
    const search =
      question.legacyCall && !this.hasModernEnvironment(question)
        ? { ...question, globalOnly: true }
        : question;
    const options = this.optionsFor(key, search).for(key.root);
    const optionsSpan = options?.contributions[0]?.span;
    const strategy =
      merge === null
        ? placing(optionsSpan, () => parseStrategy(options?.merge ?? null))
        : parseStrategy(merge);
    if (search.trace) {
      const sensitive = rubyToS(options?.convertTo ?? null).includes('Sensitive');
      Object.assign(search.trace, { strategy: strategy.name, options: options?.contributions[0], sensitive });
    }
    const root = this.guard.within(key.text, () => this.inLayers(key, strategy, search));
    let value = root === undefined ? undefined : dig(key, root);
    if (value === undefined && !search.globalOnly) value = this.inModuleDefaults(key, search);
    if (value === undefined || !options) return value;
    search.contributions.push(...options.contributions);
    return this.host.converts ? converted(key, value, options, search) : value;
  }

  /** A value from elsewhere, converted as it would be had the data held it. */
  asFound(text: string, value: Value, search: Search): Value {
    const key = parseKey(text);
    const options = this.optionsFor(key, search).for(key.root);
    return options && this.host.converts ? converted(key, value, options, search) : value;
  }

  /** Where a search for `text` has just looked. */
  sourcesTried(text: string, search: Search): Source[] {
    return LAYERS.flatMap((layer) => this.hierarchyOf(layer, parseKey(text), search)?.lastSources() ?? []);
  }

  variable(name: string, { caller, hasCallingVariables }: Search): Value | undefined {
    return hasCallingVariables ? callingVariable(caller, name) : caller.variable(name);
  }

  expander(
    read: (name: string) => Value | undefined,
    required: boolean,
  ): ReturnType<HierarchyServices['expander']> {
    const variable = (name: string): Value => {
      const value = read(name);
      if (value === undefined && required && this.host.strict)
        throw new HieraError('hiera-config', undefinedVariable(name));
      return value ?? null;
    };
    const interpolator: Interpolator = { variable, lookup: undefined, guard: new RecursionGuard() };
    return {
      value: (value) => interpolate(value, interpolator),
      variable: (dotted) => variableValue(dotted, interpolator),
      text: (template, extra) =>
        rubyToS(
          interpolate(template, {
            ...interpolator,
            variable: (name) => (name === extra?.[0] ? extra[1] : variable(name)),
          }),
        ),
    };
  }

  interpolate(value: Value, search: Search, span: Span | undefined): Value {
    const notes = search.attempt?.notes;
    return interpolate(value, {
      guard: this.guard,
      variable: (name) => this.variableInData(name, search, span),
      lookup: (key) => this.interpolatedLookup(key, search),
      note: notes && ((expression, result) => notes.push(`${expression} is ${puppetLiteral(result)}`)),
    });
  }

  private variableInData(name: string, search: Search, span: Span | undefined): Value {
    const value = firstGiven(
      search.overrides?.get(name),
      () => this.variable(name, search),
      search.defaults?.get(name),
    );
    if (value !== undefined) return value;
    if (this.host.strict) throw new HieraError('hiera-interpolation', undefinedVariable(name), span);
    search.caller.warn('unknown-variable', `${undefinedVariable(name)}, so it stands for nothing`, span);
    return null;
  }

  private interpolatedLookup(key: string, outer: Search): Value {
    if (++this.interpolatedLookups > MAX_INTERPOLATED_LOOKUPS) {
      throw new HieraError(
        'limit',
        `Hiera data interpolates more than ${MAX_INTERPOLATED_LOOKUPS} lookups for one node`,
      );
    }
    const hasCallingVariables = outer.hasCallingVariables && outer.globalOnly;
    const search = { ...outer, hasCallingVariables, trace: undefined, attempt: undefined };
    const value = firstGiven(
      search.overrides?.get(key),
      () => this.lookup(key, null, search),
      search.defaults?.get(key),
    );
    return value === undefined ? '' : value;
  }

  /** Without an environment hiera.yaml of version 5, the old functions see the global layer only. */
  private hasModernEnvironment({ caller }: Search): boolean {
    return this.layers.environment(caller)?.config.version === 5;
  }

  private inLayers(key: Key, strategy: Strategy, search: Search): Value | undefined {
    const layers = search.globalOnly ? LAYERS.slice(0, 1) : LAYERS;
    const value = gather(strategy, layers, (layer) => {
      if (layer === 'global') return this.inGlobalLayer(key, strategy, search);
      return this.hierarchyOf(layer, key, search)?.lookup(key, strategy, search);
    });
    if (search.trace) {
      search.trace.merged = value;
      for (const layer of layers) {
        const hierarchy = this.hierarchyOf(layer, key, search);
        hierarchy?.traceRemainder(key, { ...search, hasCallingVariables: hierarchy.config.version === 3 });
      }
    }
    return value;
  }

  private hierarchyOf(
    layer: (typeof LAYERS)[number],
    key: Key,
    { caller }: Search,
  ): Hierarchy | null | undefined {
    if (layer === 'global') return this.layers.global();
    return layer === 'environment'
      ? this.layers.environment(caller)
      : this.layers.module(key.moduleName, caller)?.main;
  }

  private inGlobalLayer(key: Key, asked: Strategy, outer: Search): Value | undefined {
    const hierarchy = this.layers.global();
    if (hierarchy?.config.version !== 3) return hierarchy?.lookup(key, asked, outer);
    const search = {
      ...outer,
      hasCallingVariables: true,
      globalOnly: outer.globalOnly || !this.hasModernEnvironment(outer),
    };
    const strategy = (search.legacyCall && asked === HASH && hierarchy.config.hashMerge) || asked;
    const value = hierarchy.lookup(key, strategy, search);
    if (value === undefined || !search.legacyCall) return value;
    if ((strategy === HASH || strategy.name === 'deep') && !isHash(value)) {
      throw new HieraError('hiera-merge', `A hash merge of '${key.text}' found a value that is not a hash`);
    }
    if (key.segments.length > 0 && (strategy === HASH || strategy === UNIQUE)) {
      throw new HieraError(
        'hiera-merge',
        `hiera_array and hiera_hash cannot take a dotted key such as '${key.text}'`,
      );
    }
    return value;
  }

  /** A module's `default_hierarchy` has its own `lookup_options`, and ignores the caller's merge. */
  private inModuleDefaults(key: Key, search: Search): Value | undefined {
    const hierarchy = this.layers.module(key.moduleName, search.caller)?.fallback;
    if (!hierarchy) return undefined;
    const table = this.table(`default ${key.moduleName}`, () =>
      this.withOptions(
        new OptionsTable(),
        search,
        (own) => hierarchy.lookup(LOOKUP_OPTIONS, HASH, own),
        key.moduleName,
      ),
    );
    const strategy = parseStrategy(table.for(key.root)?.merge ?? null);
    const root = this.guard.within(key.text, () => hierarchy.lookup(key, strategy, search));
    if (root === undefined) return undefined;
    if (search.trace) Object.assign(search.trace, { strategy: strategy.name, merged: root });
    return dig(key, root);
  }

  private optionsFor({ moduleName }: Key, search: Search): OptionsTable {
    const global = this.table('global', () =>
      this.withOptions(new OptionsTable(), search, (own) => this.inGlobalLayer(LOOKUP_OPTIONS, HASH, own)),
    );
    if (search.globalOnly) return global;
    const environment = this.table('environment', () =>
      this.withOptions(global, search, (own) =>
        this.layers.environment(own.caller)?.lookup(LOOKUP_OPTIONS, HASH, own),
      ),
    );
    const hierarchy = this.layers.module(moduleName, search.caller)?.main;
    if (!hierarchy) return environment;
    return this.table(`module ${moduleName}`, () =>
      this.withOptions(environment, search, (own) => hierarchy.lookup(LOOKUP_OPTIONS, HASH, own), moduleName),
    );
  }

  /** As in Puppet, options are read once, with the variables of the first caller. */
  private table(name: string, read: () => OptionsTable): OptionsTable {
    const table = this.tables.get(name) ?? read();
    this.tables.set(name, table);
    return table;
  }

  private withOptions(
    upper: OptionsTable,
    { caller }: Search,
    find: (search: Search) => Value | undefined,
    moduleName?: string,
  ): OptionsTable {
    const search: Search = { caller, contributions: [] };
    return upper.over(
      this.guard.within(LOOKUP_OPTIONS.text, () => find(search)),
      search.contributions,
      moduleName,
    );
  }
}

/** Unlike `??`, this takes undef for an answer. */
export function firstGiven(
  override: Value | undefined,
  find: () => Value | undefined,
  fallback: Value | undefined,
): Value | undefined {
  if (override !== undefined) return override;
  const found = find();
  return found === undefined ? fallback : found;
}

function converted(
  key: Key,
  value: Value,
  { convertTo, contributions }: KeyOptions,
  { caller }: Search,
): Value {
  if (convertTo === null) return value;
  const [type = null, ...args] = isArray(convertTo) ? convertTo : [convertTo];
  try {
    return caller.convert(type, [value, ...args]);
  } catch (error) {
    if (!(error instanceof PuppetError)) throw error;
    const message = `The convert_to option of '${key.text}' failed: ${error.message}`;
    throw new HieraError('hiera-options', message, contributions[0]?.span);
  }
}
