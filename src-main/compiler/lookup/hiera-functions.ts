/** `hiera` and its kin, which came before `lookup`. */
import { flatten } from '../../hiera';
import { isArray, PuppetError, rubyToS, type Value } from '../../values';
import type { Block, CallContext } from '../context';
import { builtin, contextualWithBlock, type Builtin } from '../functions/declare';

type Merge = 'first' | 'unique' | 'hash';
type Finish = (context: CallContext, value: Value) => Value;

function hieraFunction(
  name: string,
  merge: Merge,
  doc: string,
  finish: Finish = (_, value) => value,
): Builtin {
  function run(
    context: CallContext,
    block: Block | undefined,
    key: Value,
    fallback?: Value,
    override: Value = null,
  ): Value {
    const { data } = context;
    const legacyCall = { extraLevels: override === null ? [] : flatten(override).map(rubyToS) };
    const found = data.lookup(context, rubyToS(key), merge, { legacyCall });
    if (found !== undefined) return finish(context, found);
    if (block) return finish(context, block.call([key]));
    if (fallback === undefined) return data.notFound(context, name, [rubyToS(key)], () => merge === 'first');
    return finish(context, data.asDefault(context, fallback));
  }
  return builtin(name, doc, [
    contextualWithBlock(
      '(Tuple[String, Any, Any, 1, 3] $arguments) >> Any',
      (context, _: undefined, [key = null, ...rest]: Value[]) => run(context, undefined, key, ...rest),
    ),
    contextualWithBlock('(String $key, Any $default?, Any $override?) >> Any', run),
    contextualWithBlock(
      '(String $key, Any $override?, &block(1)) >> Any',
      (context, block: Block, key: string, override?: Value) => run(context, block, key, undefined, override),
    ),
  ]);
}

function includeAll(context: CallContext, classes: Value): null {
  if (classes === null)
    throw new PuppetError(
      { code: 'hiera-not-found', keys: [] },
      'hiera_include found undef, where it needs classes',
    );
  if (classes !== '' && !(isArray(classes) && classes.length === 0)) context.call('include', [classes]);
  return null;
}

export const HIERA_FUNCTIONS: readonly Builtin[] = [
  hieraFunction('hiera', 'first', 'The first value that Hiera has for a key.'),
  hieraFunction('hiera_array', 'unique', "The values of a key at all of Hiera's levels, as one array."),
  hieraFunction('hiera_hash', 'hash', "The hashes of a key at all of Hiera's levels, merged."),
  hieraFunction(
    'hiera_include',
    'unique',
    "Includes the classes that a key lists at any of Hiera's levels.",
    includeAll,
  ),
];
