/** Every method that is known here. A call that matches no row is declined. */
import { append } from '../../../../src-shared/collections';
import { once } from '../../../../src-shared/once';
import { isArray, isHash, type Value } from '../../../values';
import { CLASSES, classOf, decline } from '../objects';
import type { LastMatch } from '../patterns';
import { type Run, Scope } from '../run';
import { collectionMethods } from './collections';
import type { Block, Method } from './declare';
import { dispatcherMethods, FunctionObject } from './dispatcher';
import { scalarMethods } from './scalars';
import { callLegacy, LEGACY_PREFIX, standInMethods } from './stand-in';
import { stringMethods } from './strings';

export interface Message {
  readonly receiver: Value;
  readonly name: string;
  readonly args: readonly Value[];
  readonly block?: Block | undefined;
  /** It is written with no receiver, and so may mean a function of `Kernel`. */
  readonly isPrivate?: boolean;
}

/** By name, and then by class. */
export const table = once(() => {
  const byName = new Map<string, Map<string, Method[]>>();
  for (const methods of [
    scalarMethods,
    stringMethods,
    collectionMethods,
    standInMethods,
    dispatcherMethods,
  ]) {
    for (const method of methods()) {
      const byClass = byName.get(method.name) ?? new Map<string, Method[]>();
      byName.set(method.name, byClass);
      append(byClass, method.rubyClass, method);
    }
  }
  return byName;
});

const constants = once(() => {
  const classes = [...table().values()].flatMap((byClass) => [...byClass.keys()]);
  return new Set([...CLASSES, ...classes.flatMap((name) => (name.endsWith('.') ? name.slice(0, -1) : []))]);
});

export const isKnownConstant = (name: string): boolean => constants().has(name);

export const isKnownMethod = (name: string): boolean => table().has(name) || name.startsWith(LEGACY_PREFIX);

export const hasMethod = (receiver: Value, name: string): boolean =>
  !!table().get(name)?.has(classOf(receiver));

function takes({ parameters, takesRest, takesBlock }: Method, { args, block }: Message): boolean {
  if (takesBlock !== (block !== undefined)) return false;
  if (takesRest ? args.length < parameters.length : args.length !== parameters.length) return false;
  return parameters.every((classes, index) => !classes || classes.includes(classOf(args[index] ?? null)));
}

const stepsFor = (value: Value): number =>
  typeof value === 'string'
    ? value.length >>> 6
    : isArray(value)
      ? value.length >>> 2
      : isHash(value)
        ? value.size >>> 2
        : 0;

const NO_BLOCK: Block = () => decline('no block');

export function send(run: Run, place: LastMatch, message: Message): Value {
  const { receiver, name, args, block, isPrivate } = message;
  const own = receiver instanceof FunctionObject && !block && receiver.methods.get(name);
  if (own) return own(run, receiver, args);
  const call = { run, place, block: block ?? NO_BLOCK };
  const byClass = table().get(name);
  const rows = byClass?.get(classOf(receiver)) ?? (isPrivate ? byClass?.get('Kernel') : undefined);
  const method = rows?.find((each) => takes(each, message));
  if (!method) {
    const [list = null] = args;
    if (receiver instanceof Scope && args.length === 1 && isArray(list) && !block)
      return callLegacy(receiver, name, list, call);
    decline(`${classOf(receiver)}#${name}(${args.map(classOf).join(', ')})${block ? '{}' : ''}`);
  }
  const { kind, parameters, takesRest, implementation } = method;
  if (kind === 'changing' && !run.owns(receiver)) decline('a change to a value of the manifest');
  const given = takesRest ? [...args.slice(0, parameters.length), args.slice(parameters.length)] : args;
  const result = block
    ? run.unchanged(receiver, () => implementation(receiver, ...given, call))
    : implementation(receiver, ...given, call);
  run.spend(1 + stepsFor(receiver) + stepsFor(result));
  return kind === 'making' ? run.own(result) : result;
}
