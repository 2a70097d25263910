/** The names in a plugin, or in the code of an ERB template. */
import {
  CallNode,
  InterpolatedStringNode,
  InterpolatedSymbolNode,
  StringNode,
  SymbolNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import { nodesBelow, parseRuby } from '../../ruby/parse';
import {
  GAP,
  hasGap,
  isQualified,
  namesInText,
  namesOfKind,
  referencesInWords,
  type Name,
  type Reference,
} from './reference';

/** Only Ruby that mentions one of these can take a plain word for a class or a Hiera key. */
const REACHES_INTO_PUPPET =
  /^(function_)?(lookup|hiera\w*|include|contain|create_resources|ensure_resources?)$/;

/** A string as it is written, with a gap for each part that is computed. Undefined for other nodes. */
function spelling(node: Node | null): string | undefined {
  const joined = (parts: readonly (Node | null)[], separator: string): string =>
    parts.map((part) => spelling(part) ?? GAP).join(separator);
  if (node instanceof StringNode || node instanceof SymbolNode) return node.unescaped.value;
  if (node instanceof InterpolatedStringNode || node instanceof InterpolatedSymbolNode)
    return joined(node.parts, '');
  if (!(node instanceof CallNode)) return undefined;
  const args = node.arguments_?.arguments_ ?? [];
  if (node.name === 'join' && args.length > 1) return joined(args, '/');
  if (node.name !== '+') return undefined;
  // A longer sum starts with a shorter one, which is met by itself.
  const start = node.receiver instanceof CallNode ? undefined : spelling(node.receiver);
  return `${start ?? GAP}${joined(args, '')}${GAP}`;
}

export function referencesInRuby(source: string): Reference[] {
  const parsed = parseRuby(source);
  if (!parsed?.isWhole) return referencesInWords(source, () => true);
  const texts: string[] = [];
  const calls: string[] = [];
  for (const node of nodesBelow(parsed.program)) {
    const text = spelling(node);
    if (text !== undefined) texts.push(text);
    if (node instanceof CallNode && node.name.startsWith('function_')) calls.push(node.name);
  }
  const reachesIn = [...texts, ...calls].some((name) => REACHES_INTO_PUPPET.test(name));
  const namesIn = (text: string): Name[] =>
    reachesIn || isQualified(text)
      ? namesInText(text)
      : namesInText(text).filter(({ kind }) => kind === 'function' || kind === 'type');
  return [
    ...[...new Set(texts)].flatMap((text): Name[] => [
      ...namesIn(text),
      // As in `"port_#{name}"`, which has no `::` to show that it is a name.
      ...(reachesIn && hasGap(text) && /^\w/.test(text) ? namesOfKind('key', text) : []),
      // As in `Puppet::Module.find('stdlib')`.
      ...(/^\w+$/.test(text) ? namesOfKind('module', text) : []),
    ]),
    ...calls.flatMap((name) => namesOfKind('function', name.slice('function_'.length))),
  ];
}
