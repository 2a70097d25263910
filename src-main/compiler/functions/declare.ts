import { selectOverload, STEPS, stepsToScan, type Value } from '../../values';
import type { Block, CallContext, PuppetFunction } from '../context';

/**
 * One way to call a function. The signature reads `(String $a, Integer $b?, Any *$rest, &block(1,2)?) >> String`:
 * `?` marks what may be left out, and `&block(1,2)` is a lambda of one or two parameters.
 */
export interface Overload {
  readonly signature: string;
  run(context: CallContext, args: readonly Value[], block: Block | undefined): Value;
}

/** The same rows drive dispatch, argument errors, hover and signature help. */
export interface Builtin extends PuppetFunction {
  readonly name: string;
  /** One line. */
  readonly doc: string;
  readonly overloads: readonly Overload[];
}

/** These take no longer for a large value than for a small one. */
const CONSTANT_TIME = new Set([
  'length',
  'size',
  'empty',
  'dig',
  'get',
  'getvar',
  'unwrap',
  'next',
  'return',
]);

/** The first overload that takes the arguments runs. */
export function builtin(name: string, doc: string, overloads: readonly Overload[]): Builtin {
  const scans = !CONSTANT_TIME.has(name);
  return {
    name,
    doc,
    overloads,
    call(context, args, block) {
      const arity = block && { min: block.minArguments, max: block.maxArguments };
      const result = selectOverload(name, overloads, args, arity).run(context, args, block);
      // A lambda counts its own rounds, however few they are.
      const scanned =
        scans && !block
          ? args.reduce<number>((sum, each) => sum + stepsToScan(each), stepsToScan(result))
          : 0;
      context.work.count(STEPS.call + scanned);
      return result;
    },
  };
}

// Below, dispatch has checked the arguments against the signature, which is what makes the casts safe.

export function overload(signature: string, run: (...args: never[]) => Value): Overload {
  return { signature, run: (_context, args) => run(...(args as never[])) };
}

/** For a function that takes a lambda. It is undefined only if the signature lets it be left out. */
export function withBlock(signature: string, run: (block: never, ...args: never[]) => Value): Overload {
  return { signature, run: (_context, args, block) => run(block as never, ...(args as never[])) };
}

/** For a function that needs the running compile. */
export function contextual(
  signature: string,
  run: (context: CallContext, ...args: never[]) => Value,
): Overload {
  return { signature, run: (context, args) => run(context, ...(args as never[])) };
}

export function contextualWithBlock(
  signature: string,
  run: (context: CallContext, block: never, ...args: never[]) => Value,
): Overload {
  return { signature, run: (context, args, block) => run(context, block as never, ...(args as never[])) };
}
