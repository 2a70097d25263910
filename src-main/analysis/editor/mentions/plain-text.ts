import type * as Syntax from '../../../language/ast';
import { textOf, type Span, type SyntaxNode } from '../../../language';

interface Text {
  readonly value: string;
  /** Of the value, inside any quotes. */
  readonly start: number;
  readonly node: Span;
}

/** Text that stands in the file just as it reads, with no escapes or interpolation. */
export function plainText(node: SyntaxNode | undefined): Text | undefined {
  if (node?.kind !== 'string' && node?.kind !== 'word') return undefined;
  const index = textOf(node).indexOf(node.value);
  return index === -1 ? undefined : { value: node.value, start: node.start + index, node };
}

export const flattened = (nodes: readonly Syntax.Expression[]): Syntax.Expression[] =>
  nodes.flatMap((node) => (node.kind === 'array' ? flattened(node.elements) : [node]));

export const plainTexts = (nodes: readonly Syntax.Expression[]): Text[] =>
  flattened(nodes).flatMap((node) => plainText(node) ?? []);
