/** `Puppet::LookupContext`: the value through which a backend function talks to Hiera. */
import { NotFound, type BackendContext } from '../../hiera';
import { isHash, ObjectType, PuppetError, PuppetObject, rubyToS, type Value } from '../../values';
import type { Block, CallContext, PuppetFunction } from '../context';
import { inTree } from '../loading/server-paths';

export const LOOKUP_CONTEXT_TYPE = new ObjectType('Puppet::LookupContext', () => ({
  parent: null,
  attributes: [],
  equality: [],
  typeParameters: new Map(),
}));

class LookupContext extends PuppetObject {
  constructor(readonly backend: BackendContext) {
    super(LOOKUP_CONTEXT_TYPE, new Map());
  }
}

export const lookupContextFor = (backend: BackendContext): PuppetObject => new LookupContext(backend);

export const backendOf = (value: Value | undefined): BackendContext | undefined =>
  value instanceof LookupContext ? value.backend : undefined;

interface Call {
  readonly backend: BackendContext;
  readonly context: CallContext;
  readonly block: Block | undefined;
}

type Method = (call: Call, ...args: Value[]) => Value;

const METHODS: Record<string, readonly [arity: number, Method]> = {
  not_found: [0, notFound],
  environment_name: [0, ({ context }) => context.settings.environment],
  module_name: [0, ({ backend }) => backend.moduleName ?? null],
  explain: [0, explain],
  interpolate: [1, ({ backend }, value) => backend.interpolate(value)],
  cache: [2, ({ backend }, key, value) => backend.cache.set(key, value).get(key) ?? null],
  cache_all: [1, cacheAll],
  cache_has_key: [1, ({ backend }, key) => backend.cache.has(key)],
  cached_value: [1, ({ backend }, key) => backend.cache.get(key) ?? null],
  cached_entries: [0, cachedEntries],
  cached_file_data: [1, fileData],
};

export const LOOKUP_CONTEXT_METHODS: readonly string[] = Object.keys(METHODS);

/** Undefined unless `receiver` is a lookup context with such a method. Its arguments leave the receiver out. */
export function lookupContextMethod(receiver: Value | undefined, name: string): PuppetFunction | undefined {
  const backend = backendOf(receiver);
  const entry = backend && Object.hasOwn(METHODS, name) ? METHODS[name] : undefined;
  if (!backend || !entry) return undefined;
  const [arity, method] = entry;
  return {
    call(context, args, block) {
      if (args.length === arity) return method({ backend, context, block }, ...args);
      throw new PuppetError('bad-arguments', `'${name}' expects ${arity} arguments, got ${args.length}`);
    },
  };
}

function notFound(): never {
  throw new NotFound();
}

function explain({ backend, block }: Call): null {
  if (block) backend.explain?.(rubyToS(block.call([])));
  return null;
}

function cacheAll({ backend }: Call, entries: Value): null {
  if (!isHash(entries)) throw new PuppetError('bad-arguments', "'cache_all' expects a Hash");
  for (const [key, value] of entries) backend.cache.set(key, value);
  return null;
}

function cachedEntries({ backend, block }: Call): Value {
  if (!block) return backend.cache.entries();
  for (const entry of backend.cache.entries()) block.call(block.parameterCount === 2 ? entry : [entry]);
  return null;
}

function fileData({ backend, context, block }: Call, path: Value): Value {
  const file = inTree(context.settings, rubyToS(path));
  const known = backend.fileData;
  if (!known.has(file)) {
    const text = context.tree.readText(file);
    if (text === undefined) throw new PuppetError('data-unreadable', `No such file: ${file}`);
    known.set(file, block ? block.call([text]) : text);
  }
  return known.get(file) ?? null;
}
