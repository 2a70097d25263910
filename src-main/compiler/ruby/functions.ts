import type { Value } from '../../values/value';
import { PuppetError } from '../../values/error';
import { selectOverload } from '../../values/signature';
import { assertInstance } from '../../values/types/mismatch';
import { rubyToS } from '../../values/text';
import type { Block, CallContext, PuppetFunction } from '../context';
import type { Bridge } from './bridge';
import { type Dispatch, readDescription } from './dispatches';

/** A lambda as `Catwalk::Lambda.held` takes it. */
function offer({ minArguments, maxArguments, parameterCount }: Block, depth: bigint): Value {
  return [
    depth,
    BigInt(minArguments),
    Number.isFinite(maxArguments) ? BigInt(maxArguments) : null,
    BigInt(parameterCount),
  ];
}

export function loadModernFunction(
  bridge: Bridge,
  loader: CallContext,
  name: string,
  file: string,
): PuppetFunction {
  const path = bridge.files.serverPath(file);
  const { dispatches, overridesCall } = bridge.request(
    { context: loader, blame: 'ruby' },
    ['describe-function', name, path],
    (result) => readDescription(result, loader),
  );
  return {
    call(context, args, block) {
      const lambda = block && { min: block.minArguments, max: block.maxArguments };
      let dispatch: Dispatch | undefined;
      const choose = (given: readonly Value[]): bigint =>
        BigInt(dispatches.indexOf((dispatch = selectOverload(name, dispatches, given, lambda))));
      const choice = overridesCall ? null : choose(args);
      const result = bridge.request(
        { context, choose, lambda: block, mark: context.origins.mark() },
        [
          'call-function',
          name,
          path,
          choice,
          args.map((each) => bridge.loans.lend(each)),
          block ? offer(block, bridge.depth) : null,
        ],
        (value) => value,
      );
      if (dispatch?.reportsMismatch) throw new PuppetError('bad-arguments', `'${name}' ${rubyToS(result)}`);
      if (dispatch?.returns) assertInstance(`The value that '${name}' returned`, dispatch.returns, result);
      return result;
    },
  };
}

export function loadLegacyFunction(
  bridge: Bridge,
  loader: CallContext,
  name: string,
  file: string,
): PuppetFunction {
  const path = bridge.files.serverPath(file);
  const returnsValue = bridge.request(
    { context: loader, blame: 'ruby' },
    ['describe-legacy-function', name, path],
    (result) => result === true,
  );
  return {
    returnsValue,
    call: (context, args) =>
      bridge.request(
        { context, mark: context.origins.mark() },
        ['call-legacy-function', name, path, args],
        (value) => value,
      ),
  };
}
