/** Modules often work out a deadline that they need on few nodes. A time that is put aside unread is no part of a catalog. */
import type { Expression } from '../../language/ast';
import { findBuiltin } from '../functions';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';

/** `digits` is text that is always a number. */
type Reading = 'time' | 'text' | 'digits' | 'number';

function callOf(node: Expression): { name: string; args: readonly Expression[] } | undefined {
  if (node.kind === 'method-call' && !node.lambda) {
    const { receiver, name, args } = node;
    return name.text === 'new' && receiver.kind === 'type-name'
      ? { name: receiver.name, args }
      : { name: name.text, args: [receiver, ...args] };
  }
  if (node.kind !== 'call' || node.lambda) return undefined;
  const { callee, args } = node;
  if (callee.kind === 'type-name') return { name: callee.name, args };
  return callee.kind === 'word' ? { name: callee.value, args } : undefined;
}

/** What an expression gives, if it only reads the clock and, having worked once, works at any time. */
function readingOf(node: Expression): Reading | undefined {
  if (node.kind === 'parenthesized') return readingOf(node.inner);
  if (node.kind === 'binary') {
    const isShift = (node.operator === '+' || node.operator === '-') && node.right.kind === 'integer';
    return isShift && readingOf(node.left) === 'number' ? 'number' : undefined;
  }
  const { name, args: [first, second, ...rest] = [] } = callOf(node) ?? {};
  if (rest.length > 0) return undefined;
  if (!first) return name === 'Timestamp' ? 'time' : undefined;
  const given = readingOf(first);
  if (name === 'Integer' && !second) return given === 'time' || given === 'digits' ? 'number' : undefined;
  if (name !== 'strftime' || given !== 'time' || second?.kind !== 'string') return undefined;
  return second.value === '%s' ? 'digits' : 'text';
}

/** For a statement whose value is thrown away. If it only notes the time, the clock counts as read once the variable is. */
export function evaluateForEffect(evaluator: Evaluator, scope: Scope, statement: Expression): void {
  const { clock, dialect } = evaluator;
  const wasRead = clock.wasRead;
  evaluator.evaluate(statement, scope);
  if (wasRead || !clock.wasRead || statement.kind !== 'assignment' || statement.operator !== '=') return;
  const binding = statement.target.kind === 'variable' && scope.innermost.get(statement.target.name);
  if (binding && readingOf(statement.value) && findBuiltin('strftime', dialect)) clock.putAside(binding);
}
