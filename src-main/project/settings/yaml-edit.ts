/** Changes values in a YAML file that people wrote, and leaves every other byte of it as it is. */
import { isDeepStrictEqual } from 'node:util';
import { isCollection, isMap, isScalar, isSeq, Scalar, stringify, visit } from 'yaml';
import type { Node, Pair, YAMLMap } from 'yaml';
import type { Json } from '../../../src-shared/catalog';
import { isExactNumber } from '../../../src-shared/json';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { plainScalar } from '../../hiera';
import { nodesIn, parseAsText, YamlText } from './yaml-text';

/** `before` is what the text means now. */
export function editYaml(text: string, before: JsonObject, after: JsonObject): string {
  if (isDeepStrictEqual(before, after)) return text;
  const file = new YamlText(text);
  const { contents } = file.document;
  if (isMap(contents)) editMap(file, contents, before, after);
  else file.fill(nodeOf(after));
  return file.edited();
}

function editMap(file: YamlText, map: YAMLMap, before: JsonObject, after: JsonObject): void {
  detachAliases(file, map);
  const added: [string, Json][] = [];
  const removed: Pair[] = [];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, value] = [before[key], after[key]];
    if (isDeepStrictEqual(old, value)) continue;
    const pair = map.items.findLast((each) => isScalar(each.key) && each.key.value === key);
    if (!pair) {
      if (value !== undefined) added.push([key, value]);
    } else if (value === undefined) removed.push(pair);
    else if (!editInPlace(file, pair.value, old, value)) {
      release(file, pair);
      file.replace(map, pair, nodeOf(value));
    }
  }
  for (const pair of removed) release(file, pair);
  file.remove(map, removed);
  if (added.length > 0) file.append(map, nodeOf(Object.fromEntries(added)), removed);
}

/** A table that keeps some of its keys, or a list that grows. */
function editInPlace(file: YamlText, node: unknown, old: Json | undefined, value: Json): boolean {
  if (!isCollection(node) || node.items.length === 0) return false;
  if (isMap(node) && isObject(old) && isObject(value) && Object.keys(value).length > 0) {
    editMap(file, node, old, value);
    return true;
  }
  if (!isSeq(node) || !Array.isArray(old) || !Array.isArray(value) || !startsWith(value, old)) return false;
  detachAliases(file, node);
  file.append(node, nodeOf(value.slice(old.length)));
  return true;
}

const startsWith = (list: Json[], start: Json[]): boolean =>
  isDeepStrictEqual(list.slice(0, start.length), start);

function release(file: YamlText, { value }: Pair): void {
  for (const node of nodesIn(value)) detachAliases(file, node);
}

/** Gives each alias of a node a copy of its own, so that it does not change with the node. */
function detachAliases(file: YamlText, node: Node): void {
  if (!node.anchor) return;
  const { document } = file;
  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document) !== node) return;
      const copy = node.clone() as Node;
      for (const each of nodesIn(copy))
        Object.assign(each, { anchor: undefined, comment: null, commentBefore: null, spaceBefore: false });
      file.replaceInLine(alias, copy);
    },
  });
}

const nodeOf = (value: Json): Node =>
  parseAsText(stringify(value, exactly, { version: '1.1', aliasDuplicateObjects: false })).contents as Node;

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
