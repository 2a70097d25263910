/** The places where a manifest names an attribute, and whose attribute that is. */
import type * as Syntax from '../../../language/ast';
import type { NamedCall } from './calls';
import { normalName, type Mentions, type Owner } from './mention';
import { plainText, plainTexts } from './plain-text';

/** `Resource['file', '/a']` is `File['/a']`. */
function partsOf(node: Syntax.Expression): {
  name: string | undefined;
  titles: readonly Syntax.Expression[];
} {
  if (node.kind === 'parenthesized') return partsOf(node.inner);
  if (node.kind !== 'access') {
    const written = node.kind === 'type-name' ? node.name : plainText(node)?.value;
    return { name: written && normalName(written), titles: [] };
  }
  const { name } = partsOf(node.target);
  const [first, ...rest] = node.keys;
  return name === 'resource' && first
    ? { name: partsOf(first).name, titles: rest }
    : { name, titles: node.keys };
}

/** Whose attributes those of a declaration, a default, an override or a collector are. */
export function ownersOf(type: Syntax.Expression, ...titles: (Syntax.Expression | undefined)[]): Owner[] {
  const { name, titles: keys } = partsOf(type);
  if (name !== 'class') return name ? [{ kind: 'type', name }] : [];
  const named = plainTexts([...keys, ...titles.filter((title) => title !== undefined)]);
  return named.map(({ value }) => ({ kind: 'class', name: normalName(value) }));
}

export function addAttributes(
  mentions: Mentions,
  owners: readonly Owner[],
  attributes: readonly Syntax.AttributeOperation[],
): void {
  for (const attribute of attributes) {
    if (attribute.kind === 'attribute-splat') addKeys(mentions, owners, attribute.value);
    else
      for (const owner of owners)
        mentions.add({ kind: 'attribute', owner, name: attribute.name.text }, attribute.name);
  }
}

/** The left sides of a collector's comparisons. */
export function addQuery(
  mentions: Mentions,
  owners: readonly Owner[],
  query: Syntax.Expression | undefined,
): void {
  if (query?.kind === 'parenthesized') addQuery(mentions, owners, query.inner);
  if (query?.kind !== 'binary') return;
  if (query.operator !== 'and' && query.operator !== 'or') return addName(mentions, owners, query.left);
  addQuery(mentions, owners, query.left);
  addQuery(mentions, owners, query.right);
}

/** `File['/a']['owner']` reads an attribute. */
export function addAttributeRead(mentions: Mentions, { target, keys }: Syntax.Access): void {
  if (target.kind !== 'access' || target.target.kind !== 'type-name' || partsOf(target).titles.length === 0)
    return;
  for (const key of keys) addName(mentions, ownersOf(target), key);
}

/** Functions of Puppet and stdlib that take attributes as strings, or as the keys of a hash that is written out. */
export function addAttributeArguments(
  mentions: Mentions,
  { name, args: [type, second, third] }: NamedCall,
): void {
  if (!type) return;
  switch (normalName(name.text)) {
    case 'create_resources':
    case 'ensure_resources':
      for (const { key, value } of entriesOf(second)) addKeys(mentions, ownersOf(type, key), value);
      return addKeys(mentions, ownersOf(type, ...entriesOf(second).map(({ key }) => key)), third);
    case 'ensure_resource':
      return addKeys(mentions, ownersOf(type, second), third);
    case 'defined_with_params':
      return addKeys(mentions, ownersOf(type), second);
    case 'getparam':
      return addName(mentions, ownersOf(type), second);
  }
}

const entriesOf = (node: Syntax.Expression | undefined): Syntax.HashLiteral['entries'] =>
  node?.kind === 'hash' ? node.entries : [];

function addKeys(mentions: Mentions, owners: readonly Owner[], hash: Syntax.Expression | undefined): void {
  if (hash?.kind === 'parenthesized') addKeys(mentions, owners, hash.inner);
  if (hash?.kind === 'binary' && hash.operator === '+') {
    addKeys(mentions, owners, hash.left);
    addKeys(mentions, owners, hash.right);
  }
  for (const { key } of entriesOf(hash)) addName(mentions, owners, key);
}

function addName(mentions: Mentions, owners: readonly Owner[], node: Syntax.Expression | undefined): void {
  const text = plainText(node);
  if (!text) return;
  const span = mentions.span(text.start, text.value.length);
  for (const owner of owners)
    mentions.add({ kind: 'attribute', owner, name: text.value }, span, { extent: text.node });
}
