import { CallNode, StringNode } from '@ruby/prism/src/nodes.js';
import { nodesBelow, parseRuby } from './prism';

const TYPED_CALL = /^((required_|optional_)?(repeated_)?param|return_type)$/;

/** The qualified names of types, such as `Stdlib::Port`, that a function's dispatches are written with. */
export function signatureTypesIn(source: string): string[] {
  const parsed = parseRuby(source);
  if (!parsed?.isWhole) return [];
  return [...nodesBelow(parsed.program)].flatMap((node) => {
    if (!(node instanceof CallNode) || !TYPED_CALL.test(node.name)) return [];
    const [type] = node.arguments_?.arguments_ ?? [];
    return type instanceof StringNode ? (type.unescaped.value.match(/\b[A-Z]\w*(::[A-Z]\w*)+/g) ?? []) : [];
  });
}
