/** The origins of a lambda's rounds, which in a long calculation would fill the memory. */
import type { Span } from '../../language';
import type { Lambda } from '../../language/ast';
import { isArray, type Value } from '../../values';
import type { Block } from '../context';
import { NO_INPUTS, type Origin } from '../origins';
import type { CallSite } from './call-site';
import { blockOf } from './closures';
import type { Evaluator } from './evaluator';
import { type Known, noteOperation, operationOf } from './operations';

/** Until a compile has made this many, every round keeps all of its origins. */
const OPERATIONS_KEPT = 10_000;
/** After that, rounds are folded when they have made this many. */
const BATCH = 256;
/** To make an operation and fold it takes about as long as this many expressions. */
const WORK_PER_OPERATION = 6;

/** The lengths of the evaluator's inputs and operations. */
interface Marks {
  readonly inputs: number;
  readonly operations: number;
}

const isNumeric = (value: Value): boolean =>
  typeof value === 'bigint' || typeof value === 'number' || (isArray(value) && value.every(isNumeric));

/** A lambda that may be given more than its function was: a string's characters, or its own last result. */
export function recordingBlock(
  { evaluator, scope, argumentInputs }: CallSite,
  lambda: Lambda,
  call: Known,
): Block {
  const { inputs, history } = evaluator;
  let last: readonly Origin[] = NO_INPUTS;
  let since: Marks | undefined;
  return {
    ...blockOf(evaluator, scope, lambda, argumentInputs),
    call(result) {
      let mark = inputs.length;
      since ??= { inputs: mark, operations: history.operations.length };
      const handed = operationOf({ kind: call.kind, args: call.args, given: call.given, read: last, result });
      history.operations.push(handed);
      const value = blockOf(evaluator, scope, lambda, [...argumentInputs, handed]).call(result);
      if (history.operations.length - since.operations >= BATCH) {
        // Whether rounds are folded depends on all that came before them.
        evaluator.unrecorded();
        if (since.operations >= OPERATIONS_KEPT && fold(evaluator, lambda, since, value)) mark = since.inputs;
        else since = undefined;
      }
      last = inputs.slice(mark);
      return value;
    },
  };
}

/**
 * Replaces rounds that only worked on numbers by one operation, made from all that they read outside the lambda.
 * A secret among that still reaches the result, and an edit is still found behind it.
 */
function fold(evaluator: Evaluator, lambda: Lambda, since: Marks, result: Value): boolean {
  const { inputs, history } = evaluator;
  const operations = history.operations.slice(since.operations);
  if (
    !isNumeric(result) ||
    !operations.every(({ kind, result: made }) => kind !== 'looks-up' && isNumeric(made))
  )
    return false;
  const made = new Set<Origin>(operations);
  const reached = new Set([...inputs.slice(since.inputs), ...operations]);
  const outside: Origin[] = [];
  for (const origin of reached) {
    if (origin.origin === 'branch' && liesIn(origin.node, lambda)) return false;
    if (origin.origin === 'operation' && made.has(origin))
      for (const source of [...origin.given, ...origin.read]) reached.add(source);
    else if (origin.origin === 'variable' && origin.span && liesIn(origin.span, lambda))
      for (const source of origin.inputs) reached.add(source);
    else outside.push(origin);
  }
  evaluator.work.count(operations.length * WORK_PER_OPERATION);
  history.operations.length = since.operations;
  inputs.length = since.inputs;
  for (const origin of outside) inputs.push(origin);
  noteOperation(evaluator, { kind: 'computes', args: [], given: NO_INPUTS, read: outside, result });
  return true;
}

const liesIn = (inner: Span, outer: Span): boolean =>
  inner.source === outer.source && inner.start >= outer.start && inner.end <= outer.end;
