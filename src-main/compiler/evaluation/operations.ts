/** Records what turned some values into another, so that a secret can be followed through it. */
import type { Value } from '../../values';
import type { Operation, Origin } from '../model';
import { NO_INPUTS } from '../origins';
import type { Evaluator } from './evaluator';
import { EvaluationError, Skip } from './problems';

export type Known = Pick<Operation, 'kind' | 'args' | 'given'> & Partial<Operation>;

export const operationOf = ({ kind, args, given, read, result, secrets }: Known): Operation => ({
  origin: 'operation',
  kind,
  args,
  given,
  read: read ?? NO_INPUTS,
  result: result ?? null,
  secrets,
  failure: undefined,
});

/** Adds an operation to the origins of the value that is being computed. */
export function noteOperation({ history, inputs }: Evaluator, known: Known): Operation {
  const operation = operationOf(known);
  history.operations.push(operation);
  inputs.push(operation);
  return operation;
}

/** For an operator, whose operands were read since `mark`. */
export function noteResult(evaluator: Evaluator, mark: number, args: readonly Value[], result: Value): Value {
  noteOperation(evaluator, { kind: 'computes', args, given: evaluator.inputs.slice(mark), result });
  return result;
}

/** For a function, which may read more than its arguments, or fail with a message that quotes them. */
export function noteCall(evaluator: Evaluator, known: Known, call: () => Value): Value {
  const { inputs, history } = evaluator;
  const mark = inputs.length;
  const operation = operationOf(known);
  const outer = evaluator.running;
  evaluator.running = { operation, mark };
  try {
    return (operation.result = call());
  } catch (error) {
    if (error instanceof Error) operation.failure = error.message;
    else if (error instanceof EvaluationError) operation.failure = error.problem.message;
    else if (error instanceof Skip) operation.failure = error.failure;
    throw error;
  } finally {
    evaluator.running = outer;
    if (inputs.length > mark) operation.read = inputs.slice(mark);
    history.operations.push(operation);
    inputs.push(operation);
  }
}

/** The origins of values that the running function hands on, to a variable or another function, and may have made itself. */
export function handedOn({ running, history, inputs }: Evaluator, result: Value): readonly Origin[] {
  if (running?.operation.kind !== 'computes') return NO_INPUTS;
  const operation = operationOf({ ...running.operation, read: inputs.slice(running.mark), result });
  history.operations.push(operation);
  return [operation];
}
