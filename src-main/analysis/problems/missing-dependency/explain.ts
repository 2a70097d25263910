import { splitRef } from '../../../../src-shared/catalog';
import type { Diagnostic } from '../../../../src-shared/diagnostic';
import { listOf } from '../../../../src-shared/wording';
import { groupBy } from '../../../../src-shared/collections';
import { parseReference, type Problem, type ProblemDetail, type Resource } from '../../../compiler/model';
import type { Evidence, Finding, MissingDependency } from '../../finding';
import { type Mention, pointsBack } from '../../../agent';
import { describeAbsence, findAbsence } from '../../explain/absence';
import { reachedThrough, whereDeclared } from '../../explain/chain';
import { placeOfMention } from '../../explain/steps';
import { at } from '../../explain/wording';

const NAMES_A_RESOURCE = 'A reference names a resource in the catalog, not a thing on the machine.';
const SUBSCRIBE_SEES_PUPPET =
  '`subscribe` fires only when Puppet itself changes its target, never when something else does.';

/** The compiler finds a virtual resource, and knows fewer spellings than the agent in some ways and more in others. */
function missedByCompiler({ graph, compilation }: Evidence): Mention[] {
  if (compilation.dialect.missingDependencyFoundBy !== 'compiler') return [];
  const isMissed = ({ reference }: Mention): boolean => !compilation.findReference(reference);
  const resolved = graph.links.flatMap(({ reason, from, to }) =>
    reason.kind === 'mention' && reason.reference !== from.ref && reason.reference !== to.ref ? [reason] : [],
  );
  return [...graph.dangling, ...resolved].filter(isMissed);
}

/** One finding for each reference at each line, however many resources share the line. */
export function explainMissingDependencies(evidence: Evidence): Finding[] {
  const byCompiler = new Set(missedByCompiler(evidence));
  const lineOf = (mention: Mention): string =>
    `${mention.reference} ${JSON.stringify(placeOfMention(mention))}`;
  const groups = groupBy(new Set([...byCompiler, ...evidence.graph.dangling]), lineOf);
  return [...groups.values()].map((mentions) =>
    explainMentions(mentions, byCompiler.has(mentions[0]) ? 'compiler' : 'agent', evidence),
  );
}

function explainMentions(
  mentions: [Mention, ...Mention[]],
  foundBy: Finding['foundBy'],
  evidence: Evidence,
): Finding {
  const [first] = mentions;
  const { reference, parameter, holder, arrow } = first;
  const holders = [...new Set(mentions.map((mention) => mention.holder.ref))];
  const key = `missing ${reference} ${holder.ref} ${parameter}`;
  const latest = holder.resource.parameters.get(parameter);
  const base = {
    severity: 'error',
    ...placeOfMention(first),
    related: [
      ...whereDeclared(holder.resource),
      ...(latest?.span && latest !== first.assignment
        ? [{ ...at(latest.span), message: `${parameter} is added to here` }]
        : []),
    ],
    resources: holders,
  } satisfies Partial<Diagnostic>;
  if (!parseReference(reference)) {
    const message = `${parameter} of ${listOf(holders)} holds '${reference}', which is not a valid resource reference`;
    const notes = [
      "A reference has a type and a title, as in `Package['nginx']`. For no relationship, give undef or [].",
    ];
    return { diagnostic: { ...base, code: 'invalid-reference', message, notes }, key, foundBy };
  }
  const absence = findAbsence(splitRef(reference), evidence);
  const message = `Could not find ${pointsBack(parameter) ? 'dependency' : 'dependent'} ${reference} for ${listOf(holders)}`;
  const subject: MissingDependency = { kind: 'missing-dependency', reference, absence, mentions, arrow };
  const diagnostic = withAbsence(
    { ...base, code: 'missing-dependency', message },
    subject,
    holder.resource.declaration.container,
  );
  return { diagnostic, key, foundBy, subject };
}

export function explainMissingOperand(
  { arrow, reference }: Extract<ProblemDetail, { kind: 'arrow-without-target' }>,
  { code, message, place, related }: Problem,
  evidence: Evidence,
): Finding {
  const absence = findAbsence(splitRef(reference), evidence);
  const subject: MissingDependency = { kind: 'missing-dependency', reference, absence, mentions: [], arrow };
  const diagnostic = withAbsence(
    { severity: 'error', code, message, ...place, related: [...related] },
    subject,
    arrow.container,
  );
  return { diagnostic, key: `missing ${reference} ${arrow.container.ref}`, foundBy: 'compiler', subject };
}

function withAbsence(
  diagnostic: Diagnostic,
  subject: MissingDependency,
  container: Resource | undefined,
): Diagnostic {
  const { notes, related } = describeAbsence(subject.reference, subject.absence);
  const subscribes = subject.mentions[0]?.parameter === 'subscribe';
  return {
    ...diagnostic,
    related: [...related, ...diagnostic.related, ...reachedThrough(container)],
    notes: [...notes, NAMES_A_RESOURCE, ...(subscribes ? [SUBSCRIBE_SEES_PUPPET] : [])],
  };
}
