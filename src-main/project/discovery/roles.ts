/** Where a fact or a certificate gives each machine its role, the roles are the nearest thing to a list of nodes. */
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import { uniqueBy } from '../../../src-shared/collections';
import type { NodeSettings } from '../../../src-shared/settings';
import { filesFor, hieraLevels, nodeVariable, variablesIn } from '../../analysis';
import type { Program } from '../../language/ast';
import type { SyntaxNode } from '../../language';
import type { SourceTree } from '../../source';
import { assignedName, dottedRead, literalText, syntaxIn } from './parsed';
import { SAMPLE_DOMAIN } from './sample-name';

export interface RoleNode extends KnownNode {
  /** What the node has to say of itself to get the role. */
  readonly claims: Pick<NodeSettings, 'factOverrides' | 'trusted'>;
  readonly role: string;
}

const ROLE_VARIABLE = /(role|class|(?<![a-z])type|(node|server|host)type|group|function|profile|purpose)$/i;
const ROLE_PREFIX = /\broles?::$/;

/** `classes` are those of the role module. */
export function roleNodes(
  tree: SourceTree,
  layout: Layout,
  mainCode: readonly Program[],
  classes: readonly KnownNode[],
): RoleNode[] {
  const syntax = mainCode.flatMap(syntaxIn);
  const nodeFor = (dotted: string, role: string, place: KnownNode['place']): RoleNode => ({
    name: role.toLowerCase().replace(/[^a-z\d]+/g, '-') + SAMPLE_DOMAIN,
    origin: 'role',
    place,
    role,
    claims: claimsFor(sourceOf(dotted, syntax), role),
  });
  const withData = hieraLevels(tree, layout).flatMap(({ folder, paths }) =>
    paths
      .filter(isPerRole)
      .flatMap((path) => filesFor(tree, folder, path))
      .flatMap(({ file, variables }) =>
        [...variables].map(([dotted, role]) => nodeFor(dotted, role, { file })),
      ),
  );
  const [selector] = syntax.flatMap(roleSelectorsIn);
  const included = classes.flatMap(({ name, place }) =>
    selector && name.includes('::') ? nodeFor(selector, name.replace(/^\w+::/, ''), place) : [],
  );
  return uniqueBy([...withData, ...included], ({ name }) => name);
}

/** Files at the top of the data folder cannot be told from common.yaml and its kin. */
function isPerRole(path: string): boolean {
  const [only = '', ...others] = variablesIn(path);
  return others.length === 0 && !path.startsWith('%') && ROLE_VARIABLE.test(only) && !!nodeVariable(only);
}

/** What follows `role::` in a string such as "role::${role}". */
function roleSelectorsIn(node: SyntaxNode): string[] {
  if (node.kind !== 'interpolation') return [];
  const follows = (index: number): boolean => ROLE_PREFIX.test(literalText(node.parts[index - 1]) ?? '');
  return node.parts.flatMap((part, index) =>
    follows(index) ? (syntaxIn(part).map(dottedRead).find(Boolean) ?? []) : [],
  );
}

/** Where the main manifests work the variable out, what they make it from. The usual extension is the last guess. */
function sourceOf(dotted: string, syntax: readonly SyntaxNode[]): string {
  const assignment = syntax.find((node) => assignedName(node) === dotted);
  if (!assignment) return dotted;
  const reads = syntaxIn(assignment).flatMap((node) => dottedRead(node) ?? []);
  const source = reads.find((read) => read.startsWith('facts.') || read.startsWith('trusted.')) ?? '';
  return ROLE_VARIABLE.test(source) ? source : 'trusted.extensions.pp_role';
}

function claimsFor(dotted: string, role: string): RoleNode['claims'] {
  const variable = nodeVariable(dotted);
  if (!variable) return {};
  const value = { [variable.name]: role };
  return variable.kind === 'fact' ? { factOverrides: value } : { trusted: { extensions: value } };
}
