import type { Expression } from '../../language/ast';
import { isArray, isNumeric, rubyToS, type Value } from '../../values';
import { type Evaluator, withoutParentheses } from '../evaluation/evaluator';
import { failure } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import { withReferencesAsText } from './references';

/** What a collector's query can ask of a resource, be it this node's or another's export. */
export interface Candidate {
  readonly title: string;
  readonly parameters: { get(name: string): { readonly value: Value } | undefined };
  isTagged(tag: string): boolean;
}

export type Query = (candidate: Candidate) => boolean;

const OPERANDS = new Set<Expression['kind']>([
  'access',
  'variable',
  'boolean',
  'string',
  'interpolation',
  'integer',
  'float',
  'undef',
  'word',
]);

function operandOf(evaluator: Evaluator, scope: Scope, written: Expression): Value {
  const node = withoutParentheses(written);
  if (OPERANDS.has(node.kind) || evaluator.dialect.values === 'untyped')
    return evaluator.evaluate(node, scope);
  throw failure(
    node,
    'invalid-query',
    'A collector can only compare with a string, number, boolean, variable or reference.',
  );
}

function tagQuery(wanted: Value, node: Expression): Query {
  const tags = (isArray(wanted) ? wanted : [wanted]).map((tag) => {
    if (isNumeric(tag)) throw failure(node, 'invalid-query', 'A tag is a string; put this number in quotes.');
    return rubyToS(tag).toLowerCase();
  });
  return (candidate) => tags.some((tag) => candidate.isTagged(tag));
}

/** Evaluates the values in a query now; the test that it gives runs again as resources are added. */
export function compileQuery(evaluator: Evaluator, scope: Scope, written: Expression | undefined): Query {
  if (!written) return () => true;
  const node = withoutParentheses(written);
  if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
    const left = compileQuery(evaluator, scope, node.left);
    const right = compileQuery(evaluator, scope, node.right);
    return node.operator === 'and'
      ? (each) => left(each) && right(each)
      : (each) => left(each) || right(each);
  }
  if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) {
    throw failure(node, 'invalid-query', "A collector's query is made of ==, !=, and, or.");
  }
  const name = rubyToS(operandOf(evaluator, scope, node.left));
  const wanted = withReferencesAsText(operandOf(evaluator, scope, node.right));
  if (name === 'tag' && node.operator === '==') return tagQuery(wanted, node);
  const { queryFinds, queryEquals } = evaluator.rules;
  const read = (candidate: Candidate): Value =>
    name === 'title' ? candidate.title : withReferencesAsText(candidate.parameters.get(name)?.value ?? null);
  return node.operator === '=='
    ? (each) => queryFinds(read(each), wanted)
    : (each) => !queryEquals(read(each), wanted);
}
