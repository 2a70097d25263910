/** How the main manifests choose a machine's role. */
import { hieraStubKey, type NodeSettings } from '../../../src-shared/settings';
import { nodeVariable } from '../../analysis';
import type { Expression } from '../../language/ast';
import type { SyntaxNode } from '../../language';
import { assignedName, calledName, dottedRead, literalText, syntaxIn } from './parsed';

/** What a node has to say of itself, or have said of it, to get a role. */
export type Claim = (role: string) => NodeSettings;

/** A string such as "role::${role}". */
export interface Selector {
  /** Without a leading `::`. */
  readonly prefix: string;
  readonly claim: Claim;
}

export const ROLE_VARIABLE =
  /(role|class|(?<![a-z]|instance[-_])type|(node|server|host)type|group|function|profile|purpose)$/i;
const INCLUDING = ['include', 'contain', 'require'];

/** The class names that a statement declares, as written. */
function declaredBy(node: SyntaxNode): readonly Expression[] {
  if (node.kind === 'call' && INCLUDING.includes(calledName(node) ?? '')) return node.args;
  return node.kind === 'resource' && literalText(node.type) === 'class'
    ? node.bodies.map(({ title }) => title)
    : [];
}

export function selectorIn(syntax: readonly SyntaxNode[]): Selector | undefined {
  const declared = new Set<SyntaxNode>(syntax.flatMap(declaredBy));
  for (const node of syntax) {
    if (node.kind !== 'interpolation') continue;
    const [start, variable] = node.parts;
    const prefix = literalText(start)?.replace(/^::/, '') ?? '';
    if (!variable || !/^[\w:]+$/.test(prefix)) continue;
    const dotted = syntaxIn(variable).map(dottedRead).find(Boolean);
    const isForRoles =
      /(\b|_)roles?(::|_)$/.test(prefix) || (declared.has(node) && ROLE_VARIABLE.test(dotted ?? ''));
    const claim = dotted === undefined ? claimByLookup(syntaxIn(variable)) : claimOf(dotted, syntax);
    if (isForRoles && claim) return { prefix, claim };
  }
  return undefined;
}

const keyAskedBy = (node: SyntaxNode): string | undefined =>
  node.kind === 'call' && /^(lookup|hiera(_\w+)?)$/.test(calledName(node) ?? '')
    ? literalText(node.args[0])
    : undefined;

/** The Hiera keys that list a node's classes. */
export const classKeysIn = (syntax: readonly SyntaxNode[]): string[] =>
  syntax.flatMap((node) => {
    const key = keyAskedBy(node);
    const isList = calledName(node) === 'hiera_include' || /(classes|roles|profiles)$/.test(key ?? '');
    return key !== undefined && isList ? key : [];
  });

/** Whether any class is declared under a name that is worked out. */
export const declaresByVariable = (syntax: readonly SyntaxNode[]): boolean =>
  syntax.some(
    (node) =>
      calledName(node) === 'hiera_include' ||
      (node.kind === 'method-call' && INCLUDING.includes(node.name.text)) ||
      declaredBy(node).some((name) => name.kind !== 'array' && literalText(name) === undefined),
  );

function claimByLookup(syntax: readonly SyntaxNode[]): Claim | undefined {
  const key = syntax.map(keyAskedBy).find(Boolean);
  return key === undefined ? undefined : (role) => ({ stubs: { [hieraStubKey(key)]: role } });
}

/** Where the main manifests work the variable out, what they make it from. The usual extension is the last guess. */
export function claimOf(dotted: string, syntax: readonly SyntaxNode[]): Claim {
  const inside = syntax.filter((node) => assignedName(node) === dotted).flatMap(syntaxIn);
  if (inside.length === 0) return claimByVariable(dotted);
  const source = inside
    .flatMap((node) => dottedRead(node) ?? [])
    .find((read) => /^(facts|trusted)\./.test(read) && ROLE_VARIABLE.test(read));
  if (source !== undefined) return claimByVariable(source);
  return claimByLookup(inside) ?? claimByVariable('trusted.extensions.pp_role');
}

function claimByVariable(dotted: string): Claim {
  const variable = nodeVariable(dotted);
  return (role) => {
    if (!variable) return {};
    const value = { [variable.name]: role };
    return variable.kind === 'fact' ? { factOverrides: value } : { trusted: { extensions: value } };
  };
}
