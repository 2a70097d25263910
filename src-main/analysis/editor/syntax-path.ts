import type { Program } from '../../language/ast';
import { touches, type SyntaxNode } from '../../language';
import type { Owner } from './mentions/mention';
import { ownersOf } from './mentions/attributes';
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

export interface Surroundings {
  /** Several where one declaration names several classes. */
  readonly owners: readonly Owner[];
  /** The names of the attributes beside it. */
  readonly given: readonly string[];
}

export function surroundingsOf(attribute: SyntaxNode, parent: SyntaxNode | undefined): Surroundings {
  const among = (owners: Owner[], neighbours: readonly SyntaxNode[] = []): Surroundings => ({
    owners,
    given: neighbours.flatMap((each) =>
      each.kind === 'attribute' && each !== attribute ? each.name.text : [],
    ),
  });
  switch (parent?.kind) {
    case 'resource': {
      const body = parent.bodies.find(({ attributes }) => attributes.some((each) => each === attribute));
      return among(ownersOf(parent.type, body?.title), body?.attributes);
    }
    case 'resource-defaults':
    case 'collector':
      return among(ownersOf(parent.type), parent.attributes);
    case 'resource-override':
      return among(ownersOf(parent.target), parent.attributes);
    default:
      return among([]);
  }
}
