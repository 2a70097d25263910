/** Which variables each part of a manifest declares, as far as its text shows. */
import type { Expression, Parameter, Program, Variable } from '../../language/ast';
import { walk, type SyntaxNode } from '../../language';

export interface Declaration {
  readonly name: string;
  /** From this offset on it can be read, so `$x = $x + 1` in a lambda reads the outer `$x`. */
  readonly visibleFrom: number;
  readonly parameter: Parameter | undefined;
}

export interface Scope {
  /** The same in every file: `class ntp`, `type apache::vhost`, `template <path>`, `top`, or a place. */
  readonly id: string;
  readonly node: SyntaxNode | undefined;
  /** Only a lambda sees the variables around it. */
  readonly outer: Scope | undefined;
  readonly declarations: Declaration[];
}

/** Facts, and what the main manifest and its node definitions set. */
export const TOP_SCOPE: Scope = { id: 'top', node: undefined, outer: undefined, declarations: [] };

export const scopeId = (kind: 'class' | 'type' | 'template', name: string): string => `${kind} ${name}`;

function idOf(node: SyntaxNode, isTemplate: boolean): string | undefined {
  switch (node.kind) {
    case 'program':
      return isTemplate ? scopeId('template', node.source.path) : TOP_SCOPE.id;
    case 'node':
      return TOP_SCOPE.id;
    case 'class':
    case 'define':
      return scopeId(node.kind === 'class' ? 'class' : 'type', node.name.toLowerCase());
    case 'function':
    case 'lambda':
      return `local ${node.source.path} ${node.start}`;
    default:
      return undefined;
  }
}

export const parametersOf = (node: SyntaxNode | undefined): readonly Parameter[] =>
  (node && 'parameters' in node && node.parameters) || [];

export function assignedBy(target: Expression): Variable[] {
  if (target.kind === 'array') return target.elements.flatMap(assignedBy);
  return target.kind === 'variable' ? [target] : [];
}

/** Calls `visit` for each node with its innermost scope. A node that opens a scope is inside it. */
export function walkWithScopes(
  root: SyntaxNode,
  isTemplate: boolean,
  visit: (node: SyntaxNode, scope: Scope, ancestors: readonly SyntaxNode[]) => void,
): void {
  const scopes: Scope[] = [];
  walk(root, (node, ancestors) => {
    const around = scopes[ancestors.length - 1];
    const id = idOf(node, isTemplate);
    const scope = id === undefined ? (around ?? TOP_SCOPE) : open(id, node, around);
    scopes[ancestors.length] = scope;
    if (node.kind === 'assignment' && scope !== TOP_SCOPE) {
      for (const { name } of assignedBy(node.target)) {
        scope.declarations.push({ name, visibleFrom: node.end, parameter: undefined });
      }
    }
    visit(node, scope, ancestors);
  });
}

function open(id: string, node: SyntaxNode, around: Scope | undefined): Scope {
  const declarations = parametersOf(node).map((parameter) => ({
    name: parameter.name.text,
    visibleFrom: parameter.end,
    parameter,
  }));
  return { id, node, outer: node.kind === 'lambda' ? around : undefined, declarations };
}

/** What a definition or a program declares itself, outside any lambda. */
export function declarationsOf(root: SyntaxNode | Program): readonly Declaration[] {
  let own: Scope | undefined;
  walkWithScopes(root, false, (_node, scope) => (own ??= scope));
  return own?.declarations ?? [];
}

/** From the innermost scope out to the class, define or other definition. */
export function chainOf(scope: Scope): Scope[] {
  const chain = [scope];
  for (let outer = scope.outer; outer; outer = outer.outer) chain.push(outer);
  return chain;
}
