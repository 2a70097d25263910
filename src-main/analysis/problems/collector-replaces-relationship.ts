import { listOf } from '../../../src-shared/wording';
import type { Assignment } from '../../compiler/model';
import { RELATIONSHIP_PARAMETERS } from '../../compiler/builtins';
import { groupBy } from '../../../src-shared/collections';
import { at } from '../explain/wording';
import { type Evidence, type Explained, keyedBy } from '../finding';
import { type OrderNode, referencesIn } from '../../agent';
import type { Candidate } from '../fixes/candidate';
import { appending } from '../fixes/editing';

/** One `=>` in a collector, and all that it throws away. */
export interface ReplacedRelationship {
  readonly severity: 'warning';
  readonly code: 'collector-replaces-relationship';
  readonly losses: readonly [Loss, ...Loss[]];
}

interface Loss {
  readonly node: OrderNode;
  readonly assignment: Assignment;
  readonly lost: readonly string[];
}

function* lossesOf(node: OrderNode, { graph }: Evidence): Iterable<Loss> {
  const resolved = (reference: string): string => graph.findReference(reference)?.ref ?? reference;
  for (const parameter of RELATIONSHIP_PARAMETERS) {
    const latest = node.resource.parameters.get(parameter);
    for (let assignment = latest; latest && assignment?.previous; assignment = assignment.previous) {
      // Setting it to undef is the way to remove relationships on purpose.
      if (assignment.cause !== 'collector' || assignment.appends || referencesIn(assignment.own).length === 0)
        continue;
      const kept = new Set(referencesIn(latest.value).map(resolved));
      const lost = referencesIn(assignment.previous.value).filter(
        (reference) => !kept.has(resolved(reference)),
      );
      if (lost.length > 0) yield { node, assignment, lost };
    }
  }
}

export function findReplacedRelationships(evidence: Evidence): ReplacedRelationship[] {
  const { graph, ownership } = evidence;
  const isOwn = (assignment: Assignment | undefined): boolean =>
    ownership.isOwn(assignment?.span?.source.path);
  const all = graph.declared
    .filter(({ resource }) => resource.overrides.length > 0)
    .flatMap((node) => [...lossesOf(node, evidence)])
    .filter(({ assignment }) => isOwn(assignment) || isOwn(assignment.previous));
  return [...groupBy(all, ({ assignment }) => assignment.span).values()].map((losses) => ({
    severity: 'warning',
    code: 'collector-replaces-relationship',
    losses,
  }));
}

export function explainReplacement({ losses }: ReplacedRelationship): Explained {
  const [{ assignment, node }] = losses;
  const { name } = assignment;
  const resources = losses.map((loss) => loss.node.ref);
  const lost = [...new Set(losses.flatMap((loss) => loss.lost))];
  return keyedBy(`${node.ref} ${name}`, {
    severity: 'warning',
    code: 'collector-replaces-relationship',
    message: `This collector replaces the ${name} of ${listOf(resources)}, and so throws away ${listOf(lost)}`,
    ...at(assignment.span),
    related: losses.slice(0, 10).map((loss) => ({
      ...at(loss.assignment.previous?.span),
      message: `${loss.node.ref} had ${name} => ${listOf(loss.lost)}`,
    })),
    notes: [`In a collector, \`${name} =>\` replaces what the resource had. \`${name} +>\` adds to it.`],
    resources,
  });
}

export const appendCandidates = ({ losses: [{ assignment }] }: ReplacedRelationship): Candidate[] => [
  { title: `Add to ${assignment.name} with \`+>\``, changes: appending(assignment), cost: 1 },
];
