/** The Puppet names in ERB templates and module Ruby: the literal arguments of Puppet's Ruby API. */
import {
  ArrayNode,
  AssocNode,
  CallNode,
  HashNode,
  InstanceVariableAndWriteNode,
  InstanceVariableOperatorWriteNode,
  InstanceVariableOrWriteNode,
  InstanceVariableReadNode,
  InstanceVariableTargetNode,
  InstanceVariableWriteNode,
  KeywordHashNode,
  LocalVariableReadNode,
  StringNode,
  SymbolNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import type { Dialect } from '../../../compiler/settings';
import { textOf, type SourceFile, type Span } from '../../../language';
import { placedErb, placedRuby, type PlacedRuby } from '../../../ruby/parse';
import type { Scope } from '../scopes';
import { ARGUMENT_ROLES } from './calls';
import { Mentions, type Mention } from './mention';

const LEGACY_CALL = 'function_';
const TAKE_INSTANCE_VARIABLES = ['instance_variable_get', 'instance_variable_defined?'];

const wholeOf = (source: SourceFile): Span => ({ source, start: 0, end: source.text.length });
const without = (prefix: string, span: Span): Span => ({ ...span, start: span.start + prefix.length });
const argumentsOf = (call: CallNode): Node[] => call.arguments_?.arguments_ ?? [];

const callsNamed = ({ nodes }: PlacedRuby, ...names: string[]): CallNode[] =>
  nodes.filter((node): node is CallNode => node instanceof CallNode && names.includes(node.name));

/** The inside of a string or symbol in which nothing is computed. */
function literal(ruby: PlacedRuby, node: Node | undefined): Span[] {
  const inside = (node instanceof StringNode || node instanceof SymbolNode) && node.contentLoc;
  return inside && inside.length > 0 ? [ruby.spanOf(inside)] : [];
}

const firstArguments = (ruby: PlacedRuby, calls: readonly CallNode[]): Span[] =>
  calls.flatMap((call) => literal(ruby, argumentsOf(call)[0]));

/** Each with its `@`. */
function instanceVariables(ruby: PlacedRuby): Span[] {
  const written = ruby.nodes.flatMap((node) => {
    if (node instanceof InstanceVariableReadNode || node instanceof InstanceVariableTargetNode)
      return node.location;
    const isWrite =
      node instanceof InstanceVariableWriteNode ||
      node instanceof InstanceVariableOrWriteNode ||
      node instanceof InstanceVariableAndWriteNode ||
      node instanceof InstanceVariableOperatorWriteNode;
    return isWrite ? node.nameLoc : [];
  });
  const named = firstArguments(ruby, callsNamed(ruby, ...TAKE_INSTANCE_VARIABLES));
  return [...written.map(ruby.spanOf), ...named.filter((span) => textOf(span).startsWith('@'))];
}

const isScope = (node: Node | null): boolean =>
  (node instanceof CallNode || node instanceof LocalVariableReadNode) && node.name === 'scope';

const bareNames = ({ nodes, spanOf }: PlacedRuby): Span[] =>
  nodes.flatMap((node) =>
    node instanceof CallNode && node.isVariableCall() && !isScope(node) ? spanOf(node.location) : [],
  );

function addVariables(
  mentions: Mentions,
  ruby: PlacedRuby,
  scope: Scope | undefined,
  dialect: Dialect,
): void {
  for (const written of instanceVariables(ruby)) {
    const name = without('@', written);
    mentions.variable(textOf(name), name.start, scope, written);
  }
  const lookups = callsNamed(ruby, 'lookupvar', 'has_variable?', '[]').filter(
    ({ name, receiver }) => name !== '[]' || isScope(receiver),
  );
  const bare = dialect.bareNamesInTemplates ? bareNames(ruby) : [];
  for (const name of [...firstArguments(ruby, lookups), ...bare])
    mentions.variable(textOf(name), name.start, scope, name);
}

/** For the argument of `inline_template`. */
export function addErbVariables(
  mentions: Mentions,
  template: Span,
  scope: Scope | undefined,
  dialect: Dialect,
): void {
  const opening = textOf(template).charAt(0);
  addVariables(
    mentions,
    placedErb(template, opening === '"' || opening === "'" ? opening : undefined),
    scope,
    dialect,
  );
}

/** Calls of Puppet's functions: `function_name([…])` and `call_function('name', …)`. */
function functionCalls(ruby: PlacedRuby): { name: Span; first: Node | undefined }[] {
  const unwrapped = (node: Node | undefined): Node | undefined =>
    node instanceof ArrayNode ? node.elements[0] : node;
  return ruby.nodes.flatMap((node) => {
    if (!(node instanceof CallNode) || !node.messageLoc) return [];
    const [first, second] = argumentsOf(node);
    if (node.name.startsWith(LEGACY_CALL))
      return { name: without(LEGACY_CALL, ruby.spanOf(node.messageLoc)), first: unwrapped(first) };
    return node.name === 'call_function'
      ? literal(ruby, first).map((name) => ({ name, first: unwrapped(second) }))
      : [];
  });
}

function addCalls(mentions: Mentions, ruby: PlacedRuby): void {
  for (const { name, first } of functionCalls(ruby)) {
    mentions.name('function', textOf(name), name.start);
    const role = ARGUMENT_ROLES.get(textOf(name))?.names;
    for (const span of literal(ruby, first)) {
      if (role === 'key') mentions.key(textOf(span), span.start, span);
      if (role === 'templates') mentions.add({ kind: 'file', folder: role, name: textOf(span) }, span);
    }
  }
}

export function mentionsInErb(source: SourceFile, dialect: Dialect): Mention[] {
  const mentions = new Mentions(source);
  const ruby = placedErb(wholeOf(source));
  addVariables(mentions, ruby, undefined, dialect);
  addCalls(mentions, ruby);
  return mentions.found;
}

const entriesOf = (node: Node | undefined): AssocNode[] =>
  node instanceof HashNode || node instanceof KeywordHashNode
    ? node.elements.filter((element) => element instanceof AssocNode)
    : [];

/** A type is made by `newtype` with a block, or by the Resource API's `register_type` with a hash. */
function typeIn(ruby: PlacedRuby): { names: Span[]; attributes: Span[] } {
  const registered = callsNamed(ruby, 'register_type').flatMap((call) => entriesOf(argumentsOf(call)[0]));
  const option = (name: string): Node | undefined =>
    registered.find(({ key }) => key instanceof SymbolNode && key.unescaped.value === name)?.value;
  return {
    names: [...firstArguments(ruby, callsNamed(ruby, 'newtype')), ...literal(ruby, option('name'))],
    attributes: [
      ...callsNamed(ruby, 'ensurable').flatMap(({ messageLoc }) =>
        messageLoc ? ruby.spanOf(messageLoc) : [],
      ),
      ...firstArguments(ruby, callsNamed(ruby, 'newparam', 'newproperty')),
      ...entriesOf(option('attributes')).flatMap(({ key }) => literal(ruby, key)),
    ],
  };
}

export function mentionsInRuby(source: SourceFile): Mention[] {
  const mentions = new Mentions(source);
  const ruby = placedRuby(wholeOf(source));
  addCalls(mentions, ruby);
  for (const span of firstArguments(ruby, callsNamed(ruby, 'create_function', 'newfunction')))
    mentions.add({ kind: 'function', name: textOf(span) }, span, { defines: true });
  const {
    names: [type],
    attributes,
  } = typeIn(ruby);
  if (!type) return mentions.found;
  const owner = { kind: 'type', name: textOf(type) } as const;
  mentions.add(owner, type, { defines: true });
  for (const span of attributes) {
    const name = textOf(span) === 'ensurable' ? 'ensure' : textOf(span);
    mentions.add({ kind: 'attribute', owner, name }, span, { defines: true });
  }
  return mentions.found;
}
