import { CallNode, LocalVariableReadNode, StringNode, type Node } from '@ruby/prism/src/nodes.js';

export const stringArgument = ({ arguments_ }: CallNode): StringNode | undefined =>
  arguments_?.arguments_.slice(0, 1).find((argument) => argument instanceof StringNode);

const isScope = (node: Node | null): boolean =>
  (node instanceof CallNode || node instanceof LocalVariableReadNode) && /^(closure_)?scope$/.test(node.name);

/** The name in `scope['name']` or `lookupvar('name')`. */
export const variableAskedBy = (node: Node | null): string | undefined =>
  node instanceof CallNode && (node.name === 'lookupvar' || (node.name === '[]' && isScope(node.receiver)))
    ? stringArgument(node)?.unescaped.value
    : undefined;
