import { callLegacyFunction } from '../../ruby/direct';
import { Fields } from '../../ruby/sandbox';
import { assertInstance, PuppetError, rubyToS, serialOf, selectOverload, type Value } from '../../values';
import type { Block, CallContext, PuppetFunction } from '../context';
import { isFrozenString } from '../string-sources';
import { holdsUndef } from '../undef-symbols';
import type { Bridge } from './bridge';
import type { DirectTier } from './direct-tier';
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

function lendAll(
  { loans }: Bridge,
  context: CallContext,
  args: readonly Value[],
  api: 'modern' | 'legacy',
): Value[] {
  const { origins, dialect } = context;
  return args.map((value, position) => {
    const source = typeof value === 'string' ? origins.ofArgument(position, value) : undefined;
    // A 3.x function gets a copy of a frozen string under `puppet apply`, and the string itself on a server.
    const mayBeCopy = api === 'legacy' && dialect.values === 'typed' && isFrozenString(source);
    if (api === 'modern') return loans.lendWithUndef(context, value, source);
    return loans.lend(value, mayBeCopy ? undefined : source);
  });
}

export function loadModernFunction(
  bridge: Bridge,
  tier: DirectTier,
  loader: CallContext,
  name: string,
  file: string,
): PuppetFunction {
  const path = bridge.files.serverPath(file);
  const direct = tier.modernFile(name, file);
  const description = direct
    ? readDescription(direct.description, loader, direct)
    : bridge.request(
        { context: loader, blame: 'ruby', functionName: name },
        ['describe-function', name, path],
        (result) => readDescription(result, loader),
      );
  const { dispatches, overridesCall } = description;
  return {
    identity: direct && `${serialOf(direct)} ${serialOf(description)}`,
    call(context, args, block) {
      const lambda = block && { min: block.minArguments, max: block.maxArguments };
      let dispatch: Dispatch | undefined;
      const choose = (given: readonly Value[]): bigint =>
        BigInt(dispatches.indexOf((dispatch = selectOverload(name, dispatches, given, lambda))));
      const choice = overridesCall ? null : choose(args);
      const state = { context, choose, lambda: block, mark: context.origins.mark(), functionName: name };
      let result =
        direct && !block && !context.undefSymbols.areIn(args)
          ? tier.attemptCall(state, (run) => direct.call(run, choice, args))
          : undefined;
      if (result === undefined) {
        bridge.traces.beforeEffect();
        result = bridge.request(
          state,
          [
            'call-function',
            name,
            path,
            choice,
            lendAll(bridge, context, args, 'modern'),
            block ? offer(block, bridge.depth) : null,
          ],
          (reply) => bridge.kept.resultOf(Fields.of(reply), context),
        );
      }
      if (dispatch?.reportsMismatch) throw new PuppetError('bad-arguments', `'${name}' ${rubyToS(result)}`);
      if (dispatch?.returns) assertInstance(`The value that '${name}' returned`, dispatch.returns, result);
      return result;
    },
  };
}

export function loadLegacyFunction(
  bridge: Bridge,
  tier: DirectTier,
  loader: CallContext,
  name: string,
  file: string,
): PuppetFunction {
  const path = bridge.files.serverPath(file);
  const direct = tier.legacyFile(name, file);
  const returnsValue =
    direct?.returnsValue ??
    bridge.request(
      { context: loader, blame: 'ruby', functionName: name },
      ['describe-legacy-function', name, path],
      (result) => result === true,
    );
  return {
    returnsValue,
    identity: direct && serialOf(direct),
    call(context, args) {
      const state = { context, mark: context.origins.mark(), functionName: name };
      const isPlain = context.dialect.rubyApi === 6 || !args.some(holdsUndef);
      const result =
        direct && isPlain
          ? tier.attemptCall(state, (run) => callLegacyFunction(run, direct, args))
          : undefined;
      if (result !== undefined) return result;
      bridge.traces.beforeEffect();
      const returned = bridge.request(
        state,
        ['call-legacy-function', name, path, lendAll(bridge, context, args, 'legacy')],
        (reply) => bridge.kept.resultOf(Fields.of(reply), context),
      );
      // What it was given as :undef is not converted back.
      if (args.some((arg) => arg !== null && holdsUndef(arg))) context.undefSymbols.convert(returned);
      return returned;
    },
  };
}
