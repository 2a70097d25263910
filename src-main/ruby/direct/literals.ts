import { InterpolatedStringNode, type Node, StringNode, SymbolNode } from '@ruby/prism/src/nodes.js';

/** The text of a symbol, or of a string that has no code in it. */
export function textOf(node: Node | undefined): string | undefined {
  if (node instanceof StringNode || node instanceof SymbolNode) return node.unescaped.value;
  const parts = node instanceof InterpolatedStringNode ? node.parts.map(textOf) : [undefined];
  return parts.includes(undefined) ? undefined : parts.join('');
}
