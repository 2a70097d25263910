/** The plain values that a configuration file in Ruby sets. Nothing is run, so whatever is worked out is left out. */
import {
  ArrayNode,
  AssocNode,
  BlockNode,
  CallNode,
  FalseNode,
  HashNode,
  IntegerNode,
  KeywordHashNode,
  StatementsNode,
  StringNode,
  SymbolNode,
  TrueNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import type { Json } from '../../../src-shared/catalog';
import { nodesBelow, parseRuby } from './prism';

const argumentsOf = (call: CallNode): Node[] => call.arguments_?.arguments_ ?? [];

/** From its text, since Prism's JavaScript reader gives wrong values from 2**31 on. */
export function integerOf({ location }: IntegerNode): bigint {
  const text = location.slice().replaceAll('_', '');
  const digits = text
    .replace(/^[+-]/, '')
    .replace(/^0(?=\d)/, '0o')
    .replace(/^0d/i, '');
  // Such as `09`, which is a syntax error.
  if (Number.isNaN(Number(digits))) return 0n;
  return text.startsWith('-') ? -BigInt(digits) : BigInt(digits);
}

function literalOf(node: Node | null | undefined): Json | undefined {
  if (node instanceof StringNode || node instanceof SymbolNode) return node.unescaped.value;
  if (node instanceof IntegerNode) return Number(integerOf(node));
  if (node instanceof TrueNode || node instanceof FalseNode) return node instanceof TrueNode;
  if (node instanceof ArrayNode) return node.elements.map(literalOf).filter((item) => item !== undefined);
  if (node instanceof HashNode || node instanceof KeywordHashNode) {
    const entries = node.elements.flatMap((entry) => {
      const [key, value] = entry instanceof AssocNode ? [literalOf(entry.key), literalOf(entry.value)] : [];
      return typeof key === 'string' && value !== undefined ? [[key, value] as const] : [];
    });
    return Object.fromEntries(entries);
  }
  return node instanceof CallNode ? resultOf(node) : undefined;
}

/** Of a path that `File.join` puts together, only the written parts: the rest is nearly always the codebase's folder. */
function resultOf(call: CallNode): Json | undefined {
  if (call.name === 'merge') return literalOf(argumentsOf(call)[0]);
  if (call.name === 'freeze' || call.receiver instanceof ArrayNode) return literalOf(call.receiver);
  if (call.name !== 'join' && call.name !== 'expand_path') return undefined;
  const parts = argumentsOf(call)
    .map(literalOf)
    .filter((part) => typeof part === 'string');
  return parts.length > 0 ? parts.join('/') : undefined;
}

function settingIn(call: CallNode): [name: Json | undefined, value: Json | undefined] {
  const [first, second] = argumentsOf(call);
  if (call.name === '[]=') return [literalOf(first), literalOf(second)];
  if (/^\w+=$/.test(call.name)) return [call.name.slice(0, -1), literalOf(first)];
  if (call.name === 'add_custom_fact') {
    const [name, value] = [literalOf(first), literalOf(second)];
    return ['facts', typeof name === 'string' && value !== undefined ? { [name]: value } : undefined];
  }
  const body = call.name === 'let' && call.block instanceof BlockNode ? call.block.body : undefined;
  return [literalOf(first), body instanceof StatementsNode ? literalOf(body.body.at(-1)) : undefined];
}

/** Each `x.name = value`, `x[:name] = value` and `let(:name) { value }`, whether or not it would be reached. */
export function literalSettingsIn(ruby: string): { name: string; value: Json }[] {
  const program = ruby === '' ? undefined : parseRuby(ruby)?.program;
  return [...(program ? nodesBelow(program) : [])].flatMap((node) => {
    const [name, value] = node instanceof CallNode ? settingIn(node) : [];
    return typeof name === 'string' && value !== undefined ? { name, value } : [];
  });
}
