import { isArray, isHash, PuppetHash, rubyToS, type Value } from '../values';
import { HieraError } from './error';
import type { Caller } from './host';
import { dig, parseKey } from './key';

/** What `%{...}` can reach. */
export interface Interpolator {
  /** Undef for one that is unset. */
  variable(name: string): Value;
  /** Undefined in hiera.yaml, where only variables are allowed. */
  readonly lookup: ((key: string) => Value) | undefined;
  readonly guard: RecursionGuard;
  readonly note?: (expression: string, value: Value) => void;
}

const MAX_DEPTH = 200;
const MAX_LENGTH = 16 * 1024 * 1024;

export class RecursionGuard {
  private readonly names: string[] = [];

  within<T>(name: string, work: () => T): T {
    if (this.names.includes(name)) {
      throw new HieraError(
        'hiera-recursion',
        `Recursive lookup detected: ${[...this.names, name].join(' -> ')}`,
      );
    }
    if (this.names.length >= MAX_DEPTH)
      throw new HieraError('limit', `Lookups are nested more than ${MAX_DEPTH} deep`);
    this.names.push(name);
    try {
      return work();
    } finally {
      this.names.pop();
    }
  }
}

/** Rebuilds a value with each string replaced, hash keys too. */
export function mapStrings(value: Value, change: (text: string) => Value): Value {
  if (typeof value === 'string') return change(value);
  if (isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isHash(value)) return value;
  return new PuppetHash(
    value.entries().map(([key, item]) => [mapStrings(key, change), mapStrings(item, change)]),
  );
}

export const interpolate = (value: Value, interpolator: Interpolator): Value =>
  mapStrings(value, (text) => (text.includes('%{') ? interpolateString(text, interpolator) : text));

export const INTERPOLATION = /%\{([^}]*)\}/g;
const EMPTY = /^(["']?)(?:::)?\1$/;
const FUNCTION_CALL = /^(\w+)\((?:"([^"]+)"|'([^']+)')\)$/;

function interpolateString(text: string, interpolator: Interpolator): Value {
  let result = '';
  let copied = 0;
  for (const { 0: token, 1: inside = '', index } of text.matchAll(INTERPOLATION)) {
    result += text.slice(copied, index);
    copied = index + token.length;
    if (EMPTY.test(inside.trim())) continue;
    const { method, argument } = parseExpression(inside.trim(), interpolator);
    if (method === 'alias' && token !== text) {
      throw fault(
        `'alias' interpolation must be the whole string, but here ${token} is only a part of it; use 'lookup'`,
      );
    }
    const value = evaluate(method, argument, interpolator);
    interpolator.note?.(token, value);
    if (method === 'alias') return value;
    const name = method === 'scope' ? `scope:${argument}` : argument;
    result += rubyToS(interpolator.guard.within(name, () => interpolate(value, interpolator)));
    if (result.length > MAX_LENGTH) throw new HieraError('limit', 'Interpolation makes this value too large');
  }
  return result + text.slice(copied);
}

const fault = (message: string): HieraError => new HieraError('hiera-interpolation', message);

function parseExpression(expression: string, { lookup }: Interpolator): { method: string; argument: string } {
  const [, method, double, single] = FUNCTION_CALL.exec(expression) ?? [];
  if (method === undefined) return { method: 'scope', argument: expression };
  if (!lookup) throw fault(`hiera.yaml can only interpolate variables, not %{${expression}}`);
  return { method, argument: double ?? single ?? '' };
}

function evaluate(method: string, argument: string, interpolator: Interpolator): Value {
  if (method === 'literal') return argument;
  if (method === 'scope') return variableValue(argument, interpolator);
  if (interpolator.lookup && ['lookup', 'hiera', 'alias'].includes(method))
    return interpolator.lookup(argument);
  throw fault(`Unknown interpolation method '${method}': use lookup, hiera, alias, scope or literal`);
}

/** A variable, or a part of one such as `facts.os.family`. */
export function variableValue(dotted: string, { variable }: Pick<Interpolator, 'variable'>): Value {
  const key = parseKey(dotted);
  return dig(key, variable(key.root)) ?? null;
}

/** Before version 4, Hiera adds variables that name the caller, and takes an empty string for undef. */
export function callingVariable(caller: Caller, name: string): Value | undefined {
  if (name === 'calling_class') return caller.className() ?? null;
  if (name === 'calling_class_path') return caller.className()?.replaceAll('::', '/') ?? null;
  const value = name === 'calling_module' ? (caller.variable('module_name') ?? null) : caller.variable(name);
  return value === '' ? null : value;
}

export const undefinedVariable = (name: string): string =>
  `Undefined variable '${name}' in a Hiera interpolation`;
