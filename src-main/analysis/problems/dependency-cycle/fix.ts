/** Ways to open a loop, each with what it costs the author's intent. */
import type { Collection, Resource } from '../../../compiler/model';
import { textOf } from '../../../language';
import { puppetLiteral } from '../../../values';
import { uniqueBy } from '../../../../src-shared/collections';
import { lineage, nameOf } from '../../explain/chain';
import { collectorOf, placeOfLink } from '../../explain/steps';
import { headOf, quote } from '../../explain/wording';
import type { Evidence } from '../../finding';
import {
  type Automatic,
  type Cycle,
  cyclicComponents,
  type Edge,
  type Link,
  type Membership,
  type Mention,
  type OrderNode,
} from '../../../agent';
import { type Candidate, type Change, replace } from '../../fixes/candidate';
import { detach, recall } from '../../fixes/declarations';
import { addAttribute, insertBefore, referenceCode, removeItem, statementAround } from '../../fixes/editing';
import {
  attributeOf,
  cutArrows,
  dropMention,
  operandItems,
  OPPOSITES,
  turnArrow,
} from '../../fixes/relationships';
import { stageCandidates } from './fix-stages';

/** `removes` tells which edges an edit is expected to take away, where that can be told without a compile. */
interface Proposal extends Candidate {
  readonly removes?: (edge: Edge) => boolean;
  /** All that the collector matches, for an edit that excludes one of them. */
  readonly matched?: ReadonlySet<Resource>;
}

/** Each edge that is considered costs a walk of the graph, and a loop may be as long as the catalog. */
const mostEdges = (resources: number): number => Math.min(60, Math.max(6, Math.floor(150_000 / resources)));

export function cycleCandidates({ loop, members }: Cycle, evidence: Evidence): Candidate[] {
  const { ownership, graph } = evidence;
  const isEditable = (edge: Edge): boolean =>
    edge.via?.kind === 'link'
      ? !mentionOn(edge) ||
        ownership.isOwn(placeOfLink(edge.via).file) ||
        mentionOn(edge)?.assignment.cause === 'default'
      : edge.via?.containment.cause === 'contain';
  const proposals: Proposal[] = [
    ...loop
      .filter(isEditable)
      .slice(0, mostEdges(graph.nodes.length))
      .flatMap(({ via }) => {
        if (via?.kind !== 'link') return via ? uncontain(via, evidence) : [];
        if (via.reason.kind === 'automatic') return outweigh(via, via.reason, evidence);
        return via.reason.kind === 'mention' ? unrelate(via, via.reason, evidence) : [];
      }),
    ...stageCandidates(loop, evidence),
  ];
  return uniqueBy(proposals, ({ title }) => title).map(({ removes, matched, ...proposal }) => {
    // A module that several roles share is a worse place to edit than the code that puts them together.
    const isShared = proposal.changes.some(({ source }) => !ownership.isSiteCode(source.path));
    // Excluding every match one by one is no gentler than dropping the relationship.
    const tangled = matched
      ? [...members].filter(({ node, moment }) => moment !== 'end' && matched.has(node.resource)).length /
        matched.size
      : 0;
    const cost = proposal.cost + (isShared ? 0.75 : 0) + 1.75 * tangled;
    const refine = (): Pick<Candidate, 'cost' | 'partial'> => {
      if (!removes) return { cost };
      const remaining = cyclicComponents(members, (edge) => members.has(edge.to) && !removes(edge));
      const lost = graph.links.filter((via) => removes({ from: via.from.end, to: via.to.start, via })).length;
      return { partial: remaining.length > 0, cost: cost + Math.log2(Math.max(lost, 1)) / 2 };
    };
    return { ...proposal, cost, refine };
  });
}

const mentionOn = ({ via }: Edge): Mention | undefined =>
  via?.kind === 'link' && via.reason.kind === 'mention' ? via.reason : undefined;

const touches = ({ from, to }: Edge, node: OrderNode): boolean => from.node === node || to.node === node;

function exclude(
  { syntax, matched }: Collection,
  node: OrderNode,
  removes: (edge: Edge) => boolean,
): Proposal[] {
  if (!syntax) return [];
  const { query, type, exported } = syntax;
  const test = `title != ${puppetLiteral(node.title)}`;
  const needsParentheses = query?.kind === 'binary' && query.operator === 'or';
  const narrowed = query ? `${needsParentheses ? `(${textOf(query)})` : textOf(query)} and ${test}` : test;
  const head = `${textOf(type)} ${exported ? `<<| ${narrowed} |>>` : `<| ${narrowed} |>`}`;
  return [
    {
      title: `Exclude ${node.ref} from the ${textOf(type)} collector`,
      changes: [replace(headOf(syntax), head)],
      cost: 1,
      removes,
      matched,
    },
  ];
}

/** A refresh says more than an order does, and stages are the frame that all the rest is put in. */
const worthOf = ({ from, refresh }: Link): number => (from.type === 'Stage' ? 10 : refresh ? 7 : 3);

export function unrelate(link: Link, mention: Mention, evidence: Evidence): Proposal[] {
  const { assignment, holder, parameter, arrow } = mention;
  if (arrow) return unchain(link, mention, evidence);
  const isSameCode = (edge: Edge): boolean => {
    const other = mentionOn(edge);
    return (
      other !== undefined &&
      !other.arrow &&
      other.assignment.span === assignment.span &&
      other.reference === mention.reference
    );
  };
  const isOnHolder = (edge: Edge): boolean => isSameCode(edge) && mentionOn(edge)?.holder === holder;
  const cost = worthOf(link);
  if (assignment.cause === 'require-function') {
    const changes = recall(assignment.span, link.from.title, 'include', evidence.compilation);
    return [
      {
        title: `Include ${link.from.ref} in ${nameOf(holder.resource)} instead of requiring it`,
        changes,
        cost,
        removes: isSameCode,
      },
    ];
  }
  const attribute = attributeOf(mention);
  if (!attribute) return [];
  const from =
    assignment.cause === 'declaration'
      ? holder.ref
      : `the ${assignment.cause === 'default' ? 'resource default' : assignment.cause}`;
  const optOut =
    assignment.cause === 'default' ? addAttribute(holder.resource, parameter, 'undef') : undefined;
  const ownsHolder = evidence.ownership.isOwn(holder.resource.declaration.span?.source.path);
  const opposite = OPPOSITES[parameter];
  return [
    ...(assignment.cause === 'default' && !ownsHolder ? shield(mention, isSameCode, evidence) : []),
    ...(assignment.collection ? exclude(assignment.collection, holder, isOnHolder) : []),
    ...(optOut
      ? [
          {
            title: `Exempt ${holder.ref} from the default ${parameter}`,
            changes: [optOut],
            cost: 1.5,
            removes: isOnHolder,
          },
        ]
      : []),
    {
      title: `Drop ${parameter} => ${mention.reference} from ${from}`,
      changes: dropMention(mention, evidence),
      cost,
      removes: isSameCode,
    },
    ...(link.from !== link.to && assignment.cause === 'declaration' && attribute.value.kind === 'access'
      ? [
          {
            title: `Turn ${parameter} into ${opposite} on ${holder.ref}`,
            changes: [replace(attribute.name, opposite.padEnd(parameter.length))],
            cost: cost + 1.5,
            removes: isSameCode,
          },
        ]
      : []),
  ];
}

/** Stops a default at the innermost of the user's classes that lies between it and a third party's resource. */
function shield(
  { holder, assignment, parameter }: Mention,
  isSameCode: (edge: Edge) => boolean,
  { ownership }: Evidence,
): Proposal[] {
  const chain = lineage(holder.resource);
  const below = chain.slice(
    0,
    Math.max(
      0,
      chain.findIndex(({ definition }) => definition === assignment.source),
    ),
  );
  const barrier = below.find(({ definition }) => ownership.isOwn(definition?.syntax?.source.path));
  const [first] = barrier?.definition?.syntax?.body.statements ?? [];
  if (!barrier || !first) return [];
  return [
    {
      title: `Keep the default ${parameter} out of ${barrier.ref}`,
      changes: [insertBefore(first, `${holder.type} { ${parameter} => undef }`)],
      cost: 1,
      removes: (edge) => isSameCode(edge) && lineage(mentionOn(edge)?.holder.resource).includes(barrier),
    },
  ];
}

function unchain(link: Link, { arrow }: Mention, evidence: Evidence): Proposal[] {
  if (!arrow) return [];
  const { from, to } = link;
  const cost = worthOf(link);
  const isSameArrow = (edge: Edge): boolean => mentionOn(edge)?.arrow?.syntax === arrow.syntax;
  const narrowings = [...new Set([from, to])].flatMap((node): Proposal[] => {
    const removes = (edge: Edge): boolean => isSameArrow(edge) && touches(edge, node);
    const collector = collectorOf(arrow, node);
    if (collector) return exclude(collector, node, removes);
    return operandItems(arrow, (reference) => evidence.graph.findReference(reference) === node)
      .filter(({ alone }) => !alone)
      .map(({ item }) => ({
        title: `Take ${node.ref} out of the arrow`,
        changes: [removeItem(item)],
        cost: cost - 0.25,
        removes,
      }));
  });
  const operandFor = (node: OrderNode): string => {
    const collector = collectorOf(arrow, node)?.syntax;
    return collector ? quote(headOf(collector)) : node.ref;
  };
  const between = `the arrow from ${operandFor(from)} to ${operandFor(to)}`;
  return [
    ...narrowings,
    {
      title: `Drop ${between}`,
      changes: cutArrows([arrow.syntax.operatorSpan], arrow.syntax, evidence),
      cost,
      removes: isSameArrow,
    },
    ...(from === to
      ? []
      : [
          {
            title: `Turn ${between} round`,
            changes: turnArrow(arrow),
            cost: cost + 1.5,
            removes: isSameArrow,
          },
        ]),
  ];
}

function uncontain(membership: Membership, { compilation }: Evidence): Proposal[] {
  const { container, member, containment } = membership;
  if (containment.cause !== 'contain') return [];
  const removes = ({ via }: Edge): boolean => via === membership;
  const isShared = member.containers.filter((each) => each.containment.cause === 'contain').length > 1;
  const instead = (call: string, cost: number): Proposal => ({
    title: `Have ${container.ref} ${call} ${member.ref} instead of containing it`,
    note: `Relationships with ${container.ref} no longer reach ${member.ref}.`,
    changes: recall(containment.span, member.title, call, compilation),
    cost,
    removes,
  });
  // A class that two others contain stays ordered through the other one.
  return isShared ? [instead('require', 1.5), instead('include', 2)] : [instead('include', 3.75)];
}

/** An automatic relationship cannot be removed. What it asks for can be moved, or contradicted. */
function outweigh(link: Link, { relationship }: Automatic, evidence: Evidence): Proposal[] {
  const { from, to } = link;
  if (from === to || from.generatedBy || to.generatedBy) return [];
  const home = to.resource.declaration.container;
  const moving =
    home?.type === 'Class' && home !== from.resource.declaration.container
      ? detach(from.resource, evidence.compilation)
      : undefined;
  const destination = statementAround(to.resource.declaration.span, evidence.compilation);
  const opposite = from.parameters.has('require')
    ? undefined
    : addAttribute(from.resource, 'require', referenceCode(to.ref));
  const move: Change[] =
    moving && destination ? [moving.removal, insertBefore(destination, moving.text)] : [];
  return [
    {
      title: `Move ${from.ref} into ${nameOf(home)}, ahead of ${to.ref}`,
      changes: move,
      cost: ['User', 'Group'].includes(from.type) ? 1.5 : 2.5,
    },
    {
      title: `Put ${to.ref} before ${from.ref}, which cancels the automatic relationship`,
      note: relationship.reason && `Puppet wanted ${from.ref} first for a reason: ${relationship.reason}.`,
      changes: opposite ? [opposite] : [],
      cost: 9,
      removes: ({ via }) => via === link,
    },
  ];
}
