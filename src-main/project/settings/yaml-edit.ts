/** Changes values in a YAML file that people wrote, and leaves its comments and all other values as they are spelt. */
import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isScalar, isSeq, parseDocument, Scalar, stringify, visit, YAMLMap } from 'yaml';
import type { Document, Node, Pair, ToStringOptions } from 'yaml';
import type { Json } from '../../../src-shared/catalog';
import { isExactNumber } from '../../../src-shared/json';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { plainScalar } from '../../hiera';

/** With every scalar as text, since the library would write `0644` or `22.10` back in its own way. */
const parse = (text: string): Document => parseDocument(text, { schema: 'failsafe', uniqueKeys: false });

/** `before` is what the text means now. */
export function editYaml(text: string, before: JsonObject, after: JsonObject): string {
  if (isDeepStrictEqual(before, after)) return text;
  const document = parse(text);
  if (!isMap(document.contents)) {
    const comments = [document.commentBefore, ...commentsIn(document.contents), document.comment];
    Object.assign(document, { contents: new YAMLMap(), commentBefore: joined(comments), comment: null });
  }
  const layout = layoutOf(document, text);
  editMap(document, document.contents as YAMLMap, before, after);
  return document.toString(layout);
}

/** The library's own comes first. */
const LAYOUTS: readonly ToStringOptions[] = [2, 4, 3].flatMap((indent) =>
  [true, false].flatMap((indentSeq) =>
    [true, false].map((flowCollectionPadding) => ({
      indent,
      indentSeq,
      flowCollectionPadding,
      lineWidth: 0,
    })),
  ),
);

/** The one that gives most of the file's lines back as they are, so that a review shows only the change. */
function layoutOf(document: Document, text: string): ToStringOptions | undefined {
  const written = new Set(text.split(/\r?\n/));
  const altered = (layout: ToStringOptions): number =>
    document
      .toString(layout)
      .split('\n')
      .filter((line) => !written.has(line)).length;
  const counts = LAYOUTS.map(altered);
  return LAYOUTS[counts.indexOf(Math.min(...counts))];
}

function editMap(document: Document, map: YAMLMap, before: JsonObject, after: JsonObject): void {
  detachAliases(document, map);
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, value] = [before[key], after[key]];
    if (isDeepStrictEqual(old, value)) continue;
    const pair = map.items.findLast((each) => isScalar(each.key) && each.key.value === key);
    if (!pair) {
      if (value !== undefined) map.items.push(document.createPair(nodeOf(key), nodeOf(value)));
    } else if (value === undefined) remove(document, map, pair);
    else if (isMap(pair.value) && isObject(old) && isObject(value)) editMap(document, pair.value, old, value);
    else if (isSeq(pair.value) && Array.isArray(old) && Array.isArray(value) && startsWith(value, old)) {
      detachAliases(document, pair.value);
      pair.value.items.push(...value.slice(old.length).map(nodeOf));
    } else replace(document, pair, nodeOf(value));
  }
}

const startsWith = (list: Json[], start: Json[]): boolean =>
  isDeepStrictEqual(list.slice(0, start.length), start);

function replace(document: Document, pair: Pair, value: Node): void {
  const [key, old] = [pair.key as Node, pair.value];
  release(document, old);
  if (isScalar(old) && isScalar(value) && !old.commentBefore) value.comment = old.comment;
  else key.commentBefore = joined([key.commentBefore, ...commentsIn(old)]);
  pair.value = value;
}

function remove(document: Document, map: YAMLMap, pair: Pair): void {
  release(document, pair.value);
  map.items.splice(map.items.indexOf(pair), 1);
  map.comment = joined([...commentsIn(pair.key), ...commentsIn(pair.value), map.comment]);
}

function nodesIn(top: unknown): Node[] {
  const nodes: Node[] = [];
  if (isNode(top)) visit(top, { Node: (_, node) => void nodes.push(node) });
  return nodes;
}

const commentsIn = (top: unknown): string[] =>
  nodesIn(top).flatMap(({ commentBefore, comment }) => [commentBefore ?? [], comment ?? []].flat());

const joined = (comments: (string | null | undefined)[]): string | null =>
  comments.filter(Boolean).join('\n') || null;

function release(document: Document, top: unknown): void {
  for (const node of nodesIn(top)) detachAliases(document, node);
}

/** Gives each alias of a node a copy of its own, so that it does not change with the node. */
function detachAliases(document: Document, node: Node): void {
  if (!node.anchor) return;
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document) !== node) return undefined;
      const copy = node.clone() as Node;
      for (const each of nodesIn(copy))
        Object.assign(each, { anchor: undefined, comment: null, commentBefore: null });
      return Object.assign(copy, { comment: alias.comment, commentBefore: alias.commentBefore });
    },
  });
}

const nodeOf = (value: Json): Node =>
  parse(stringify(value, exactly, { version: '1.1', aliasDuplicateObjects: false })).contents as Node;

/** Quotes each string that would be read back as something else, and keeps a Float such as 1.0 a Float. */
function exactly(_key: unknown, value: unknown): unknown {
  if (isExactNumber(value)) {
    return /^-?\d+$/.test(value.__number)
      ? BigInt(value.__number)
      : Object.assign(new Scalar(Number(value.__number)), { minFractionDigits: 1 });
  }
  const isAmbiguous = typeof value === 'string' && plainScalar(value) !== value;
  return isAmbiguous ? Object.assign(new Scalar(value), { type: Scalar.QUOTE_DOUBLE }) : value;
}
