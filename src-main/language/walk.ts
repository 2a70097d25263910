import type { AttributeOperation, Expression, Lambda, Parameter, Program } from './ast';
import type { Span } from './span';

/** Anything in the tree that has a `kind`. */
export type SyntaxNode = Expression | Lambda | AttributeOperation | Program;

export const isSyntax = (span: Span): span is SyntaxNode => 'kind' in span;

const NONE: readonly SyntaxNode[] = [];

const present = (...nodes: (SyntaxNode | undefined)[]): SyntaxNode[] =>
  nodes.filter((node) => node !== undefined);

function insideParameters(parameters: readonly Parameter[] = []): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (const { type, defaultValue } of parameters) {
    if (type) nodes.push(type);
    if (defaultValue) nodes.push(defaultValue);
  }
  return nodes;
}

/** The nodes directly below this one, in the order of the text. */
export function childrenOf(node: SyntaxNode): readonly SyntaxNode[] {
  switch (node.kind) {
    case 'undef':
    case 'default':
    case 'boolean':
    case 'integer':
    case 'float':
    case 'string':
    case 'regex':
    case 'word':
    case 'type-name':
    case 'variable':
    case 'render-text':
    case 'invalid':
      return NONE;
    case 'interpolation':
      return node.parts;
    case 'heredoc':
      return [node.body];
    case 'array':
      return node.elements;
    case 'hash':
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case 'access':
      return [node.target, ...node.keys];
    case 'parenthesized':
      return [node.inner];
    case 'unary':
    case 'splat':
      return [node.operand];
    case 'binary':
    case 'relationship':
      return [node.left, node.right];
    case 'assignment':
      return [node.target, node.value];
    case 'block':
      return node.statements;
    case 'if':
      return node.otherwise ? [node.condition, node.body, node.otherwise] : [node.condition, node.body];
    case 'case':
      return [node.subject, ...node.options.flatMap(({ patterns, body }) => [...patterns, body])];
    case 'selector':
      return [node.subject, ...node.options.flatMap(({ pattern, value }) => [pattern, value])];
    case 'call':
      return [node.callee, ...node.args, ...present(node.lambda)];
    case 'method-call':
      return [node.receiver, ...node.args, ...present(node.lambda)];
    case 'attribute':
    case 'attribute-splat':
    case 'render-expression':
      return [node.value];
    case 'resource':
      return [node.type, ...node.bodies.flatMap(({ title, attributes }) => [title, ...attributes])];
    case 'resource-defaults':
      return [node.type, ...node.attributes];
    case 'resource-override':
      return [node.target, ...node.attributes];
    case 'collector':
      return [...present(node.type, node.query), ...node.attributes];
    case 'lambda':
    case 'function':
      return [...insideParameters(node.parameters), ...present(node.returnType, node.body)];
    case 'class':
    case 'define':
    case 'program':
      return [...insideParameters(node.parameters), node.body];
    case 'type-alias':
      return [node.type];
    case 'node':
      return [...node.matches, ...present(node.parent, node.body)];
    case 'import':
      return node.patterns;
  }
}

/**
 * Visits `root` and all below it, parents first. `ancestors` runs from `root` to the parent and is valid
 * only during the call. Returning `false` leaves a node's children out. Uses no recursion.
 */
export function walk(
  root: SyntaxNode,
  visit: (node: SyntaxNode, ancestors: readonly SyntaxNode[]) => unknown,
): void {
  const ancestors: SyntaxNode[] = [];
  // An undefined entry marks the end of a node's children.
  const pending: (SyntaxNode | undefined)[] = [root];
  while (pending.length > 0) {
    const node = pending.pop();
    if (!node) {
      ancestors.pop();
      continue;
    }
    const children = visit(node, ancestors) === false ? NONE : childrenOf(node);
    if (children.length === 0) continue;
    ancestors.push(node);
    pending.push(undefined);
    for (let index = children.length - 1; index >= 0; index -= 1) pending.push(children[index]);
  }
}
