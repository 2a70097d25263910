/** The checks that classes, defines and EPP templates share, all of which take arguments by name. */
import type { Parameter } from '../../language/ast';
import { Deferred, describeMismatch, isInstance, type Value } from '../../values';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';

export interface ArgumentFault {
  readonly code: 'missing-parameter' | 'type-mismatch';
  readonly parameter: Parameter;
  /** Follows the name of the class, define or template. */
  readonly message: string;
}

/** `value` is undefined if the parameter was given none, not even undef. */
export function argumentFault(
  evaluator: Evaluator,
  scope: Scope,
  parameter: Parameter,
  value: Value | undefined,
): ArgumentFault | undefined {
  const name = parameter.name.text;
  if (value === undefined) {
    if (parameter.defaultValue) return undefined;
    return { code: 'missing-parameter', parameter, message: `expects a value for parameter '${name}'` };
  }
  // Only the agent will know what a Deferred gives.
  if (!parameter.type || value instanceof Deferred) return undefined;
  const type = evaluator.evaluateType(parameter.type, scope);
  if (isInstance(type, value)) return undefined;
  return {
    code: 'type-mismatch',
    parameter,
    message: `parameter '${name}' ${describeMismatch(type, value)}`,
  };
}
