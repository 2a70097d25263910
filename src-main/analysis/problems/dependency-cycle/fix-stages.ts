/** Ways to open a loop that passes from one stage to another. */
import { puppetLiteral } from '../../../values';
import { stageGiver } from '../../explain/steps';
import type { Evidence } from '../../finding';
import { type Edge, enclosing, type Membership, type OrderNode } from '../../../agent';
import type { Candidate } from '../../fixes/candidate';
import { classFor, detach, putInstead } from '../../fixes/declarations';
import { addAttribute, removeItem, rewrite, statementAround } from '../../fixes/editing';

export function stageCandidates(loop: readonly Edge[], evidence: Evidence): Candidate[] {
  const memberships = loop.flatMap(({ via }) => (via?.kind === 'membership' ? [via] : []));
  const staged = memberships.filter(({ containment }) => containment.cause === 'stage');
  return staged.flatMap(({ container: stage, member }) => {
    if (stage.title !== 'main') return unstage(member, stage);
    const other = staged.find(({ container }) => container !== stage)?.container;
    if (!other) return [];
    const isLoose = ({ container, member: each }: Membership): boolean =>
      ['Class', 'Node'].includes(container.type) &&
      !['Class', 'Node'].includes(each.type) &&
      enclosing(each).includes(member);
    return [
      ...restage(member, other, evidence),
      ...memberships.filter(isLoose).flatMap((each) => wrap(each.member, other, evidence)),
    ];
  });
}

function unstage(member: OrderNode, stage: OrderNode): Candidate[] {
  const { giver, assignment } = stageGiver(member.resource) ?? {};
  if (!giver || !assignment?.syntax) return [];
  const note = `${giver.ref} and the classes that it includes no longer run in ${stage.ref}.`;
  return [
    {
      title: `Take ${giver.ref} out of ${stage.ref}`,
      note,
      changes: [removeItem(assignment.syntax)],
      cost: 4,
    },
  ];
}

const declarationIn = (className: string, stage: OrderNode): string =>
  `class { '${className}': stage => ${puppetLiteral(stage.title)} }`;

function restage(
  { resource, ref, title }: OrderNode,
  stage: OrderNode,
  { compilation }: Evidence,
): Candidate[] {
  const { form, span } = resource.declaration;
  const call = form === 'include' ? statementAround(span, compilation) : undefined;
  const change =
    call?.kind === 'call' && call.args.length === 1
      ? rewrite(call, declarationIn(title.toLowerCase(), stage))
      : addAttribute(resource, 'stage', puppetLiteral(stage.title));
  const note = `All of ${ref}, and the classes that it includes first, now run in ${stage.ref}.`;
  return change ? [{ title: `Put ${ref} in ${stage.ref}`, note, changes: [change], cost: 4.25 }] : [];
}

/** Only a class can be given a stage, so a resource needs one of its own to move there alone. */
function wrap(
  { resource, ref, generatedBy }: OrderNode,
  stage: OrderNode,
  { compilation }: Evidence,
): Candidate[] {
  const detached = generatedBy ? undefined : detach(resource, compilation);
  const wrapper = detached && classFor(resource, detached, compilation);
  if (!detached || !wrapper) return [];
  const changes = [wrapper.definition, ...putInstead(detached, declarationIn(wrapper.name, stage))];
  return [
    {
      title: `Move ${ref} to ${stage.ref}, in a new class ${wrapper.name}`,
      note: `${ref} now runs with the rest of ${stage.ref}.`,
      changes,
      cost: 3.5,
    },
  ];
}
