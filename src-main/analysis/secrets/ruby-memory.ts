/** Ruby can keep what one call was given for a later one, and leaves no origin when it does. */
import { LRUCache } from 'lru-cache';
import type { Compilation, FileOrigin, Operation, Origin } from '../../compiler/model';
import { translateErb } from '../../ruby/erb';
import { nodesBelow, parseRuby } from '../../ruby/parse';
import { remembered } from '../../../src-shared/collections';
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
import type { Value } from '../../values';
import { isBoundary } from './finder';
import { distinct, gathered, NONE, occurrences, textsIn } from './texts';

/** A shorter text turns up in a result by chance. */
const SHORTEST_RECOGNISED = 4;
/** Stands for the stores that only the code of one file can reach. */
const OWN = '';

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

/** `ENV['NAME']` puts nothing there. */
const readsEnvironment = (node: Node): node is CallNode =>
  node instanceof CallNode &&
  node.receiver instanceof ConstantReadNode &&
  node.receiver.name === 'ENV' &&
  READS_ENVIRONMENT.has(node.name);

/** What one file or inline template has to do with lasting places. */
interface Outline {
  /** One that is the file's own goes by the file's text. */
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

const isMention = (node: Node) =>
  node instanceof CallNode || node instanceof ConstantReadNode || node instanceof ConstantPathNode;

const isDefinition = (node: Node) =>
  node instanceof DefNode || node instanceof ConstantWriteNode || node instanceof ConstantOrWriteNode;

function outlineOf(text: string, isTemplate: boolean): Outline {
  const program = parseRuby(isTemplate ? translateErb(text).ruby : text)?.program;
  const entrances = (program?.statements.body ?? []).filter(isDefinition).map(({ name }) => name);
  const [stores, filled, mentions] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const onlyRead = new Set<Node | null>();
  for (const node of program ? nodesBelow(program) : []) {
    if (isMention(node) && node.name !== null) mentions.add(node.name);
    else if (isNamespace(node) && holdsCode(node)) entrances.push(node.name);
    if (readsEnvironment(node)) onlyRead.add(node.receiver);
    const named = storeNamedBy(node, isTemplate);
    if (named === undefined) continue;
    const store = named === OWN ? text : named;
    stores.add(store);
    if (!onlyRead.has(node)) filled.add(store);
  }
  return { stores: [...stores], filled: [...filled], entrances, mentions };
}

const outlinesByText = (): LRUCache<string, Outline> =>
  new LRUCache({ maxSize: 16_000_000, sizeCalculation: (_, text) => text.length + 1 });

const isRubyFile = (origin: Origin): origin is FileOrigin =>
  origin.origin === 'file' && origin.role !== 'content' && !/\.e?pp$/.test(origin.file);

const isInlineTemplate = (value: Value): value is string => typeof value === 'string' && value.includes('<%');

const runsRuby = ({ read, args }: Operation): boolean => read.some(isRubyFile) || args.some(isInlineTemplate);

/** Must be told of calls in the order in which they ended. */
export class RubyMemory {
  private readonly received = new Set<string>();
  /** The secrets that may be in each store. */
  private readonly stored = new Map<string, readonly string[]>();

  /** Resource types are left out: they are large, and describe rather than compute. */
  private readonly loaded = once((): Outline[] => {
    const { readSet, tree } = this.compilation;
    return [...readSet.files.keys()]
      .filter((file) => file.endsWith('.rb') && !/\/puppet\/(type|provider)\//.test(file))
      .map((file) => this.outlineOf(tree.readText(file) ?? '', false));
  });

  /** The loaded files whose classes, modules or methods it names. */
  private readonly namedBy = remembered(({ mentions }: Outline) =>
    this.loaded().filter(({ entrances }) => entrances.some((name) => mentions.has(name))),
  );

  /** Those, the ones that they name, and so on, as far as they have stores. */
  private readonly helpersOf = remembered((code: Outline) => {
    const reached = new Set(this.namedBy(code));
    for (const helper of reached) for (const next of this.namedBy(helper)) reached.add(next);
    return [...reached].filter(({ stores }) => stores.length > 0);
  });

  constructor(private readonly compilation: Compilation) {}

  noteCall(operation: Operation, secrets: readonly string[]): void {
    if (secrets.length === 0 || !runsRuby(operation)) return;
    for (const secret of secrets) if (secret.length >= SHORTEST_RECOGNISED) this.received.add(secret);
    const all = distinct([secrets, this.keptFor(operation)]);
    for (const { filled } of this.codeOf(operation))
      for (const store of filled) this.stored.set(store, distinct([this.stored.get(store) ?? NONE, all]));
  }

  /** Secrets that earlier calls may have left where this one's code looks. It may do anything with them. */
  keptFor(operation: Operation): readonly string[] {
    if (this.stored.size === 0) return NONE;
    const stores = gathered(this.codeOf(operation), (code) => code.stores);
    return gathered(stores, (store) => this.stored.get(store) ?? NONE);
  }

  /** Secrets of earlier calls that the result has unchanged, wherever they were kept. */
  seenInResultOf(operation: Operation): readonly string[] {
    if (this.received.size === 0 || !runsRuby(operation)) return NONE;
    const text = textsIn(operation.result).join('\n');
    return [...this.received].filter((secret) =>
      occurrences(text, [secret]).some(({ start, end }) => isBoundary(text, start) && isBoundary(text, end)),
    );
  }

  /** All the Ruby that it may have run. */
  private codeOf({ read, args }: Operation): Outline[] {
    const { tree } = this.compilation;
    const inFiles = read
      .filter(isRubyFile)
      .map(({ file, role }) => this.outlineOf(tree.readText(file) ?? '', role === 'template'));
    const inline = args.filter(isInlineTemplate).map((text) => this.outlineOf(text, true));
    // In the text of an `inline_epp`, what looks like a global is a variable of Puppet's.
    const isErb = ({ stores }: Outline): boolean =>
      !read.some((each) => each.origin === 'variable' && stores.includes(`$${each.name}`));
    return [...inFiles, ...inline.filter(isErb), ...[...inFiles, ...inline].flatMap(this.helpersOf)];
  }

  private outlineOf(text: string, isTemplate: boolean): Outline {
    const known = this.compilation.tree.caches.of(outlinesByText);
    let outline = known.get(text);
    if (!outline) known.set(text, (outline = outlineOf(text, isTemplate)));
    return outline;
  }
}
