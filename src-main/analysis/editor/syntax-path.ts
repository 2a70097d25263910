import type { Program } from '../../language/ast';
import { touches } from '../../language/span';
import type { SyntaxNode } from '../../language/walk';
import { TOP_SCOPE, walkWithScopes, type Scope } from './scopes';
import { languageOf } from './workspace';

export interface SyntaxPath {
  /** From the innermost node at the offset out to the program. */
  readonly nodes: readonly SyntaxNode[];
  readonly scope: Scope;
}

/** Looks at every node, since a heredoc's body lies outside the span of its parents. */
export function pathAt(program: Program, offset: number): SyntaxPath {
  let path: SyntaxPath = { nodes: [program], scope: TOP_SCOPE };
  walkWithScopes(program, languageOf(program.source.path) === 'epp', (node, scope, ancestors) => {
    const isAt = node.kind !== 'invalid' && node.start < offset && touches(node, offset);
    if (isAt) path = { nodes: [node, ...ancestors.toReversed()], scope };
  });
  return path;
}
