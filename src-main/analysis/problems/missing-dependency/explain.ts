import { splitRef } from '../../../../src-shared/catalog';
import type { Diagnostic } from '../../../../src-shared/diagnostic';
import { listOf } from '../../../../src-shared/wording';
import { RELATIONSHIP_PARAMETERS } from '../../../compiler/builtins';
import {
  type Compilation,
  type FactsOf,
  isInCatalog,
  parseReference,
  type Problem,
  type Resource,
  valueOf,
} from '../../../compiler/model';
import { groupBy } from '../../../../src-shared/collections';
import type { Evidence, Explained } from '../../finding';
import { type Mention, pointsBack, referencesIn } from '../../../agent';
import { describeAbsence, findAbsence } from '../../explain/absence';
import { reachedThrough, whereDeclared } from '../../explain/chain';
import { placeOfMention } from '../../explain/steps';
import { at } from '../../explain/wording';

/** A reference in a metaparameter. One line of code may run many times, and so have many mentions. */
export interface DanglingReference {
  readonly severity: 'error';
  readonly code: 'missing-dependency' | 'invalid-reference';
  readonly mentions: readonly [Mention, ...Mention[]];
}

type MissingOperand = Problem & FactsOf<'missing-dependency'>;
export type MissingDependency = DanglingReference | MissingOperand;

const NAMES_A_RESOURCE = 'A reference names a resource in the catalog, not a thing on the machine.';
const SUBSCRIBE_SEES_PUPPET =
  '`subscribe` fires only when Puppet itself changes its target, never when something else does.';

/** The compiler finds a virtual resource, and knows fewer spellings than the agent in some ways and more in others. */
function missedByCompiler(evidence: Evidence): Mention[] {
  if (evidence.compilation.dialect.missingDependencyFoundBy !== 'compiler') return [];
  const { graph, compilation } = evidence;
  const isMissed = ({ reference }: Mention): boolean => !compilation.findReference(reference);
  const resolved = graph.links.flatMap(({ reason, from, to }) =>
    reason.kind === 'mention' && reason.reference !== from.ref && reason.reference !== to.ref ? [reason] : [],
  );
  return [...graph.dangling, ...resolved].filter(isMissed);
}

/** Every mention in the graph is one of these. So if all are found, a catalog needs neither the graph nor its Ruby. */
const findsEveryReference = (compilation: Compilation): boolean =>
  compilation.resources.every(
    (resource) =>
      !isInCatalog(resource) ||
      RELATIONSHIP_PARAMETERS.every((name) =>
        referencesIn(valueOf(resource, name)).every((reference) => compilation.findReference(reference)),
      ),
  );

export const hasReferenceThatCompilerMisses = (evidence: Evidence): boolean =>
  !evidence.compilation.skippedCode &&
  !findsEveryReference(evidence.compilation) &&
  missedByCompiler(evidence).length > 0;

/** One for each reference at each line, however many resources share the line. The compiler's come first. */
export function findMissingDependencies(evidence: Evidence): DanglingReference[] {
  const lineOf = (mention: Mention): string =>
    `${mention.reference} ${JSON.stringify(placeOfMention(mention))}`;
  const groups = groupBy(new Set([...missedByCompiler(evidence), ...evidence.graph.dangling]), lineOf);
  return [...groups.values()].map((mentions) => ({
    severity: 'error',
    code: parseReference(mentions[0].reference) ? 'missing-dependency' : 'invalid-reference',
    mentions,
  }));
}

const holdersOf = ({ mentions }: DanglingReference): string[] => [
  ...new Set(mentions.map(({ holder }) => holder.ref)),
];

const keyOf = ({ reference, holder, parameter }: Mention): string =>
  `missing ${reference} ${holder.ref} ${parameter}`;

function diagnosticOf(problem: DanglingReference, message: string): Diagnostic {
  const [first] = problem.mentions;
  const { parameter, holder } = first;
  const latest = holder.resource.parameters.get(parameter);
  return {
    severity: 'error',
    ...placeOfMention(first),
    related: [
      ...whereDeclared(holder.resource),
      ...(latest?.span && latest !== first.assignment
        ? [{ ...at(latest.span), message: `${parameter} is added to here` }]
        : []),
    ],
    resources: holdersOf(problem),
    code: problem.code,
    message,
  };
}

export function explainInvalidReference(problem: DanglingReference): Explained {
  const [first] = problem.mentions;
  const message = `${first.parameter} of ${listOf(holdersOf(problem))} holds '${first.reference}', which is not a valid resource reference`;
  const notes = [
    "A reference has a type and a title, as in `Package['nginx']`. For no relationship, give undef or [].",
  ];
  return { diagnostic: { ...diagnosticOf(problem, message), notes }, key: keyOf(first) };
}

export function explainMissingDependency(problem: MissingDependency, evidence: Evidence): Explained {
  if (!('mentions' in problem)) return explainMissingOperand(problem, evidence);
  const [first] = problem.mentions;
  const { reference, parameter, holder } = first;
  const message = `Could not find ${pointsBack(parameter) ? 'dependency' : 'dependent'} ${reference} for ${listOf(holdersOf(problem))}`;
  const { container } = holder.resource.declaration;
  const diagnostic = withAbsence(
    diagnosticOf(problem, message),
    { reference, container, parameter },
    evidence,
  );
  return { diagnostic, key: keyOf(first) };
}

function explainMissingOperand(problem: MissingOperand, evidence: Evidence): Explained {
  const {
    arrow: { container },
    reference,
    code,
    message,
    place,
    related,
  } = problem;
  const stated: Diagnostic = { severity: 'error', code, message, ...place, related: [...related] };
  return {
    diagnostic: withAbsence(stated, { reference, container }, evidence),
    key: `missing ${reference} ${container.ref}`,
  };
}

function withAbsence(
  diagnostic: Diagnostic,
  {
    reference,
    container,
    parameter,
  }: { reference: string; container: Resource | undefined; parameter?: string },
  evidence: Evidence,
): Diagnostic {
  const { notes, related } = describeAbsence(reference, findAbsence(splitRef(reference), evidence));
  return {
    ...diagnostic,
    related: [...related, ...diagnostic.related, ...reachedThrough(container)],
    notes: [...notes, NAMES_A_RESOURCE, ...(parameter === 'subscribe' ? [SUBSCRIBE_SEES_PUPPET] : [])],
  };
}
