/** What node definitions include beside a role, whichever it is. Roles rely on those classes without naming them. */
import type { SyntaxNode } from '../../language';
import { nameIn } from './nodes';
import { calledName, literalText } from './parsed';

type NodeDefinition = Extract<SyntaxNode, { kind: 'node' }>;

/** An appliance or two may do without. */
const LEAST_SHARE = 0.8;

const includedBy = ({ body }: NodeDefinition): string[] =>
  body.statements
    .flatMap((statement) =>
      statement.kind === 'call' && calledName(statement) === 'include' ? statement.args : [],
    )
    .flatMap((argument) => (argument.kind === 'array' ? argument.elements : argument))
    .flatMap((name) => literalText(name)?.replace(/^::/, '') ?? []);

/** The definition and those that it inherits from, the oldest first. */
function lineageOf(
  definition: NodeDefinition,
  byName: ReadonlyMap<string, NodeDefinition>,
): NodeDefinition[] {
  const lineage = new Set([definition]);
  for (const { parent } of lineage) {
    const inherited = parent && byName.get(nameIn(parent));
    if (inherited) lineage.add(inherited);
  }
  return [...lineage].reverse();
}

export function baseClassesIn(syntax: readonly SyntaxNode[], roles: ReadonlySet<string>): string[] {
  const definitions = syntax.filter((node) => node.kind === 'node');
  const byName = new Map(definitions.flatMap((each) => each.matches.map((match) => [nameIn(match), each])));
  const lists = definitions
    .map((each) => lineageOf(each, byName).flatMap(includedBy))
    .filter((names) => names.some((name) => roles.has(name)));
  // What goes with one role alone may be a part of that role.
  if (new Set(lists.map((names) => names.filter((name) => roles.has(name)).join())).size < 2) return [];
  return [...new Set(lists.flat())].filter(
    (name) =>
      !roles.has(name) && lists.filter((names) => names.includes(name)).length >= LEAST_SHARE * lists.length,
  );
}
