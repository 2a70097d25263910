import { isArray, isHash, PuppetHash, rubyToS, typeNameOf, type Value } from '../values';
import { readHieraOneConfig } from './config';
import { unique } from './deep-merge';
import { HieraError } from './error';
import { Hierarchy, type HierarchyServices } from './hierarchy';
import type { HieraHost } from './host';
import { callingVariable, INTERPOLATION, mapStrings, RecursionGuard } from './interpolation';
import type { Key } from './key';
import { FIRST, flatten, gather, type Strategy } from './merge';
import type { Search } from './search';
import type { Source } from './sources';

const FIRST_INTERPOLATION = new RegExp(INTERPOLATION.source);
const FUNCTION_CALL = /^(scope|hiera)\(['"]([^"']*)["']\)$/;

/** Hiera 1.3 as Puppet 3 uses it, for one compile: one layer, no dotted keys, and undef is no answer. */
export class HieraOne implements HierarchyServices {
  readonly yamlFormat = 'unsafe-yaml';
  readonly askedKeys = new Set<string>();
  private readonly guard = new RecursionGuard();
  private hierarchy: Hierarchy | undefined;

  constructor(readonly host: HieraHost) {}

  lookup(text: string, resolution: Value, search: Search): Value | undefined {
    this.askedKeys.add(text);
    const { tree, globalConfig } = this.host;
    if (globalConfig === undefined) return undefined;
    const hierarchy = (this.hierarchy ??= new Hierarchy(
      this,
      readHieraOneConfig(tree, globalConfig),
      'global',
    ));
    const key: Key = { text, root: text, segments: [], moduleName: undefined };
    const strategy = strategyFor(text, resolution, hierarchy.config.hashMerge);
    const value = gather(
      strategy,
      hierarchy.sources(search),
      (backend) => gather(strategy, backend, (source) => hierarchy.read(source, key, search)) ?? undefined,
    );
    if (search.trace) {
      Object.assign(search.trace, { strategy: strategy.name, merged: value });
      hierarchy.traceRemainder(key, search);
    }
    return value;
  }

  asFound(_text: string, value: Value): Value {
    return value;
  }

  sourcesTried(): Source[] {
    return this.hierarchy?.lastSources() ?? [];
  }

  variable(name: string, { caller }: Search): Value {
    return callingVariable(caller, name) ?? null;
  }

  expander(read: (name: string) => Value | undefined): ReturnType<HierarchyServices['expander']> {
    const variable = (name: string): Value => read(name) ?? null;
    const text = (template: string): string => this.fill(template, variable, () => null);
    return { text, variable, value: (value) => mapStrings(value, text) };
  }

  acceptsPath(path: string): boolean {
    return !/^$|^\/|\/\/|\/$/.test(path);
  }

  interpolate(value: Value, search: Search): Value {
    const inner = { ...search, legacyCall: undefined, trace: undefined, attempt: undefined };
    const variable = (name: string): Value => this.variable(name, search);
    return mapStrings(value, (text) =>
      this.fill(text, variable, (key) => this.lookup(key, 'first', inner) ?? null),
    );
  }

  private fill(text: string, variable: (name: string) => Value, lookup: (key: string) => Value): string {
    // A value that holds an interpolation itself is replaced, whole, by the first one in it.
    const resolve = (value: Value): Value => {
      const expression = typeof value === 'string' ? FIRST_INTERPOLATION.exec(value)?.[1] : undefined;
      if (expression === undefined) return value;
      const [, method, name = expression] = FUNCTION_CALL.exec(expression) ?? [];
      return this.guard.within(expression, () => resolve(method === 'hiera' ? lookup(name) : variable(name)));
    };
    return text.replace(INTERPOLATION, (token) => rubyToS(resolve(token)));
  }
}

function strategyFor(key: string, resolution: Value, deep: Strategy | undefined): Strategy {
  const mismatch = (expected: string, value: Value): HieraError =>
    new HieraError(
      'hiera-merge',
      `Hiera type mismatch for '${key}': expected ${expected} and got ${typeNameOf(value)}`,
    );
  function items(value: Value): Value[] {
    if (!isArray(value) && typeof value !== 'string') throw mismatch('Array', value);
    return unique(flatten(value).filter((item) => item !== null));
  }
  function hash(value: Value): PuppetHash {
    if (!isHash(value)) throw mismatch('Hash', value);
    return value;
  }
  if (resolution === 'unique') {
    return {
      name: 'unique',
      start: items,
      alone: items,
      combine: (upper, lower) => items([upper, items(lower)]),
    };
  }
  if (resolution !== 'hash') return FIRST;
  const combine = (upper: Value, lower: Value): Value =>
    deep?.combine?.(upper, hash(lower)) ?? new PuppetHash([...hash(lower), ...hash(upper)]);
  return { name: deep?.name ?? 'hash', start: hash, alone: hash, combine };
}
