import {
  CallNode,
  ForwardingSuperNode,
  InstanceVariableAndWriteNode,
  InstanceVariableOperatorWriteNode,
  InstanceVariableOrWriteNode,
  InstanceVariableReadNode,
  type Node,
  SelfNode,
  SuperNode,
} from '@ruby/prism/src/nodes.js';
import { nodesBelow, type ParsedRuby, parseRuby } from './prism';

/** The ways in which a piece of Ruby can get at the instance variables of its `self`. */
export interface Reach {
  /** Those that it reads by name, without the `@`. */
  readonly variables: readonly string[];
  /** The methods that it calls on `self`, which may read any. */
  readonly calls: readonly string[];
  /** It may hand `self` to other code, or could not be parsed. */
  readonly escapes: boolean;
}

/** These can give or use the caller's binding, whatever they are called on. */
const REFLECTIVE = new Set([
  'binding',
  'eval',
  'send',
  '__send__',
  'public_send',
  'method',
  'instance_method',
]);

const readsVariable = (node: Node) =>
  node instanceof InstanceVariableReadNode ||
  node instanceof InstanceVariableOrWriteNode ||
  node instanceof InstanceVariableAndWriteNode ||
  node instanceof InstanceVariableOperatorWriteNode;

export const reachOf = (source: string): Reach => reachIn(parseRuby(source));

export function reachIn(parsed: ParsedRuby | undefined): Reach {
  const variables = new Set<string>();
  const calls = new Set<string>();
  let escapes = !parsed?.isWhole;
  for (const node of parsed ? nodesBelow(parsed.program) : []) {
    if (readsVariable(node)) variables.add(node.name.slice('@'.length));
    else if (node instanceof CallNode && !node.receiver) calls.add(node.name);
    else if (node instanceof CallNode) escapes ||= REFLECTIVE.has(node.name);
    else escapes ||= [SelfNode, SuperNode, ForwardingSuperNode].some((kind) => node instanceof kind);
  }
  return { variables: [...variables], calls: [...calls], escapes };
}
