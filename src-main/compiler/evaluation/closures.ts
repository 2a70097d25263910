/** Lambdas and functions written in Puppet, which take their arguments by position. */
import type { FunctionDefinition, Lambda, Parameter } from '../../language/ast';
import type { Span } from '../../language';
import {
  ArrayType,
  describeMismatch,
  isArray,
  isInstance,
  PuppetError,
  serialOf,
  type Value,
} from '../../values';
import { type Block, Jump, type PuppetFunction } from '../context';
import type { Origin } from '../model';
import type { Evaluator } from './evaluator';
import { type Frame, pendingOf, type Scope } from './scope';
import { bindingOf } from './variables';

type Closure = Lambda | FunctionDefinition;

const describe = (closure: Closure): string =>
  closure.kind === 'lambda' ? 'The lambda' : `'${closure.name}'`;

function arityOf({ parameters }: Closure): { min: number; max: number } {
  return {
    min: parameters.filter(({ defaultValue, capturesRest }) => !defaultValue && !capturesRest).length,
    max: parameters.at(-1)?.capturesRest ? Infinity : parameters.length,
  };
}

/** Runs `work` with variables of its own, which shadow those of the scope. */
export function inFrame<T>(evaluator: Evaluator, scope: Scope, span: Span, work: (frame: Frame) => T): T {
  const { frame: outer, captures } = scope;
  const frame: Frame = { variables: new Map(), outer, pending: undefined };
  scope.frame = frame;
  try {
    return evaluator.nested(span, () => work(frame));
  } finally {
    scope.frame = outer;
    scope.captures = captures;
  }
}

/** Runs `work` in a global scope, hiding the lambda variables and captures that it has at the moment. */
export function inBareScope<T>(scope: Scope, work: () => T): T {
  const { frame, captures } = scope;
  scope.frame = scope.captures = undefined;
  try {
    return work();
  } finally {
    scope.frame = frame;
    scope.captures = captures;
  }
}

/** Ends `work` early with the jump's value if it makes one of the given jumps. */
export function catching(kinds: readonly Jump['kind'][], work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    if (error instanceof Jump && kinds.includes(error.kind)) return error.value;
    throw error;
  }
}

/** A default's captures are its own. */
export function evaluateDefault(evaluator: Evaluator, scope: Scope, { defaultValue }: Parameter): Value {
  const { captures } = scope;
  if (defaultValue) evaluator.enter(defaultValue);
  try {
    return defaultValue ? evaluator.evaluate(defaultValue, scope) : null;
  } finally {
    scope.captures = captures;
  }
}

function restOf(evaluator: Evaluator, scope: Scope, parameter: Parameter, rest: readonly Value[]): Value {
  const wantsDefault = rest.length === 0 || (rest.length === 1 && rest[0] === null);
  if (!wantsDefault || !parameter.defaultValue) return rest;
  const value = evaluateDefault(evaluator, scope, parameter);
  return isArray(value) ? value : [value];
}

function checkArgument(
  evaluator: Evaluator,
  scope: Scope,
  closure: Closure,
  parameter: Parameter,
  value: Value,
): void {
  if (!parameter.type) return;
  const declared = evaluator.evaluateType(parameter.type, scope);
  const type = parameter.capturesRest && declared.kind !== 'Array' ? new ArrayType(declared) : declared;
  if (isInstance(type, value)) return;
  const mismatch = describeMismatch(type, value);
  throw new PuppetError(
    { code: 'type-mismatch', parameter: parameter.name.text },
    `${describe(closure)}: parameter '${parameter.name.text}' ${mismatch}.`,
  );
}

function checkCount(closure: Closure, count: number): void {
  const { min, max } = arityOf(closure);
  if (count >= min && count <= max) return;
  const expected = max === Infinity ? `at least ${min}` : min === max ? min : `${min} to ${max}`;
  const noun = (max === Infinity ? min : max) === 1 ? 'argument' : 'arguments';
  throw new PuppetError('bad-arguments', `${describe(closure)} expects ${expected} ${noun}, got ${count}.`);
}

function bindArguments(
  evaluator: Evaluator,
  scope: Scope,
  frame: Frame,
  closure: Closure,
  args: readonly Value[],
  inputs: readonly Origin[],
): void {
  const { parameters } = closure;
  if (parameters.some(({ defaultValue }) => defaultValue)) {
    frame.pending = pendingOf(parameters);
  }
  parameters.forEach((parameter, index) => {
    let value = args[index];
    if (parameter.capturesRest) value = restOf(evaluator, scope, parameter, args.slice(index));
    else if (value === undefined) value = evaluateDefault(evaluator, scope, parameter);
    checkArgument(evaluator, scope, closure, parameter, value);
    frame.variables.set(parameter.name.text, bindingOf(parameter.name.text, value, parameter, inputs));
  });
  frame.pending = undefined;
}

const NEXT = ['next'] as const;
const RETURN = ['return'] as const;

function callClosure(
  evaluator: Evaluator,
  scope: Scope,
  closure: Closure,
  args: readonly Value[],
  inputs: readonly Origin[],
): Value {
  checkCount(closure, args.length);
  evaluator.enter(closure.body);
  const result = inFrame(evaluator, scope, closure, (frame) => {
    bindArguments(evaluator, scope, frame, closure, args, inputs);
    return catching(NEXT, () => evaluator.evaluate(closure.body, scope));
  });
  const type = closure.returnType && evaluator.evaluateType(closure.returnType, scope);
  if (!type || isInstance(type, result)) return result;
  throw new PuppetError(
    'type-mismatch',
    `${describe(closure)}: its return type ${describeMismatch(type, result)}.`,
  );
}

/** `inputs` are the origins of the arguments of the function that the lambda is given to. */
export function blockOf(
  evaluator: Evaluator,
  scope: Scope,
  lambda: Lambda,
  inputs: readonly Origin[],
): Block {
  const { min, max } = arityOf(lambda);
  return {
    minArguments: min,
    maxArguments: max,
    parameterCount: lambda.parameters.length,
    // Like a Ruby block, a lambda ignores arguments that it has no parameter for.
    call: (args) =>
      callClosure(evaluator, scope, lambda, args.length > max ? args.slice(0, max) : args, inputs),
  };
}

export function functionOf(evaluator: Evaluator, definition: FunctionDefinition): PuppetFunction {
  return {
    isPuppetCode: true,
    identity: serialOf(definition),
    call({ argumentInputs }, args, block) {
      if (block) throw new PuppetError('bad-arguments', `'${definition.name}' does not take a lambda.`);
      const { top } = evaluator;
      // As in Puppet, a value that is given to `return` escapes the check of the return type.
      return inBareScope(top, () =>
        catching(RETURN, () => callClosure(evaluator, top, definition, args, argumentInputs)),
      );
    },
  };
}
