import { CallNode, StringNode, SymbolNode } from '@ruby/prism/src/nodes.js';
import { nodesBelow, parseRuby } from './prism';

/** The name that each `provide` in a file gives. Undefined stands for any that only running it would tell. */
export function providersIn(source: string): (string | undefined)[] {
  const parsed = parseRuby(source);
  if (!parsed?.isWhole) return [undefined];
  return [...nodesBelow(parsed.program)].flatMap((node) => {
    if (!(node instanceof CallNode) || node.name !== 'provide') return [];
    const [name] = node.arguments_?.arguments_ ?? [];
    return [name instanceof SymbolNode || name instanceof StringNode ? name.unescaped.value : undefined];
  });
}
