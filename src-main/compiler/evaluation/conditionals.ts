import type { Case, Expression, If, Selector } from '../../language/ast';
import { puppetLiteral, type Value } from '../../values';
import type { Branch } from '../model';
import { type Evaluator, withoutParentheses } from './evaluator';
import { keepCaptures } from './operators';
import { failure } from './problems';
import type { Scope } from './scope';

interface Decision {
  readonly value: Value;
  readonly taken: Expression | undefined;
}

export function evaluateConditional(evaluator: Evaluator, scope: Scope, node: If | Case | Selector): Value {
  const { captures } = scope;
  const { guard } = evaluator;
  const mark = evaluator.inputs.length;
  try {
    const { value, taken } = decide(evaluator, scope, node);
    const inputs = evaluator.inputsSince(mark);
    const branch: Branch = { origin: 'branch', node, value, taken, inputs, guard, container: scope.resource };
    evaluator.history.branches.push(branch);
    evaluator.inputs.push(branch);
    evaluator.output?.inputs.push(branch);
    evaluator.guard = branch;
    return taken ? evaluator.evaluate(taken, scope) : null;
  } finally {
    scope.captures = captures;
    evaluator.guard = guard;
  }
}

function decide(evaluator: Evaluator, scope: Scope, node: If | Case | Selector): Decision {
  if (node.kind === 'if') {
    const value = evaluator.evaluate(node.condition, scope);
    return { value, taken: evaluator.rules.isTrue(value) === node.negated ? node.otherwise : node.body };
  }
  const mark = evaluator.inputs.length;
  const value = evaluator.evaluate(node.subject, scope);
  let fallback: Expression | undefined;
  for (const option of node.options) {
    const [patterns, outcome] =
      'body' in option ? [option.patterns, option.body] : [[option.pattern], option.value];
    for (const pattern of patterns) {
      if (withoutParentheses(pattern).kind === 'default') fallback = outcome;
      else if (matches(evaluator, scope, mark, value, pattern)) return { value, taken: outcome };
    }
  }
  if (fallback || node.kind === 'case') return { value, taken: fallback };
  throw failure(
    node.subject,
    'no-matching-option',
    `No option of this selector matches ${puppetLiteral(value)}.`,
  );
}

function matches(
  evaluator: Evaluator,
  scope: Scope,
  mark: number,
  value: Value,
  pattern: Expression,
): boolean {
  return evaluator
    .evaluateAll([pattern], scope)
    .some((candidate) =>
      keepCaptures(evaluator, scope, mark, value, evaluator.rules.caseMatch(value, candidate)),
    );
}
