import * as Ruby from '@ruby/prism/src/nodes.js';

/** The text of a symbol, or of a string that has no code in it. */
export function textOf(node: Ruby.Node | undefined): string | undefined {
  if (node instanceof Ruby.StringNode || node instanceof Ruby.SymbolNode) return node.unescaped.value;
  const parts = node instanceof Ruby.InterpolatedStringNode ? node.parts.map(textOf) : [undefined];
  return parts.includes(undefined) ? undefined : parts.join('');
}

/** `A::B`, or undefined where the path starts with anything but a name. */
export function constantName(node: Ruby.Node | null): string | undefined {
  if (node instanceof Ruby.ConstantReadNode) return node.name;
  if (!(node instanceof Ruby.ConstantPathNode)) return undefined;
  const parent = node.parent && constantName(node.parent);
  return parent === undefined ? undefined : `${parent === null ? '' : `${parent}::`}${node.name}`;
}
