/** Some main manifests take a machine's role from its name, so a role's node needs a name that they can read. */
import type { SyntaxNode } from '../../language';
import { attempt } from '../../storage/disk-errors';
import { matchRegex, replaceMatches } from '../../values';
import { calledName, dottedRead, literalText } from './parsed';
import { SAMPLE_DOMAIN } from './sample-name';

/** A regular expression that is applied to the node's name. */
interface NameTest {
  readonly pattern: string;
  readonly seesDomain: boolean;
}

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
