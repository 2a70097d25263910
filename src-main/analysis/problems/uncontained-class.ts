/** Relationships with a class that leave out the classes it includes. */
import { listOf } from '../../../src-shared/wording';
import type { Inclusion, Resource } from '../../compiler/model';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { describeDeclaration } from '../explain/chain';
import { placeOfLink } from '../explain/steps';
import { type Evidence, type Explained, keyedBy } from '../finding';
import { type Link, type OrderNode, reachable } from '../../agent';
import { type Candidate, replace } from '../fixes/candidate';
import { recall } from '../fixes/declarations';
import { insertAfter, statementAround } from '../fixes/editing';

export interface UncontainedClass {
  readonly severity: 'warning';
  readonly code: 'uncontained-class';
  readonly link: Link;
  /** The end of the link that includes classes and does not contain them. */
  readonly ordered: OrderNode;
  readonly inclusions: readonly Inclusion[];
}

const moduleOf = ({ title }: Resource): string | undefined => title.split('::')[0];

/** The resources inside a container that do something. */
function workIn(container: OrderNode): OrderNode[] {
  const inside = new Set([container]);
  for (const each of inside) for (const { member } of each.members) inside.add(member);
  return [...inside].filter(({ isContainer, type }) => !isContainer && type !== 'Anchor');
}

/**
 * For each class, those that it includes as its parts. A class that others include too is shared,
 * and is left to float on purpose: containing it twice is a common way to a cycle.
 */
function partsByClass({ compilation }: Evidence): Map<Resource | undefined, Inclusion[]> {
  const declared = compilation.resources.filter(
    ({ type, declaration }) => type === 'Class' && declaration.form === 'resource',
  );
  const all = [
    ...declared.map((resource) => ({ resource, declaration: resource.declaration })),
    ...compilation.history.inclusions,
  ];
  const parts = [...groupBy(all, ({ resource }) => resource)].flatMap(([resource, inclusions]) => {
    // A module's own classes and defines include its main class only to read its parameters.
    const isInternal = ({ declaration: { container } }: Inclusion): boolean =>
      container !== undefined &&
      (container.type === 'Class' ? moduleOf(container) : container.type.split('::')[0]) === resource.title;
    const users = uniqueBy(
      inclusions.filter((each) => !isInternal(each)),
      ({ declaration }) => declaration.container,
    );
    return users.length === 1
      ? users.filter(({ declaration }) => ['include', 'resource'].includes(declaration.form))
      : [];
  });
  return groupBy(parts, ({ declaration }) => declaration.container);
}

export function findUncontainedClasses(evidence: Evidence): UncontainedClass[] {
  const { graph, ownership } = evidence;
  const withClasses = graph.links.filter(
    (link) =>
      (link.from.type === 'Class' || link.to.type === 'Class') && ownership.isOwn(placeOfLink(link).file),
  );
  if (withClasses.length === 0) return [];
  const parts = partsByClass(evidence);

  function escaping(link: Link, side: 'from' | 'to'): Inclusion[] {
    const own = parts.get(link[side].resource) ?? [];
    if (own.length === 0) return [];
    const ordered =
      side === 'to' ? reachable([link.from.end], 'after') : reachable([link.to.start], 'before');
    return own.filter(({ resource }) => {
      const part = graph.nodeOf(resource);
      // A class that orders its own part, as in `Class['a'] -> Class['a::b']`, says where it wants it.
      if (!part || part === link.from || part === link.to) return false;
      const work = workIn(part);
      // A class of another module that installs and runs nothing, such as a monitoring plugin, is a bystander.
      const matters =
        moduleOf(resource) === moduleOf(link[side].resource) || moduleOf(resource) === resource.title
          ? work.length > 0
          : work.some(({ type }) => ['Package', 'Service', 'Exec'].includes(type));
      return matters && !work.some(({ start }) => ordered.has(start));
    });
  }

  // One line, such as an arrow to a collector, may give a class thousands of links. One speaks for them.
  const gaps = (['from', 'to'] as const)
    .flatMap((side) =>
      uniqueBy(withClasses, (link) => `${link[side].ref} ${JSON.stringify(placeOfLink(link))}`).map(
        (link) => ({ link, ordered: link[side], inclusions: escaping(link, side) }),
      ),
    )
    .filter(({ inclusions }) => inclusions.length > 0);
  return uniqueBy(gaps, ({ ordered }) => ordered).map((gap) => ({
    severity: 'warning',
    code: 'uncontained-class',
    ...gap,
  }));
}

export function explainUncontained({ link, ordered, inclusions }: UncontainedClass): Explained {
  const escaped = inclusions.map(({ resource }) => resource.ref);
  const relation = ordered === link.to ? `after ${link.from.ref}` : `before ${link.to.ref}`;
  return keyedBy(ordered.ref, {
    severity: 'warning',
    code: 'uncontained-class',
    message: `Ordering ${ordered.ref} ${relation} does not order ${listOf(escaped)}, which it includes but does not contain`,
    ...placeOfLink(link),
    related: inclusions.map(({ resource, declaration }) => describeDeclaration(resource, declaration)),
    notes: [
      'A relationship with a class reaches its own resources and the classes that it contains. An included class floats free.',
    ],
    resources: [ordered.ref, ...escaped],
  });
}

export function containCandidates({ inclusions }: UncontainedClass, { compilation }: Evidence): Candidate[] {
  const byStatement = uniqueBy(inclusions, ({ declaration }) =>
    statementAround(declaration.span, compilation),
  );
  const changes = byStatement.flatMap(({ resource, declaration }) => {
    const statement = statementAround(declaration.span, compilation);
    if (!statement) return [];
    const here = inclusions.filter(
      (each) => statementAround(each.declaration.span, compilation) === statement,
    );
    if (statement.kind === 'call' && statement.args.length === here.length)
      return [replace(statement.callee, 'contain')];
    if (statement.kind === 'call' && here.length === 1)
      return recall(statement, resource.title, 'contain', compilation);
    return [
      insertAfter(statement, here.map((each) => `contain ${each.resource.title.toLowerCase()}`).join('\n')),
    ];
  });
  return [{ title: `Contain ${listOf(inclusions.map(({ resource }) => resource.ref))}`, changes, cost: 1 }];
}
