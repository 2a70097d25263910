import { listOf } from '../../../src-shared/wording';
import { RELATIONSHIP_PARAMETERS } from '../../compiler/builtins';
import type { Assignment, Collection } from '../../compiler/model';
import type { Collector } from '../../language/ast';
import { textOf } from '../../language/span';
import { groupBy } from '../../../src-shared/collections';
import { declaredAt } from '../explain/chain';
import { at, headOf, quote } from '../explain/wording';
import { type Evidence, type Finding, warning } from '../finding';
import { type OrderNode, referencesIn } from '../../agent';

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

export function warnOfReplacedRelationships(evidence: Evidence): Finding[] {
  const { graph, ownership } = evidence;
  const isOwn = (assignment: Assignment | undefined): boolean =>
    ownership.isOwn(assignment?.span?.source.path);
  const losses = graph.declared
    .filter(({ resource }) => resource.overrides.length > 0)
    .flatMap((node) => [...lossesOf(node, evidence)])
    .filter(({ assignment }) => isOwn(assignment) || isOwn(assignment.previous));
  return [...groupBy(losses, ({ assignment }) => assignment.span).values()].map((group) => {
    const [{ assignment, node }] = group;
    const { name } = assignment;
    const resources = group.map((loss) => loss.node.ref);
    const lost = [...new Set(group.flatMap((loss) => loss.lost))];
    return warning(
      {
        severity: 'warning',
        code: 'collector-replaces-relationship',
        message: `This collector replaces the ${name} of ${listOf(resources)}, and so throws away ${listOf(lost)}`,
        ...at(assignment.span),
        related: group.slice(0, 10).map((loss) => ({
          ...at(loss.assignment.previous?.span),
          message: `${loss.node.ref} had ${name} => ${listOf(loss.lost)}`,
        })),
        notes: [`In a collector, \`${name} =>\` replaces what the resource had. \`${name} +>\` adds to it.`],
        resources,
      },
      `${node.ref} ${name}`,
      { kind: 'replaced-relationship', assignment },
    );
  });
}

/** A query sees only the attributes that the code sets, not those that the agent fills in. */
function hintAtDefaultProvider(
  syntax: Collector,
  runs: readonly Collection[],
  { graph }: Evidence,
): Finding[] {
  const asksForProvider =
    syntax.query && /^provider\s*==\s*['"]?(apt|yum|dnf|zypper|pacman)['"]?$/.test(textOf(syntax.query));
  if (!asksForProvider || runs[0]?.type !== 'Package') return [];
  const missed = graph.nodes.filter(
    ({ type, parameters }) => type === 'Package' && !parameters.has('provider'),
  );
  if (missed.length === 0) return [];
  const resources = missed.map(({ ref }) => ref);
  const head = headOf(syntax);
  return [
    warning(
      {
        severity: 'hint',
        code: 'collector-misses-default',
        message: `${quote(head)} does not match ${listOf(resources)}, whose provider is left to the agent`,
        ...at(head),
        related: missed
          .slice(0, 5)
          .map(({ ref, resource }) => ({ ...declaredAt(resource), message: `${ref} sets no provider` })),
        notes: ['A query sees only attributes that the code sets, not the values that the agent fills in.'],
        resources,
      },
      textOf(head),
    ),
  ];
}

function hintAtEmptiness(syntax: Collector): Finding {
  const head = headOf(syntax);
  return warning(
    {
      severity: 'hint',
      code: 'empty-collector',
      message: `${quote(head)} matches nothing on this node`,
      ...at(head),
      related: [],
      notes: ['Puppet is silent about this: the collector realizes, changes and orders nothing.'],
    },
    textOf(head),
  );
}

/** Only in the user's own code: third-party modules use collectors on purpose to order whatever may be there. */
export function hintAtCollectors(evidence: Evidence): Finding[] {
  const { compilation, ownership } = evidence;
  const knowsExports = compilation.settings.exports !== undefined;
  return [...groupBy(compilation.history.collections, ({ syntax }) => syntax)].flatMap(([syntax, runs]) => {
    if (!syntax || !ownership.isOwn(syntax.source.path)) return [];
    const isEmpty = runs.every(({ matched }) => matched.size === 0) && (knowsExports || !syntax.exported);
    return [...(isEmpty ? [hintAtEmptiness(syntax)] : []), ...hintAtDefaultProvider(syntax, runs, evidence)];
  });
}
