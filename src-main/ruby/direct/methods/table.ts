/** Every method that is known here. A call that matches no row is declined. */
import { append } from '../../../../src-shared/collections';
import { once } from '../../../../src-shared/once';
import { isArray, isHash, type Value } from '../../../values';
import { EXCEPTIONS } from '../exceptions';
import { type Activation, Instance } from '../frame';
import { CLASSES, classOf, decline } from '../objects';
import { Scope } from '../run';
import { catalogMethods } from './catalog';
import { collectionMethods } from './collections';
import type { Block, Call, Method } from './declare';
import { dispatcherMethods } from './dispatcher';
import { libraryMethods } from './libraries';
import { scalarMethods } from './scalars';
import { callLegacy, LEGACY_PREFIX, standInMethods } from './stand-in';
import { stringMethods } from './strings';

export const allMethods = once(() => [
  ...scalarMethods(),
  ...stringMethods(),
  ...collectionMethods(),
  ...libraryMethods(),
  ...standInMethods(),
  ...catalogMethods(),
  ...dispatcherMethods(),
]);

const byName = once(() => {
  const rows = new Map<string, Method[]>();
  for (const method of allMethods()) for (const name of method.names) append(rows, name, method);
  return rows;
});

const rowsOf = (rubyClass: string, name: string): Method[] =>
  byName()
    .get(name)
    ?.filter(({ classes }) => classes.includes(rubyClass)) ?? [];

const constants = once(() => {
  const receivers = allMethods().flatMap(({ classes }) => classes.filter((name) => name.endsWith('.')));
  return new Set([...CLASSES, ...EXCEPTIONS.keys(), ...receivers.map((name) => name.slice(0, -1))]);
});

export const isKnownConstant = (name: string): boolean => constants().has(name);

export const isKnownMethod = (name: string): boolean => byName().has(name) || name.startsWith(LEGACY_PREFIX);

export const hasMethod = (receiver: Value, name: string): boolean =>
  rowsOf(classOf(receiver), name).length > 0;

export function makesItsResult(rubyClass: string, name: string): boolean {
  const rows = rowsOf(rubyClass, name);
  return rows.length > 0 && rows.every(({ kind }) => kind === 'making');
}

function takes(
  { parameters, takesRest, takesBlock }: Method,
  args: readonly Value[],
  block?: Block,
): boolean {
  if (takesBlock !== (block !== undefined)) return false;
  if (takesRest ? args.length < parameters.length : args.length !== parameters.length) return false;
  for (let index = 0; index < parameters.length; index++)
    if (parameters[index]?.includes(classOf(args[index] ?? null)) === false) return false;
  return true;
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

function apply(
  { parameters, takesRest, implementation }: Method,
  self: Value,
  args: readonly Value[],
  call: Call,
): Value {
  if (takesRest)
    return implementation(self, ...args.slice(0, parameters.length), args.slice(parameters.length), call);
  if (args.length === 0) return implementation(self, call);
  return args.length === 1
    ? implementation(self, args[0] ?? null, call)
    : implementation(self, ...args, call);
}

const iterate = (method: Method, self: Value, args: readonly Value[], call: Call): Value =>
  call.run.unchanged(self, () => apply(method, self, args, call));

function perform(method: Method, self: Value, args: readonly Value[], call: Call): Value {
  const { run } = call;
  if (method.kind === 'changing') run.beforeChange(self);
  const result = (method.takesBlock ? iterate : apply)(method, self, args, call);
  run.spend(1 + stepsFor(self) + stepsFor(result));
  return method.kind === 'making' ? run.own(result) : result;
}

type Sender = (from: Activation, self: Value, args: readonly Value[], block?: Block) => Value;

/**
 * For one place in the code, which mostly meets one class. `isPrivate` says that the call is written with no
 * receiver, and so may mean a function of `Kernel`.
 */
export function senderOf(name: string, isPrivate = false): Sender {
  let lastClass = '';
  let rows: readonly Method[] = [];
  let hasOwnMethods = false;
  return (from, self, args, block) => {
    const rubyClass = classOf(self);
    if (rubyClass !== lastClass) {
      rows = rowsOf(rubyClass, name);
      if (rows.length === 0 && isPrivate) rows = rowsOf('Kernel', name);
      hasOwnMethods = self instanceof Instance;
      lastClass = rubyClass;
    }
    const own = hasOwnMethods && (self as Instance).methods.get(name);
    if (own) return block ? decline('a block for a method') : own(from.run, self as Instance, args);
    const call = { run: from.run, place: from, block: block ?? NO_BLOCK };
    for (const method of rows) if (takes(method, args, block)) return perform(method, self, args, call);
    const [list = null] = args;
    if (self instanceof Scope && args.length === 1 && isArray(list) && !block)
      return callLegacy(self, name, list, call);
    return decline(`${rubyClass}#${name}(${args.map(classOf).join(', ')})${block ? '{}' : ''}`);
  };
}
