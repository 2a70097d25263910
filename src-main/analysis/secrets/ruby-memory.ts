/** Ruby can keep what one call was given for a later one, and leaves no origin when it does. */
import { LRUCache } from 'lru-cache';
import type { Compilation, Operation } from '../../compiler/model';
import { translateErb } from '../../ruby/erb';
import { nodesBelow, parseRuby } from '../../ruby/parse';
import { once } from '../../../src-shared/once';
import {
  CallNode,
  ClassNode,
  ClassVariableOrWriteNode,
  ClassVariableReadNode,
  ClassVariableWriteNode,
  ConstantOrWriteNode,
  ConstantPathNode,
  ConstantReadNode,
  ConstantWriteNode,
  DefNode,
  GlobalVariableOperatorWriteNode,
  GlobalVariableOrWriteNode,
  GlobalVariableReadNode,
  GlobalVariableWriteNode,
  HashNode,
  ArrayNode,
  InstanceVariableOrWriteNode,
  InstanceVariableWriteNode,
  ModuleNode,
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
  if (node instanceof CallNode) return ['attr_accessor', 'attr_writer'].includes(node.name) ? OWN : undefined;
  const setsOwn = node instanceof InstanceVariableWriteNode || node instanceof InstanceVariableOrWriteNode;
  return setsOwn && !isTemplate ? OWN : undefined;
}

const READS_ENVIRONMENT = new Set(['[]', 'fetch', 'key?', 'has_key?', 'include?']);

/** The `ENV` of `ENV['NAME']`, which puts nothing there. */
const onlyRead = (node: Node): Node[] =>
  node instanceof CallNode &&
  node.receiver instanceof ConstantReadNode &&
  node.receiver.name === 'ENV' &&
  READS_ENVIRONMENT.has(node.name)
    ? [node.receiver]
    : [];

/** What one file or inline template has to do with lasting places. */
interface Outline {
  readonly stores: readonly string[];
  /** Those of them that it may put something in. */
  readonly filled: readonly string[];
  /** The names by which other code gets into it. */
  readonly entrances: readonly string[];
  readonly mentions: ReadonlySet<string>;
}

const isNamespace = (node: Node): node is ClassNode | ModuleNode =>
  node instanceof ClassNode || node instanceof ModuleNode;

/** A module such as `PuppetX`, which only holds others, leads nowhere by itself. */
const holdsCode = ({ body }: ClassNode | ModuleNode): boolean =>
  body?.compactChildNodes().some((node) => !isNamespace(node)) ?? false;

function outlineOf({ text, isTemplate }: Code): Outline {
  const program = parseRuby(isTemplate ? translateErb(text).ruby : text)?.program;
  const nodes = program ? [...nodesBelow(program)] : [];
  const definedAtTop = (program?.statements.body ?? []).filter(
    (node) =>
      node instanceof DefNode || node instanceof ConstantWriteNode || node instanceof ConstantOrWriteNode,
  );
  const mentioning = nodes.filter(
    (node) =>
      node instanceof ConstantReadNode || node instanceof ConstantPathNode || node instanceof CallNode,
  );
  const read = new Set(nodes.flatMap(onlyRead));
  const storesIn = (some: Node[]) => [
    ...new Set(some.flatMap((node) => storeNamedBy(node, isTemplate) ?? [])),
  ];
  return {
    stores: storesIn(nodes),
    filled: storesIn(nodes.filter((node) => !read.has(node))),
    entrances: [...nodes.filter(isNamespace).filter(holdsCode), ...definedAtTop].map(({ name }) => name),
    mentions: new Set(mentioning.flatMap(({ name }) => name ?? [])),
  };
}

const outlinesByText = (): LRUCache<string, Outline> =>
  new LRUCache({ maxSize: 16_000_000, sizeCalculation: (_, text) => text.length + 1 });

/** Must be told of calls in the order in which they ended. */
export class RubyMemory {
  private readonly received = new Set<string>();
  /** The secrets that may be in each store. One that is a file's own goes by that file's text. */
  private readonly stored = new Map<string, readonly string[]>();

  /** Resource types are left out: they are large, and describe rather than compute. */
  private readonly loaded = once((): Code[] => {
    const { readSet, tree } = this.compilation;
    return [...readSet.files.keys()]
      .filter((file) => file.endsWith('.rb') && !/\/puppet\/(type|provider)\//.test(file))
      .map((file) => ({ text: tree.readText(file) ?? '', isTemplate: false }));
  });

  constructor(private readonly compilation: Compilation) {}

  noteCall(operation: Operation, secrets: readonly string[]): void {
    if (secrets.length === 0 || this.codeOf(operation).length === 0) return;
    for (const secret of secrets) if (secret.length >= SHORTEST_RECOGNISED) this.received.add(secret);
    const all = distinct([secrets, this.keptFor(operation)]);
    for (const store of this.storesOf(operation, 'filled'))
      this.stored.set(store, distinct([this.stored.get(store) ?? NONE, all]));
  }

  /** Secrets that earlier calls may have left where this one's code looks. It may do anything with them. */
  keptFor(operation: Operation): readonly string[] {
    if (this.stored.size === 0) return NONE;
    return distinct(this.storesOf(operation, 'stores').map((store) => this.stored.get(store) ?? NONE));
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
        ? { text: this.compilation.tree.readText(origin.file) ?? '', isTemplate: origin.role === 'template' }
        : [],
    );
    return [...inFiles, ...inline.map((text) => ({ text, isTemplate: true, isInline: true }))];
  }

  private outlineOf(code: Code): Outline {
    const known = this.compilation.tree.caches.of(outlinesByText);
    const outline = known.get(code.text) ?? outlineOf(code);
    known.set(code.text, outline);
    return outline;
  }

  /** With the loaded files whose classes, modules or methods it names, and so on. */
  private withHelpers(start: readonly Code[]): Code[] {
    const reached = new Map(start.map((code) => [code.text, code]));
    for (const code of reached.values()) {
      const { mentions } = this.outlineOf(code);
      for (const helper of this.loaded())
        if (this.outlineOf(helper).entrances.some((name) => mentions.has(name)))
          reached.set(helper.text, helper);
    }
    return [...reached.values()];
  }

  private storesOf(operation: Operation, which: 'stores' | 'filled'): string[] {
    return this.withHelpers(this.codeOf(operation)).flatMap((code) => {
      const { stores } = this.outlineOf(code);
      // In the text of an `inline_epp`, what looks like a global is a variable of Puppet's.
      const isEpp =
        code.isInline &&
        operation.read.some((each) => each.origin === 'variable' && stores.includes(`$${each.name}`));
      return (isEpp ? [] : this.outlineOf(code)[which]).map((store) => (store === OWN ? code.text : store));
    });
  }
}
