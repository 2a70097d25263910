/** The signatures of a 4.x function, from what its `dispatch` blocks declare. */
import { Fields } from '../../ruby/sandbox';
import {
  AliasType,
  ANY_SIZE,
  MadeFromTypes,
  noting,
  parseType,
  PuppetError,
  unaliased,
  type Signature,
  type SignatureParameter,
  type Size,
  type Type,
  type TypeResolver,
  type Value,
} from '../../values';
import type { CallContext } from '../context';

export interface Dispatch {
  readonly signature: string;
  readonly parsed: Signature;
  readonly returns: Type | undefined;
  /** From `argument_mismatch`: what the method gives is an error message. */
  readonly reportsMismatch: boolean;
}

type TypeReader = (text: string) => Type;

const LOCAL_TYPE = /^\s*([A-Z][\w:]*)\s*=(.+)$/s;

export interface Description {
  readonly dispatches: readonly Dispatch[];
  readonly overridesCall: boolean;
}

const descriptions = (): WeakMap<object, MadeFromTypes<Description> | undefined> => new WeakMap();

/** `file` is what the direct tier keeps of the function's file, and under which the result is kept for later compiles. */
export function readDescription(result: Value, context: CallContext, file?: object): Description {
  const resolve: TypeResolver = (name) => context.code.resolveDataType(name);
  const kept = context.tree.caches.of(descriptions);
  const earlier = file && kept.get(file);
  if (earlier?.holdsFor(resolve)) return earlier.made;

  const fields = Fields.of(result);
  const [dispatches, localTypes, overridesCall] = [fields.records(), fields.strings(), fields.flag()];
  const meanings = new Map<string, Type | undefined>();
  const readType = withLocalTypes(localTypes, noting(resolve, meanings));
  const description = { dispatches: dispatches.map((each) => readDispatch(each, readType)), overridesCall };
  // A local type is read only when it is first used, by the compile that made it.
  if (file && localTypes.length === 0) kept.set(file, MadeFromTypes.of(description, meanings));
  return description;
}

function withLocalTypes(definitions: readonly string[], resolve: TypeResolver): TypeReader {
  const local = new Map<string, Type>();
  const readType: TypeReader = (text) =>
    parseType(text, (name) => local.get(name.toLowerCase()) ?? resolve(name));
  for (const definition of definitions) {
    const [, name, text = ''] = LOCAL_TYPE.exec(definition) ?? [];
    if (!name)
      throw new PuppetError('ruby-error', `A local type must read 'Name = Type', not '${definition}'.`);
    local.set(name.toLowerCase(), new AliasType(name, () => readType(text)));
  }
  return readType;
}

function readDispatch(fields: Fields, readType: TypeReader): Dispatch {
  const arity = { min: 0, max: 0 };
  const parameters = fields.records().map((parameter): SignatureParameter => {
    const [kind, text, name] = [parameter.string(), parameter.string(), parameter.string()];
    const repeats = kind.endsWith('repeated');
    if (kind.startsWith('required')) arity.min++;
    arity.max += repeats ? Infinity : 1;
    const label = `${text} ${repeats ? '*' : ''}$${name}${kind === 'optional' ? '?' : ''}`;
    return { name, label, type: readType(text) };
  });
  const declared = fields.optional('record');
  const block = declared ? { optional: !declared.flag(), arity: arityOf(readType(declared.string())) } : null;
  const returns = fields.optional('string');
  return {
    signature: `(${parameters.map(({ label }) => label).join(', ')})`,
    parsed: { parameters, arity, block },
    returns: returns === undefined ? undefined : readType(returns),
    reportsMismatch: fields.flag(),
  };
}

/** How many arguments a function may pass to a lambda of this type. */
function arityOf(declared: Type): Size {
  const type = unaliased(declared);
  if (type.kind === 'Optional' && type.type) return arityOf(type.type);
  if (type.kind === 'Variant') {
    const sizes = type.types.map(arityOf);
    return { min: Math.min(...sizes.map(({ min }) => min)), max: Math.max(...sizes.map(({ max }) => max)) };
  }
  if (type.kind !== 'Callable' || !type.parameters) return ANY_SIZE;
  const { size, types } = type.parameters;
  return size ?? { min: types.length, max: types.length };
}
