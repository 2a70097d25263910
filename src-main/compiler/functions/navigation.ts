import {
  ERROR,
  excerpt,
  inferType,
  isArray,
  isHash,
  PuppetError,
  PuppetHash,
  PuppetObject,
  rubyInspect,
  splitDottedKey,
  typeToString,
  type Value,
} from '../../values';
import type { Block, CallContext } from '../context';
import { builtin, contextualWithBlock, overload, withBlock, type Builtin } from './declare';

/** A path that runs into something which cannot be indexed. The lambda of `get` receives it as an Error value. */
class DeadEnd extends PuppetError {
  readonly asValue: PuppetObject;

  constructor(wanted: 'collection' | 'index', path: readonly Value[], found: Value) {
    const type = inferType(found);
    const problem = wanted === 'index' ? 'requires an Integer index' : 'does not contain a Collection';
    super('bad-index', `The given data ${problem} at ${rubyInspect(path)}, got '${typeToString(type)}'`);
    const attributes = {
      msg: this.message,
      kind: 'SLICE_ERROR',
      details: PuppetHash.of({ walked_path: path, [wanted === 'index' ? 'index_type' : 'value_type']: type }),
      issue_code: wanted === 'index' ? 'EXPECTED_INTEGER_INDEX' : 'EXPECTED_COLLECTION',
    };
    this.asValue = new PuppetObject(ERROR, new Map(Object.entries(attributes)));
  }
}

export function dig(data: Value, path: readonly Value[]): Value {
  let current = data;
  for (const [depth, key] of path.entries()) {
    if (current === null || key === null) return null;
    if (isHash(current)) current = current.get(key) ?? null;
    else if (!isArray(current)) throw new DeadEnd('collection', path.slice(0, depth), current);
    else if (typeof key === 'bigint') current = current.at(Number(key)) ?? null;
    else throw new DeadEnd('index', path.slice(0, depth + 1), key);
  }
  return current;
}

function get(block: Block | undefined, data: Value, dotted: string, fallback: Value = null): Value {
  if (data === null || dotted === '') return data ?? fallback;
  const path = splitDottedKey(dotted);
  if (!path) throw new PuppetError('bad-arguments', `Syntax error in the dotted path ${excerpt(dotted)}`);
  try {
    return dig(data, path) ?? fallback;
  } catch (error) {
    if (block && error instanceof DeadEnd && (isArray(data) || isHash(data)))
      return block.call([error.asValue]);
    throw error;
  }
}

function getvar(context: CallContext, block: Block | undefined, text: string, fallback?: Value): Value {
  const [, name, dotted = ''] = /^((?:::)?(?:[a-z]\w*::)*[a-z_]\w*)(?:\.(.*))?$/.exec(text) ?? [];
  if (name === undefined) {
    throw new PuppetError('bad-arguments', `${excerpt(text)} does not start with a valid variable name`);
  }
  return get(block, context.variables.get(name) ?? null, dotted, fallback);
}

export const NAVIGATION_FUNCTIONS: readonly Builtin[] = [
  builtin('dig', 'Follows keys and indexes into nested data, giving undef where one is missing.', [
    overload('(Optional[Collection] $data, Any *$path) >> Any', (data: Value, ...path: Value[]) =>
      dig(data, path),
    ),
  ]),
  builtin(
    'get',
    "Follows a dotted path such as 'os.release.major' into nested data, with an optional default.",
    [withBlock('(Any $data, String $path, Any $default?, &block(1)?) >> Any', get)],
  ),
  builtin('getvar', 'Reads a variable by name, and then any dotted path into it, with an optional default.', [
    contextualWithBlock('(String $name, Any $default?, &block(1)?) >> Any', getvar),
  ]),
];
