/** A YAML file's text, and the pieces of it that are to change. Only those are written anew. */
import { CST, Document, isCollection, isMap, isNode, isPair, isScalar, isSeq, Lexer } from 'yaml';
import { Pair, parseDocument, visit, YAMLMap, YAMLSeq, type Node } from 'yaml';
import { plainScalar } from '../../hiera';

type Collection = YAMLMap | YAMLSeq;

interface Piece {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** With every scalar as text, since the library would write `0644` or `22.10` back in its own way. */
export const parseAsText = (text: string): Document =>
  parseDocument(text, { schema: 'failsafe', uniqueKeys: false });

export function nodesIn(top: unknown): Node[] {
  const nodes: Node[] = [];
  if (isNode(top)) visit(top, { Node: (_, node) => void nodes.push(node) });
  return nodes;
}

const startOf = (item: unknown): number =>
  isPair(item) ? startOf(item.key) : ((item as Node).range?.[0] ?? 0);

const isBlank = (node: unknown): boolean => !isNode(node) || node.range?.[0] === node.range?.[1];

/** Where its last value ends. A block's own range takes in the comments after that. */
function endOf(item: unknown): number {
  if (isPair(item)) return endOf(item.value ?? item.key);
  return isCollection(item) && !item.flow ? endOf(item.items.at(-1)) : ((item as Node).range?.[1] ?? 0);
}

function commentsIn(text: string): Piece[] {
  const comments: Piece[] = [];
  let [start, isContent] = [0, false];
  for (const token of new Lexer().lex(text)) {
    const type: string | null = isContent ? null : CST.tokenType(token);
    isContent = type === 'scalar';
    if (type === 'comment') comments.push({ start, end: start + token.length, text: token.trimEnd() });
    if (type !== 'scalar' && type !== 'doc-mode' && type !== 'flow-error-end') start += token.length;
  }
  return comments;
}

export class YamlText {
  readonly document: Document;
  private readonly pieces: Piece[] = [];
  private readonly comments: readonly Piece[];
  private readonly layout: { indent: number; indentSeq: boolean };

  constructor(private readonly text: string) {
    this.document = parseAsText(text);
    this.comments = commentsIn(text);
    const pairs = nodesIn(this.document.contents).flatMap((node) => (isMap(node) ? node.items : []));
    const stepTo = (isKind: (node: unknown) => boolean): number | undefined => {
      const pair = pairs.find(({ value }) => isKind(value) && !(value as Collection).flow);
      return pair && this.columnAt(startOf(pair.value)) - this.columnAt(startOf(pair));
    };
    this.layout = { indent: stepTo(isMap) ?? 2, indentSeq: stepTo(isSeq) !== 0 };
  }

  /** A change inside a piece that is replaced as a whole counts for nothing. */
  edited(): string {
    let [result, done] = ['', 0];
    for (const { start, end, text } of this.pieces.toSorted((a, b) => a.start - b.start)) {
      if (start < done) continue;
      result += this.text.slice(done, start);
      const isOnOpenLine = start === this.text.length && /[^\n]$/.test(result) && text.endsWith('\n');
      result += (isOnOpenLine ? '\n' : '') + text;
      done = end;
    }
    return result + this.text.slice(done);
  }

  /** For a file that holds nothing but comments. */
  fill(contents: Node): void {
    this.insert(this.text.length, this.asBlock(contents, 0));
  }

  /** The items of `more` go after those of `collection`, of which `removed` do not stay. */
  append(collection: Collection, more: Node, removed: readonly unknown[] = []): void {
    const column = this.columnAt(startOf(collection));
    const last = collection.items.at(-1);
    if (collection.flow) {
      const comma = collection.items.length > removed.length ? ', ' : '';
      return this.insert(last ? endOf(last) : startOf(collection) + 1, comma + this.asItems(more));
    }
    // Comments that are indented further belong to the last item, and those at the file's end stay above what is new.
    const depth = collection === this.document.contents ? 0 : column + 1;
    const trailing = new RegExp(String.raw`(?:(?:[ \t]*\r?\n)* {${depth},}#[^\n]*(?:\n|$))*`, 'y');
    trailing.lastIndex = this.nextLineAt(endOf(last));
    trailing.test(this.text);
    this.insert(trailing.lastIndex, this.asBlock(more, column));
  }

  replace(map: YAMLMap, pair: Pair, value: Node): void {
    const { value: old } = pair;
    const isInLine = (node: unknown): boolean => isScalar(node) && !node.type?.startsWith('BLOCK');
    if (!isBlank(old) && isInLine(old) && isInLine(value) && !(old as Node).tag)
      return this.replaceInLine(old as Node, value);
    const key = Object.assign((pair.key as Node).clone(), {
      commentBefore: null,
      comment: null,
      spaceBefore: false,
    });
    const entry = Object.assign(new YAMLMap(), { items: [new Pair(key, value)] });
    if (map.flow) this.spliceInLine(startOf(pair), endOf(pair), this.asItems(entry));
    else this.spliceLines(pair, this.asBlock(entry, this.columnAt(startOf(map))));
  }

  replaceInLine(old: Node, value: Node): void {
    this.spliceInLine(
      startOf(old),
      endOf(old),
      this.asItems(Object.assign(new YAMLSeq(), { items: [value] })),
    );
  }

  remove({ items, flow }: YAMLMap, pairs: readonly Pair[]): void {
    const lastKept = items.findLastIndex((each) => !pairs.includes(each));
    for (const [at, pair] of items.entries()) {
      if (!pairs.includes(pair)) continue;
      if (!flow) this.spliceLines(pair, '');
      else if (at < lastKept) this.spliceInLine(startOf(pair), startOf(items[at + 1]), '');
      else this.spliceInLine(at > 0 ? endOf(items[at - 1]) : startOf(pair), endOf(pair), '');
    }
  }

  private insert(at: number, text: string): void {
    this.pieces.push({ start: at, end: at, text });
  }

  /** The comments in those lines stay, above the new ones. */
  private spliceLines(pair: Pair, lines: string): void {
    const start = startOf(pair) - this.columnAt(startOf(pair));
    const end = this.nextLineAt(endOf(pair));
    const [margin] = /^ */.exec(this.text.slice(start, end)) ?? [];
    const comments = this.commentsBetween(start, end).map((comment) => `${margin}${comment}\n`);
    this.pieces.push({ start, end, text: comments.join('') + lines });
  }

  private spliceInLine(start: number, end: number, text: string): void {
    const margin = ' '.repeat(this.columnAt(start));
    const comments = this.commentsBetween(start, end).map((comment) => ` ${comment}\n${margin}`);
    this.pieces.push({ start, end, text: comments.join('') + text });
  }

  private commentsBetween(start: number, end: number): string[] {
    return this.comments.filter((each) => start <= each.start && each.end <= end).map(({ text }) => text);
  }

  private columnAt(offset: number): number {
    return offset - this.text.slice(0, offset).lastIndexOf('\n') - 1;
  }

  private nextLineAt(offset: number): number {
    return this.text.indexOf('\n', offset - 1) + 1 || this.text.length;
  }

  private written(node: Node): string {
    return new Document(node, { schema: 'failsafe' }).toString({ ...this.layout, lineWidth: 0 });
  }

  private asBlock(node: Node, column: number): string {
    return this.written(node).replace(/^(?=.)/gm, ' '.repeat(column));
  }

  /** On one line, without the brackets. */
  private asItems(collection: Node): string {
    // A file that is JSON stays so.
    const isJson = /^\s*\{\s*"/.test(this.text);
    const needsQuotes = (text: string): boolean =>
      text.includes('\n') || (isJson && plainScalar(text) === text);
    for (const node of nodesIn(collection)) {
      if (isCollection(node)) node.flow = true;
      else if (isScalar(node) && needsQuotes(String(node.value))) node.type = 'QUOTE_DOUBLE';
    }
    const options = { lineWidth: 0, doubleQuotedMinMultiLineLength: Infinity };
    return new Document(collection, { schema: 'failsafe' }).toString(options).trim().slice(1, -1).trim();
  }
}
