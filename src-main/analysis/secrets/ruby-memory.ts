/** Ruby can keep what one call was given for a later one, and leaves no origin when it does. */
import { LRUCache } from 'lru-cache';
import type { Operation } from '../../compiler/model';
import { translateErb } from '../../ruby/erb';
import { nodesBelow, parseRuby } from '../../ruby/parse';
import type { SourceTree } from '../../source';
import {
  CallNode,
  ClassVariableOrWriteNode,
  ClassVariableReadNode,
  ClassVariableWriteNode,
  ConstantOrWriteNode,
  ConstantReadNode,
  ConstantWriteNode,
  GlobalVariableOperatorWriteNode,
  GlobalVariableOrWriteNode,
  GlobalVariableReadNode,
  GlobalVariableWriteNode,
  HashNode,
  ArrayNode,
  InstanceVariableOrWriteNode,
  InstanceVariableWriteNode,
  type Node,
} from '@ruby/prism/src/nodes.js';
import { isBoundary } from './finder';
import { distinct, NONE, occurrences, textsIn } from './texts';

/** A shorter text turns up in a result by chance. */
const SHORTEST_RECOGNISED = 4;
/** Stands for the stores that only the code of one file can reach. */
const OWN = '';

interface Code {
  readonly text: string;
  readonly isTemplate: boolean;
  readonly isInline?: boolean;
}

const isGlobal = (node: Node) =>
  node instanceof GlobalVariableReadNode ||
  node instanceof GlobalVariableWriteNode ||
  node instanceof GlobalVariableOrWriteNode ||
  node instanceof GlobalVariableOperatorWriteNode;

const isClassVariable = (node: Node) =>
  node instanceof ClassVariableReadNode ||
  node instanceof ClassVariableWriteNode ||
  node instanceof ClassVariableOrWriteNode;

const canBeFilled = (node: Node): boolean =>
  node instanceof HashNode || node instanceof ArrayNode || (node instanceof CallNode && node.name === 'new');

/** The place that outlives a call, if the node names one. A template's instance variables end with it. */
function storeNamedBy(node: Node, isTemplate: boolean): string | undefined {
  if (isGlobal(node)) return /^\$(?!std)[a-z]/i.test(node.name) ? node.name : undefined;
  if (isClassVariable(node)) return node.name;
  if (node instanceof ConstantReadNode) return ['Thread', 'ENV'].includes(node.name) ? node.name : undefined;
  if (node instanceof ConstantWriteNode || node instanceof ConstantOrWriteNode)
    return canBeFilled(node.value) ? OWN : undefined;
  const setsOwn = node instanceof InstanceVariableWriteNode || node instanceof InstanceVariableOrWriteNode;
  return setsOwn && !isTemplate ? OWN : undefined;
}

function storesNamedIn({ text, isTemplate }: Code): string[] {
  const parsed = parseRuby(isTemplate ? translateErb(text).ruby : text);
  const nodes = parsed ? [...nodesBelow(parsed.program)] : [];
  return [...new Set(nodes.flatMap((node) => storeNamedBy(node, isTemplate) ?? []))];
}

const storesByText = (): LRUCache<string, string[]> =>
  new LRUCache({ maxSize: 16_000_000, sizeCalculation: (_, text) => text.length + 1 });

/** Must be told of calls in the order in which they ended. */
export class RubyMemory {
  private readonly received = new Set<string>();
  /** The secrets that may be in each store. One that is a file's own goes by that file's text. */
  private readonly stored = new Map<string, readonly string[]>();

  constructor(private readonly tree: SourceTree) {}

  noteCall(operation: Operation, secrets: readonly string[]): void {
    if (secrets.length === 0 || this.codeOf(operation).length === 0) return;
    for (const secret of secrets) if (secret.length >= SHORTEST_RECOGNISED) this.received.add(secret);
    const all = distinct([secrets, this.keptFor(operation)]);
    for (const store of this.storesOf(operation))
      this.stored.set(store, distinct([this.stored.get(store) ?? NONE, all]));
  }

  /** Secrets that earlier calls may have left where this one's code looks. It may do anything with them. */
  keptFor(operation: Operation): readonly string[] {
    if (this.stored.size === 0) return NONE;
    return distinct(this.storesOf(operation).map((store) => this.stored.get(store) ?? NONE));
  }

  /** Secrets of earlier calls that the result has unchanged, wherever they were kept. */
  seenInResultOf(operation: Operation): readonly string[] {
    if (this.received.size === 0 || this.codeOf(operation).length === 0) return NONE;
    const text = textsIn(operation.result).join('\n');
    return [...this.received].filter((secret) =>
      occurrences(text, [secret]).some(({ start, end }) => isBoundary(text, start) && isBoundary(text, end)),
    );
  }

  private codeOf({ read, args }: Operation): Code[] {
    const inline = args.filter((each): each is string => typeof each === 'string' && each.includes('<%'));
    const inFiles = read.flatMap((origin) =>
      origin.origin === 'file' && origin.role !== 'content' && !/\.e?pp$/.test(origin.file)
        ? { text: this.tree.readText(origin.file) ?? '', isTemplate: origin.role === 'template' }
        : [],
    );
    return [...inFiles, ...inline.map((text) => ({ text, isTemplate: true, isInline: true }))];
  }

  private storesOf(operation: Operation): string[] {
    const known = this.tree.caches.of(storesByText);
    return this.codeOf(operation).flatMap((code) => {
      const stores = known.get(code.text) ?? storesNamedIn(code);
      known.set(code.text, stores);
      // In the text of an `inline_epp`, what looks like a global is a variable of Puppet's.
      const isEpp =
        code.isInline &&
        operation.read.some((each) => each.origin === 'variable' && stores.includes(`$${each.name}`));
      return (isEpp ? [] : stores).map((store) => (store === OWN ? code.text : store));
    });
  }
}
