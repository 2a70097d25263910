/** Some main manifests take a machine's role from its name, so a role's node needs a name that they can read. */
import type { SyntaxNode } from '../../language';
import { attempt } from '../../storage/disk-errors';
import { matchRegex, replaceMatches } from '../../values';
import { assignedName, calledName, dottedRead, literalText } from './parsed';
import { SAMPLE_DOMAIN } from './sample-name';

/** A regular expression that is applied to the node's name. */
interface NameTest {
  readonly pattern: string;
  readonly seesDomain: boolean;
}

const MAX_PARTS = 8;
const NAME = /^(?:trusted\.|facts\.(?:networking\.)?)?(hostname|fqdn|clientcert|certname)$/;

function operandsOf(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.kind === 'binary') return node.operator === '=~' ? [node.left, node.right] : [];
  if (!['regsubst', 'match'].includes(calledName(node) ?? '')) return [];
  return node.kind === 'method-call' ? [node.receiver, ...node.args] : node.kind === 'call' ? node.args : [];
}

export const nameTestsIn = (syntax: readonly SyntaxNode[]): NameTest[] =>
  syntax.flatMap((node) => {
    const [subject, test] = operandsOf(node);
    const [, part] = NAME.exec((subject && dottedRead(subject)) ?? '') ?? [];
    const pattern = test?.kind === 'regex' ? test.pattern : literalText(test);
    return part === undefined || pattern === undefined ? [] : { pattern, seesDomain: part !== 'hostname' };
  });

/** A host name of which one of the tests picks out the role, or leaves the role. */
export function hostWithRole(role: string, tests: readonly NameTest[]): string | undefined {
  const yieldsRole = (pattern: string, name: string): boolean =>
    !!matchRegex(pattern, name)?.captures.slice(1).includes(role) ||
    replaceMatches(pattern, name, true, () => '') === role;
  return ['', '1', '01', '-1', '-01', '001', '-001']
    .map((number) => role + number)
    .filter((host) => /^[a-z\d][a-z\d-]*$/.test(host))
    .find((host) =>
      tests.some(({ pattern, seesDomain }) =>
        attempt(() => yieldsRole(pattern, seesDomain ? host + SAMPLE_DOMAIN : host)),
      ),
    );
}

/** The `1` of `$role = $parts[1]`, where `$parts` is a name that was split at its dashes. */
export function placeOfRoleInName(syntax: readonly SyntaxNode[]): number | undefined {
  const valuesOf = (isWanted: (name: string) => boolean): SyntaxNode[] =>
    syntax.flatMap((node) =>
      node.kind === 'assignment' && isWanted(assignedName(node) ?? '') ? node.value : [],
    );
  const splitsAtDashes = (node: SyntaxNode): boolean =>
    calledName(node) === 'split' && 'args' in node && /^\[?-\]?$/.test(literalText(node.args.at(-1)) ?? '');
  for (const value of valuesOf((name) => /role$/.test(name))) {
    if (value.kind !== 'access' || value.keys[0]?.kind !== 'integer' || value.keys[0].value > MAX_PARTS)
      continue;
    const parts = dottedRead(value.target);
    if ([value.target, ...valuesOf((name) => name === parts)].some(splitsAtDashes))
      return Number(value.keys[0].value);
  }
  return undefined;
}

/** That of a known machine if there is one, since the other parts of the name choose data too. */
export const hostWithRoleAt = (place: number, role: string, hosts: readonly string[]): string =>
  hosts.find((host) => host.split('-').slice(place, -1).join('-') === role) ??
  `${'x-'.repeat(place)}${role}-01`;
