import type { Compilation } from '../../../compiler/model';
import type { Span, SyntaxNode } from '../../../language';
import { interpolate } from '../../../values';
import type { Mention } from '../mentions/mention';
import { pathAt } from '../syntax-path';
import type { Workspace } from '../workspace';
import { readsOf } from './values';

/** Where the node declares the resource that a reference names, by alias or computed title too. */
export function declarationsOnNode(
  workspace: Workspace,
  { target, span }: Mention,
  compilation: Compilation | undefined,
): Span[] {
  const program = workspace.parse(span.source.path)?.program;
  if (!compilation || !program || target.kind !== 'resource') return [];
  const written = pathAt(program, span.end).nodes.findLast(
    ({ start, end }) => start === span.start && end === span.end,
  );
  const title = written && firstValueOf(written, compilation);
  const { syntax, span: call } =
    (title !== undefined && compilation.find(target.type, title)?.declaration) || {};
  const declared = syntax?.body.title ?? call;
  return declared ? [declared] : [];
}

function firstValueOf(node: SyntaxNode, compilation: Compilation): string | undefined {
  if (node.kind === 'string' || node.kind === 'word') return node.value;
  if (node.kind === 'variable') {
    const [read] = readsOf(node, compilation);
    return read && interpolate(read.binding.value);
  }
  if (node.kind !== 'interpolation') return undefined;
  const parts = node.parts.map((part) => firstValueOf(part, compilation));
  return parts.includes(undefined) ? undefined : parts.join('');
}
