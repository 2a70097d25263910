/** What the main manifests give away about the machines that they were written for. */
import type { Expression, Program } from '../../language/ast';
import type { SyntaxNode } from '../../language';
import { assignedName, dottedRead, syntaxIn } from '../discovery/parsed';
import { sampleNamesFor } from '../discovery/sample-name';

export interface MachineHints {
  /** Three octets of the first network that the code knows, where it tells sites apart by address. */
  readonly network?: string;
  /** Whether the code always sets this at top scope, which fails on a machine that has a fact of that name. */
  readonly setsVariable?: (name: string) => boolean;
}

const ADDRESS_FACT = /(?:^|\.)ipaddress\w*$|\.ip$/;

export function machineHints(manifests: readonly Program[]): MachineHints {
  const setAtTop = new Set(manifests.flatMap(({ body }) => body.statements.map(assignedName)));
  return {
    network: manifests.flatMap(syntaxIn).flatMap(addressPatternsIn).flatMap(networkOf)[0],
    setsVariable: (name) => setAtTop.has(name),
  };
}

function addressPatternsIn(node: SyntaxNode): readonly Expression[] {
  const isAddress = (subject: Expression): boolean => ADDRESS_FACT.test(dottedRead(subject) ?? '');
  if (node.kind === 'binary') return node.operator === '=~' && isAddress(node.left) ? [node.right] : [];
  if (node.kind === 'case' && isAddress(node.subject))
    return node.options.flatMap(({ patterns }) => patterns);
  return node.kind === 'selector' && isAddress(node.subject)
    ? node.options.map(({ pattern }) => pattern)
    : [];
}

function networkOf(pattern: Expression): string[] {
  const sample = pattern.kind === 'regex' ? sampleNamesFor(pattern.pattern)[0] : undefined;
  const octets = /^\d{1,3}\.(?:\d{1,3}(?:\.|$)){0,2}/.exec(sample ?? '')?.[0].match(/\d+/g);
  return octets ? [[...octets, '0', '0'].slice(0, 3).join('.')] : [];
}
