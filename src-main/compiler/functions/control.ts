import { Deferred, isArray, isHash, PuppetError, PuppetHash, Sensitive, type Value } from '../../values';
import { Jump, type Block, type CallContext } from '../context';
import { passTo } from './blocks';
import { builtin, contextual, contextualWithBlock, overload, withBlock, type Builtin } from './declare';
import { dig } from './navigation';

const jump =
  (kind: Jump['kind']) =>
  ({ span }: CallContext, value: Value = null): never => {
    throw new Jump(kind, value, span);
  };

/** Makes every deferred call in a value now. A name such as `$facts` digs into that variable. */
function resolveDeferred(context: CallContext, value: Value): Value {
  const resolve = (part: Value): Value => resolveDeferred(context, part);
  if (isArray(value)) return value.map(resolve);
  if (isHash(value)) return new PuppetHash(value.entries().map(([key, held]) => [key, resolve(held)]));
  if (value instanceof Sensitive) return new Sensitive(resolve(value.value));
  if (!(value instanceof Deferred)) return value;
  const args = value.args.map(resolve);
  return value.name.startsWith('$')
    ? dig(context.variables.require(value.name.slice(1)), args)
    : context.call(value.name, args);
}

export const CONTROL_FUNCTIONS: readonly Builtin[] = [
  builtin('with', 'Runs a lambda with the given arguments, in a scope of its own.', [
    withBlock('(Any *$arguments, &block) >> Any', (block: Block, ...args: Value[]) => block.call(args)),
  ]),
  builtin('then', 'Runs a lambda on a value, unless that is undef.', [
    withBlock('(Any $value, &block(1)) >> Any', (block: Block, value: Value) =>
      value === null ? null : block.call([value]),
    ),
  ]),
  builtin('lest', 'Gives a value or, if it is undef, what a lambda gives.', [
    withBlock('(Any $value, &block(0)) >> Any', (block: Block, value: Value) => value ?? block.call([])),
  ]),
  builtin('unwrap', 'Gives what a Sensitive value holds, or runs a lambda on that.', [
    withBlock('(Any $value, &block?) >> Any', (block: Block | undefined, value: Value) =>
      passTo(block, value instanceof Sensitive ? value.value : value),
    ),
  ]),
  builtin('call', 'Calls a function by name, or makes a Deferred call now.', [
    contextualWithBlock(
      '(String $name, Any *$arguments, &block?) >> Any',
      (context, block: Block | undefined, name: string, ...args: Value[]) => context.call(name, args, block),
    ),
    contextual('(Deferred $deferred) >> Any', (context, deferred: Deferred) =>
      resolveDeferred(context.atTopScope(), deferred),
    ),
  ]),
  builtin('break', 'Ends the innermost iteration, as if no elements were left.', [
    contextual('()', jump('break')),
  ]),
  builtin('next', 'Ends this run of a lambda, class or define, optionally with a value.', [
    contextual('(Any $value?)', jump('next')),
  ]),
  builtin('return', 'Leaves a function, class or define, optionally with a value.', [
    contextual('(Any $value?)', jump('return')),
  ]),
  builtin('import', 'Loaded other manifests until Puppet 4 removed it.', [
    overload('(Any *$patterns)', () => {
      throw new PuppetError(
        'syntax',
        "Use of 'import' has been discontinued: put the files in the manifest directory",
      );
    }),
  ]),
];
