import { isAlias, isMap, isScalar, parseDocument } from 'yaml';
import type { Alias, ParsedNode, Scalar as ScalarNode, YAMLError, YAMLMap } from 'yaml';
import { SourceFile, type Span } from '../../language';
import { isArray, isHash, PuppetHash, type Value } from '../../values';
import { HieraError } from '../error';
import { KeyPlaces, MAX_NESTING, syntaxError, type Document, type SharedScalar } from './document';
import { earlyEndAt, leadingTabAt, toStrictYaml } from './yaml-leniency';
import { plainScalar, taggedScalar, type ForeignScalar } from './yaml-scalars';

/** Gives the value that stands for a symbol, date or Ruby object, or throws. Symbols as keys are strings. */
export type ForeignPolicy = (scalar: ForeignScalar, span: Span) => Value;

const asText: ForeignPolicy = ({ text }) => text;

const BYTE_ORDER_MARK = '\ufeff';

/** Such a name is often a password that lacks its quotes, so no message repeats it. */
const quoteIfText = (mark: string): string => `if it is text that starts with ${mark}, put it in quotes`;

/** How many values aliases may stand for in one file, all told. */
const MAX_ALIASED_VALUES = 1_000_000;

/** The first document of a YAML file, as Ruby's Psych loads it. */
export function parseYaml(source: SourceFile, foreign: ForeignPolicy = asText): Document {
  if (source.text.startsWith(`${BYTE_ORDER_MARK}---`)) {
    throw syntaxError(
      source,
      0,
      "Puppet cannot read a byte order mark before '---'; save the file as UTF-8 without one",
    );
  }
  const tab = leadingTabAt(source.text);
  if (tab !== undefined) throw syntaxError(source, tab, 'a line cannot start with a tab; use spaces');
  // To libyaml, as Puppet calls it, the mark indents the first line.
  const whole = source.text.replace(new RegExp(`^${BYTE_ORDER_MARK}`), ' ').replace(/\r(?!\n)/g, '\n');
  const end = earlyEndAt(whole);
  const { root, original } = parseLeniently(source, whole.slice(0, end));
  const document = new Builder(source, original, foreign).build(root);
  return end === undefined
    ? document
    : { ...document, ignored: { source, start: end, end: source.lineEnd(source.lineAt(end)) } };
}

interface Parsed {
  root: ParsedNode | null;
  /** The offset in the file as it was written. */
  original: (offset: number) => number;
}

function parseLeniently(source: SourceFile, text: string): Parsed {
  const plain = parse(text);
  if (!plain.fault) return { root: plain.root, original: (offset) => offset };
  const strict = new SourceFile(source.path, toStrictYaml(text));
  const original = (offset: number): number => source.offsetAt(strict.positionAt(offset));
  const { root, fault } = parse(strict.text);
  if (fault)
    throw syntaxError(
      source,
      original(fault.pos[0]),
      wording(fault, strict.lineText(strict.lineAt(fault.pos[0]))),
    );
  return { root, original };
}

function parse(text: string): { root: ParsedNode | null; fault: YAMLError | undefined } {
  const options = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, prettyErrors: false };
  const { contents, errors } = parseDocument(text, options);
  return { root: contents, fault: errors.find(({ code }) => code !== 'MULTIPLE_DOCS') };
}

function wording({ code, message }: YAMLError, line: string): string {
  if (line.includes('\u00a0')) return 'this line has a non-breaking space; retype it with plain spaces';
  if (code === 'MULTILINE_IMPLICIT_KEY') return "expected 'key: value', with a space after the colon";
  if (code === 'RESOURCE_EXHAUSTION') return 'the data is nested too deeply';
  const sentence = message.charAt(0).toLowerCase() + message.slice(1);
  return code === 'BAD_SCALAR_START' ? `${sentence}; put the value in quotes` : sentence;
}

interface Anchored {
  readonly value: Value;
  readonly size: number;
  readonly node: ParsedNode;
  readonly scalars: Run;
}

/** Where a value's scalars start and end among all that were built. */
type Run = readonly [start: number, end: number];

class Builder {
  private readonly places = new KeyPlaces();
  private readonly anchors = new Map<string, Anchored | 'open'>();
  private readonly targets = new Set<ParsedNode>();
  /** In order, without keys. An alias repeats the very objects of its anchor. */
  private readonly scalars: { readonly value: Value }[] = [];
  private readonly runs = new Map<PuppetHash, Map<Value, Run | undefined>>();
  private built = 0;
  private aliased = 0;
  private depth = 0;

  constructor(
    private readonly source: SourceFile,
    private readonly original: (offset: number) => number,
    private readonly foreign: ForeignPolicy,
  ) {}

  build(root: ParsedNode | null): Document {
    const document = this.places.document(this.value(root));
    const aliased = [...this.targets].map((node) => this.span(node));
    return { ...document, aliased, shared: aliased.length > 0 ? this.sharedIn(document.value) : [] };
  }

  private sharedIn(root: Value): SharedScalar[] {
    const holders = new Map<{ readonly value: Value }, Set<Value>>();
    for (const [key, run] of (isHash(root) && this.runs.get(root)) || []) {
      for (const scalar of run ? this.scalars.slice(...run) : [])
        holders.set(scalar, (holders.get(scalar) ?? new Set<Value>()).add(key));
    }
    return [...holders].flatMap(([{ value }, keys]) => (keys.size > 1 ? { value, keys } : []));
  }

  private value(node: ParsedNode | null, isKey = false): Value {
    if (node === null) return null;
    if (isAlias(node)) return this.alias(node);
    const before = this.built++ + this.aliased;
    const start = this.scalars.length;
    if (node.anchor) this.openAnchor(node.anchor, node);
    if (++this.depth > MAX_NESTING) throw this.fault(node, 'the data is nested too deeply');
    let value: Value;
    if (isScalar(node)) value = this.scalar(node, isKey);
    else if (isMap(node)) value = this.mapping(node);
    else value = node.items.map((item) => this.value(item));
    if (node.tag?.endsWith('omap') && isArray(value))
      value = new PuppetHash(value.filter(isHash).flatMap((pair) => pair.entries()));
    this.depth--;
    if (isScalar(node) && !isKey) this.scalars.push({ value });
    if (node.anchor) {
      const size = this.built + this.aliased - before;
      this.anchors.set(node.anchor, { value, node, size, scalars: [start, this.scalars.length] });
    }
    return value;
  }

  private openAnchor(name: string, node: ParsedNode): void {
    if (!/^[\w-]+$/.test(name))
      throw this.fault(node, `Puppet takes only letters, digits, _ and - in an anchor; ${quoteIfText('&')}`);
    this.anchors.set(name, 'open');
  }

  /** Between brackets, libyaml needs a key before a colon, and a space or a value after one that follows a word. */
  private checkFlowPair({ key, value }: YAMLMap.Parsed['items'][number]): void {
    if (!isScalar(key) || key.type !== 'PLAIN' || key.tag || key.anchor || !value) return;
    if (key.source === '') throw this.fault(key, 'this colon has no key before it');
    const colon = this.span(key).end;
    if (/^:[,\]}]/.test(this.source.text.slice(colon, colon + 2)))
      throw this.fault(key, 'a colon between brackets needs a space after it');
  }

  private alias(node: Alias.Parsed): Value {
    const target = this.anchors.get(node.source);
    if (!target)
      throw this.fault(node, `no anchor of this name comes before this alias; ${quoteIfText('*')}`);
    if (target === 'open') throw this.fault(node, `the alias *${node.source} is inside its own anchor`);
    this.targets.add(target.node);
    this.aliased += target.size;
    if (this.aliased > MAX_ALIASED_VALUES) {
      const message = `The aliases in ${this.source.path} expand to more than ${MAX_ALIASED_VALUES} values`;
      throw new HieraError('limit', message, this.span(node));
    }
    for (const scalar of this.scalars.slice(...target.scalars)) this.scalars.push(scalar);
    return target.value;
  }

  private scalar(node: ScalarNode.Parsed, isKey: boolean): Value {
    if (!node.tag && node.type !== 'PLAIN') return node.source;
    const scalar = node.tag ? taggedScalar(node.tag, node.source) : plainScalar(node.source);
    if (scalar === null || typeof scalar !== 'object') return scalar;
    return isKey && scalar.foreign === 'symbol' ? scalar.text : this.foreign(scalar, this.span(node));
  }

  private mapping(node: YAMLMap.Parsed): PuppetHash {
    if (node.tag && /^!ruby\/object|[!:]set$/.test(node.tag))
      this.foreign({ foreign: 'object', text: node.tag }, this.span(node));
    const hash = new PuppetHash();
    const written = new Map<Value, Span>();
    const runs = new Map<Value, Run | undefined>();
    this.runs.set(hash, runs);
    for (const pair of node.items) {
      if (node.flow) this.checkFlowPair(pair);
      const key = this.value(pair.key, true);
      const start = this.scalars.length;
      const value = this.value(pair.value);
      if (key === '<<' && !pair.key.tag && this.mergeInto(hash, value, pair.value)) continue;
      const later = this.span(pair.key);
      const earlier = written.get(key);
      if (earlier && typeof key === 'string') this.places.repeated({ key, earlier, later });
      written.set(key, later);
      runs.set(key, [start, this.scalars.length]);
      this.places.set(hash.set(key, value), key, later);
    }
    return hash;
  }

  /** Unlike in the specification, merged keys replace those written above them. */
  private mergeInto(hash: PuppetHash, value: Value, node: ParsedNode | null): boolean {
    const merged = isArray(value) && !isAlias(node) ? value.toReversed() : [value];
    if (!merged.every(isHash)) return false;
    for (const other of merged) {
      for (const [key, item] of other) {
        this.places.set(hash.set(key, item), key, this.places.get(other, key));
        this.runs.get(hash)?.set(key, this.runs.get(other)?.get(key));
      }
    }
    return true;
  }

  private span({ range }: ParsedNode): Span {
    return { source: this.source, start: this.original(range[0]), end: this.original(range[1]) };
  }

  private fault(node: ParsedNode, problem: string): HieraError {
    return syntaxError(this.source, this.span(node).start, problem);
  }
}
