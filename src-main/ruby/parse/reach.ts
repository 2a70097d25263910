import {
  AliasMethodNode,
  BlockNode,
  CallNode,
  ClassNode,
  DefNode,
  ForwardingSuperNode,
  InstanceVariableAndWriteNode,
  InstanceVariableOperatorWriteNode,
  InstanceVariableOrWriteNode,
  InstanceVariableReadNode,
  type Node,
  SelfNode,
  StatementsNode,
  SuperNode,
  UndefNode,
} from '@ruby/prism/src/nodes.js';
import { type ParsedRuby, parseRuby } from './prism';

/** The ways in which a piece of Ruby can get at the instance variables of its `self`. */
export interface Reach {
  /** Those that it reads by name, without the `@`. */
  readonly variables: readonly string[];
  /** The methods that it calls on `self`, which may read any. Not those that a template is sure to have defined by then. */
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

/** These hand on `self`, or change what one of its methods does. */
const ESCAPES = new Set<unknown>([SelfNode, SuperNode, ForwardingSuperNode, AliasMethodNode, UndefNode]);

const onlyStatementOf = (body: Node | null): Node | undefined =>
  body instanceof StatementsNode && body.body.length === 1 ? body.body[0] : undefined;

/** The statements in the block that `translateErb` makes. Undefined for any other Ruby. */
export function statementsOfTemplate({ program }: ParsedRuby): readonly Node[] | undefined {
  const wrapper = onlyStatementOf(program.statements);
  const made = wrapper instanceof ClassNode ? onlyStatementOf(wrapper.body) : undefined;
  const block = made instanceof CallNode && made.name === 'proc' && !made.receiver ? made.block : undefined;
  const isPlain = block instanceof BlockNode && !block.parameters;
  return isPlain && block.body instanceof StatementsNode ? block.body.body : undefined;
}

/** Statements run in order, so a call that stands after one of these definitions finds it. */
function ownCallsIn(parsed: ParsedRuby | undefined): (call: CallNode) => boolean {
  const definitions =
    (parsed && statementsOfTemplate(parsed))?.filter((node) => node instanceof DefNode) ?? [];
  return (call) =>
    definitions.some(
      ({ name, receiver, location }) =>
        name === call.name && !receiver && location.startOffset < call.location.startOffset,
    );
}

export const reachOf = (source: string): Reach => reachIn(parseRuby(source));

export function reachIn(parsed: ParsedRuby | undefined): Reach {
  const variables = new Set<string>();
  const calls = new Set<string>();
  const isOwn = ownCallsIn(parsed);
  let escapes = !parsed?.isWhole;
  for (const node of parsed?.nodes() ?? []) {
    if (readsVariable(node)) variables.add(node.name.slice('@'.length));
    else if (node instanceof CallNode && !node.receiver) {
      if (!isOwn(node)) calls.add(node.name);
    } else if (node instanceof CallNode) escapes ||= REFLECTIVE.has(node.name);
    else escapes ||= ESCAPES.has(node.constructor);
  }
  return { variables: [...variables], calls: [...calls], escapes };
}
