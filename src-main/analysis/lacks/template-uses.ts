/** What an ERB template does with a variable. */
import {
  CallNode,
  InstanceVariableReadNode,
  IntegerNode,
  StringNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import { SourceFile } from '../../language';
import { placedErb, variableAskedBy } from '../../ruby/parse';
import type { Kind, Shape } from './shape';

const METHODS: readonly [Kind, RegExp][] = [
  ['hash', /^(each_(pair|key|value)|keys|values|(has_)?key\?|merge|fetch|dig)$/],
  [
    'array',
    /^(each(_with_index|_slice)?|map|collect|join|sort(_by)?|uniq|select|reject|flatten|first|last|compact|any\?|include\?)$/,
  ],
  ['number', /^([*/<>-]|[<>]=|round|floor|ceil|times)$/],
  ['digits', /^to_[if]$/],
  ['text', /^(split|g?sub|strip|chomp|(up|down)case|lines|start_with\?)$/],
];

function variableReadBy(node: Node): string | undefined {
  if (node instanceof InstanceVariableReadNode) return node.name.slice(1);
  return node instanceof CallNode && node.isVariableCall()
    ? node.name
    : variableAskedBy(node)?.replace(/^::/, '');
}

/** `text` is the template's. `name` has its class in front if the template is another class's. */
export function noteTemplateUses(text: string, name: string, shape: Shape): void {
  if (!text.includes(name)) return;
  const { nodes } = placedErb({ source: new SourceFile('', text), start: 0, end: text.length });
  const callOn = new Map<Node, CallNode>();
  for (const node of nodes) if (node instanceof CallNode && node.receiver) callOn.set(node.receiver, node);

  function follow(node: Node, into: Shape): void {
    const call = callOn.get(node);
    if (!call) return;
    const [first] = call.arguments_?.arguments_ ?? [];
    const key =
      first instanceof StringNode
        ? first.unescaped.value
        : first instanceof IntegerNode
          ? Number(first.value)
          : undefined;
    if (key !== undefined && (call.name === '[]' || call.name === 'fetch'))
      return follow(call, into.part(key));
    if (typeof key === 'string' && (call.name === '==' || call.name === '!=')) into.compared.push(key);
    const [kind] = METHODS.find(([, methods]) => methods.test(call.name)) ?? [];
    if (kind) into.kinds.push(kind);
  }

  for (const node of nodes) if (variableReadBy(node) === name) follow(node, shape);
}
