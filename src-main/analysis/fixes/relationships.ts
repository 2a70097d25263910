/** Edits that take one relationship out of the code, or turn it round. */
import type { RelationshipKind } from '../../compiler/builtins';
import type { Arrow } from '../../compiler/model';
import type { ArrowOperator, Attribute, Expression, Relationship } from '../../language/ast';
import { spanOver, textOf, walk, type Span } from '../../language';
import type { Evidence } from '../finding';
import { type Mention, referencesIn } from '../../agent';
import { type Change, replace } from './candidate';
import {
  covers,
  indentOf,
  isSame,
  nodesAround,
  referenceItems,
  remove,
  removeItem,
  statementAround,
} from './editing';

export const attributeOf = ({ arrow, assignment: { syntax } }: Mention): Attribute | undefined =>
  !arrow && syntax?.kind === 'attribute' ? syntax : undefined;

/** The part of `value` that gave one of `references`, if each has a part of its own. */
function itemFor(value: Expression, references: readonly unknown[], wanted: unknown): Expression | undefined {
  const items = referenceItems(value);
  return items.length === references.length ? items[references.indexOf(wanted)] : undefined;
}

export function mentionItem(mention: Mention): Expression | undefined {
  const attribute = attributeOf(mention);
  return attribute && itemFor(attribute.value, referencesIn(mention.assignment.own), mention.reference);
}

/** The two expressions that an arrow joins. In a chain, its left side is the last operand so far. */
function sidesOf({ syntax, sources, targets }: Arrow): [Expression, Arrow['sources']][] {
  const left = syntax.left.kind === 'relationship' ? syntax.left.right : syntax.left;
  const forwards = syntax.operator.endsWith('>');
  return [
    [left, forwards ? sources : targets],
    [syntax.right, forwards ? targets : sources],
  ];
}

export function operandItems(
  arrow: Arrow,
  matches: (reference: string) => boolean,
): { item: Expression; alone: boolean }[] {
  return sidesOf(arrow).flatMap(([side, operands]) => {
    const item = itemFor(
      side,
      operands,
      operands.find((each) => typeof each === 'string' && matches(each)),
    );
    return item ? [{ item, alone: operands.length === 1 }] : [];
  });
}

/** Whether it does more than name resources, and so may stand as a statement. */
function hasEffect(operand: Expression): boolean {
  let found = false;
  walk(
    operand,
    ({ kind }) => !(found ||= kind === 'resource' || kind === 'collector' || kind === 'resource-override'),
  );
  return found;
}

function chainOf(arrow: Relationship, { compilation }: Evidence): Relationship[] {
  const around = nodesAround(arrow, compilation).filter((node) => node.kind === 'relationship');
  const links: Relationship[] = [];
  for (let each: Expression | undefined = around[0]; each?.kind === 'relationship'; each = each.left)
    links.unshift(each);
  return links;
}

/** Cuts the chain at each of the arrows. A reference that is left with no arrow goes too. */
export function cutArrows(arrows: readonly Span[], first: Relationship, evidence: Evidence): Change[] {
  const chain = chainOf(first, evidence);
  const [head] = chain;
  const whole = chain.at(-1);
  if (!head || !whole) return [];
  const pieces: Expression[][] = [[head.left]];
  for (const link of chain) {
    if (arrows.some((arrow) => isSame(arrow, link.operatorSpan))) pieces.push([link.right]);
    else pieces.at(-1)?.push(link.right);
  }
  const kept = pieces.flatMap(([start, ...rest]) =>
    start && (rest.length > 0 || hasEffect(start)) ? [textOf(spanOver(start, rest.at(-1)))] : [],
  );
  return [kept.length === 0 ? remove(whole) : replace(whole, kept.join(`\n${indentOf(whole)}`))];
}

/** Removes a reference from a chain, and joins its neighbours if it stood between two arrows of one direction. */
export function dropOperand({ syntax }: Arrow, item: Expression, evidence: Evidence): Change[] {
  const chain = chainOf(syntax, evidence);
  const before = chain.find(({ right }) => covers(right, item));
  const after = chain[before ? chain.indexOf(before) + 1 : 0];
  if (before && after && before.operator.endsWith('>') === after.operator.endsWith('>')) {
    return [
      replace({ source: item.source, start: before.operatorSpan.start, end: after.operatorSpan.start }, ''),
    ];
  }
  return cutArrows(
    [before, after].flatMap((link) => link?.operatorSpan ?? []),
    syntax,
    evidence,
  );
}

function removeAttribute(attribute: Attribute, { compilation }: Evidence): Change {
  const statement = statementAround(attribute, compilation);
  const isAllItSays =
    (statement?.kind === 'resource-defaults' || statement?.kind === 'resource-override') &&
    statement.attributes.length === 1;
  return isAllItSays ? remove(statement) : removeItem(attribute);
}

/** The least edit that takes the reference out of its attribute. */
export function dropMention(mention: Mention, evidence: Evidence): Change[] {
  const attribute = attributeOf(mention);
  if (!attribute) return [];
  const item = mentionItem(mention);
  return [
    item && referenceItems(attribute.value).length > 1
      ? removeItem(item)
      : removeAttribute(attribute, evidence),
  ];
}

const OPPOSITE_ARROWS: Readonly<Record<ArrowOperator, ArrowOperator>> = {
  '->': '<-',
  '<-': '->',
  '~>': '<~',
  '<~': '~>',
};

export const OPPOSITES: Readonly<Record<RelationshipKind, RelationshipKind>> = {
  require: 'before',
  before: 'require',
  subscribe: 'notify',
  notify: 'subscribe',
};

export function turnArrow({ syntax }: Arrow): Change[] {
  const { left, right, operator, operatorSpan } = syntax;
  const isPlainPair = left.kind === 'access' && right.kind === 'access';
  return isPlainPair && !/^\s*[-~<]/.test(syntax.source.text.slice(syntax.end, syntax.end + 200))
    ? [replace(left, textOf(right)), replace(right, textOf(left))]
    : [replace(operatorSpan, OPPOSITE_ARROWS[operator])];
}
