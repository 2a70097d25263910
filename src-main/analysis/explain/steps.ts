/** One plain sentence for each edge of the agent's graph. */
import type { Cause, CycleStep, Place, Related } from '../../../src-shared/diagnostic';
import type { Arrow, Assignment, AssignmentCause, Operand, Resource } from '../../compiler/model';
import { textOf } from '../../language';
import type { Evidence } from '../finding';
import type { Edge, Link, Membership, Mention, OrderNode } from '../../agent';
import { declaredAt, describeDeclaration, lineage, nameOf, verbOf } from './chain';
import { at, cite, quote } from './wording';

const CAUSES: Readonly<Partial<Record<AssignmentCause, Cause>>> = {
  default: 'default',
  override: 'override',
  collector: 'collector',
  arrow: 'arrow',
  'require-function': 'require-function',
};

export function causeOf({ reason }: Link): Cause {
  if (reason.kind !== 'mention') return 'automatic';
  return reason.arrow ? 'arrow' : (CAUSES[reason.assignment.cause] ?? 'metaparameter');
}

export function placeOfMention({ arrow, assignment, holder }: Mention): Place {
  const span = arrow?.syntax.operatorSpan ?? assignment.span;
  return span ? at(span) : declaredAt(holder.resource);
}

export function placeOfLink({ reason }: Link): Place {
  if (reason.kind === 'mention') return placeOfMention(reason);
  const { resource } = reason.holder;
  const attribute = reason.kind === 'automatic' ? reason.relationship.attribute : undefined;
  const span = resource.parameters.get(attribute ?? '')?.span;
  return span ? at(span) : declaredAt(resource);
}

/** The collector among an arrow's operands that matched the node. */
export const collectorOf = (
  { sources, targets }: Arrow,
  node: OrderNode,
): Exclude<Operand, string> | undefined =>
  [...sources, ...targets]
    .filter((operand) => typeof operand !== 'string')
    .find(({ matched }) => matched.has(node.resource));

function becauseOfArrow(link: Link, arrow: Arrow, { graph }: Evidence): string {
  const because = `of the \`${arrow.syntax.operator}\` in ${nameOf(arrow.container)}${cite(placeOfLink(link))}`;
  const isSource = arrow.sources.some((operand) =>
    typeof operand === 'string'
      ? graph.findReference(operand) === link.from
      : operand.matched.has(link.from.resource),
  );
  if (!isSource) {
    return `${because}: it names another resource, but Puppet adds to a list that both got from one declaration or default`;
  }
  const matches = [...new Set([link.from, link.to])].flatMap((node) => {
    const collector = collectorOf(arrow, node);
    return collector ? [`${quote(collector.span)} matches ${node.ref}`] : [];
  });
  return matches.length > 0 ? `${because}, where ${matches.join(' and ')}` : because;
}

function becauseOfAssignment(link: Link, { assignment, holder, parameter, reference }: Mention): string {
  const { syntax, collection, cause, source } = assignment;
  const written =
    syntax?.kind === 'attribute' && textOf(syntax).length <= 80
      ? quote(syntax)
      : `\`${parameter} => ${reference}\``;
  const where = cite(placeOfLink(link));
  const owner = source.name || 'the main manifest';
  switch (cause) {
    case 'require-function':
      return `${nameOf(holder.resource)} calls \`require\` on it${where}`;
    case 'default':
      return `the resource default ${written} in ${owner}${where} reaches ${holder.ref}`;
    case 'override':
      return `an override in ${owner} gives ${holder.ref} ${written}${where}`;
    case 'collector': {
      const collector = `the collector in ${nameOf(collection?.container)}`;
      return link.from === link.to
        ? `${collector} gives ${written} to all that it matches${where}, and it matches ${holder.ref} itself`
        : `${collector} gives ${holder.ref} ${written}${where}`;
    }
    default:
      return `${holder.ref} has ${written}${where}`;
  }
}

/** Completes "A runs before B, because ...". */
export function becauseOf(link: Link, evidence: Evidence): string {
  const { reason } = link;
  if (reason.kind === 'mention') {
    return reason.arrow ? becauseOfArrow(link, reason.arrow, evidence) : becauseOfAssignment(link, reason);
  }
  const where = cite(placeOfLink(link));
  if (reason.kind === 'generation') return `the agent makes the one from the other${where}`;
  const other = reason.holder === link.from ? link.to : link.from;
  const why = reason.relationship.reason?.replace(/^it\b/, other.ref);
  return why
    ? `Puppet orders them by itself: ${why}${where}`
    : `the ${reason.holder.type} type adds that relationship by itself${where}`;
}

type Sentence = Related & { related?: Related[]; written: boolean };

function tellLink(link: Link, evidence: Evidence): Sentence {
  const { from, to } = link;
  const later =
    from === to ? (to.isContainer ? 'it starts' : 'itself') : `${to.ref}${to.isContainer ? ' starts' : ''}`;
  const order = `${from.ref} ${from.isContainer ? 'must end' : 'must run'} before ${later}`;
  return {
    ...placeOfLink(link),
    message: `${order}, because ${becauseOf(link, evidence).replace(`${from.ref} has `, 'it has ')}.`,
    written: link.reason.kind === 'mention',
  };
}

/** The class that was given the stage which this one has, and the assignment that gave it. */
export function stageGiver(resource: Resource): { giver: Resource; assignment: Assignment } | undefined {
  for (const giver of lineage(resource)) {
    const assignment = giver.parameters.get('stage');
    if (assignment && assignment.cause !== 'inherited') return { giver, assignment };
  }
  return undefined;
}

function tellStage({ container, member }: Membership): Sentence {
  const isIn = `${member.ref} is in ${container.ref}`;
  const given = member.resource.parameters.has('stage') ? stageGiver(member.resource) : undefined;
  if (!given) {
    return {
      ...declaredAt(member.resource),
      message: `${isIn} because nothing gives it another stage`,
      written: false,
    };
  }
  const place = at(given.assignment.span);
  const wasGiven = `was given \`stage => '${container.title}'\`${cite(place)}`;
  if (given.giver === member.resource)
    return { ...place, message: `${isIn} because it ${wasGiven}`, written: true };
  const { declaration } = member.resource;
  const inclusion = describeDeclaration(member.resource);
  const includer = `${nameOf(declaration.container)} ${verbOf(declaration)} it${cite(inclusion)}`;
  const giver =
    declaration.container === given.giver ? 'that' : `that is reached from ${given.giver.ref}, which`;
  return {
    ...inclusion,
    message: `${isIn} because ${includer}, and ${giver} ${wasGiven}`,
    related: [{ ...place, message: `${given.giver.ref} is given the stage here` }],
    written: false,
  };
}

function tellMembership(membership: Membership, moment: 'start' | 'end'): Sentence {
  const { container, member, containment } = membership;
  if (containment.cause === 'stage') {
    const sentence = tellStage(membership);
    const consequence =
      moment === 'start' ? 'it cannot start before the stage does' : 'the stage cannot end before it does';
    return { ...sentence, message: `${sentence.message}, so ${consequence}.` };
  }
  const place = containment.cause === 'contain' ? at(containment.span) : declaredAt(member.resource);
  const [active, passive] =
    containment.cause === 'contain' ? ['contains', 'contained'] : ['declares', 'declared'];
  const noun = container.type === 'Class' ? 'the class' : container.type === 'Node' ? 'the node' : 'that';
  return {
    ...place,
    message:
      moment === 'start'
        ? `${container.ref} ${active} ${member.ref}${cite(place)}, which cannot ${member.isContainer ? 'start' : 'run'} until ${noun} starts.`
        : `${member.ref} is ${passive} in ${container.ref}${cite(place)}, so ${noun} cannot end until it has ${member.isContainer ? 'ended' : 'run'}.`,
    written: containment.cause === 'contain',
  };
}

function tell({ from, via }: Edge, evidence: Evidence): Sentence {
  if (via?.kind === 'link') return tellLink(via, evidence);
  if (via) return tellMembership(via, from === via.container.start ? 'start' : 'end');
  const message = `${from.node.ref} holds no resources, but it still starts before it ends.`;
  return { ...declaredAt(from.node.resource), message, written: false };
}

export function stepOf(edge: Edge, evidence: Evidence): CycleStep {
  const { from, to, via } = edge;
  const { written, ...sentence } = tell(edge, evidence);
  const author = evidence.ownership.isOwn(sentence.file) ? 'own' : 'third-party';
  return {
    from: from.node.ref,
    to: to.node.ref,
    ...(from.moment && { fromMoment: from.moment }),
    ...(to.moment && { toMoment: to.moment }),
    cause: via?.kind === 'link' ? causeOf(via) : 'containment',
    author: written ? author : 'nobody',
    ...sentence,
  };
}
