/** How alike two declarations or overrides of one resource are, judged on their final values. */
import type { Comparison, Verdict } from '../../../src-shared/diagnostic';
import { shorten } from '../../../src-shared/wording';
import type { Assignment, Declarable, FactsOf, Override, Resource } from '../../compiler/model';
import { isRelationshipParameter, METAPARAMETERS, RELATIONSHIP_PARAMETERS } from '../../compiler/builtins';
import { identityOf, isArray, type Value } from '../../values';
import { uniqueBy } from '../../../src-shared/collections';
import type { Evidence } from '../finding';
import { enclosing, linksOf, type OrderGraph, pointsBack, referencesIn, refreshes } from '../../agent';
import { lineage } from './chain';
import { showValue } from './wording';

export type Values = ReadonlyMap<string, Value>;

export interface DeclarationComparison {
  readonly verdict: Verdict;
  readonly comparison: Comparison;
  /** The attributes, not metaparameters, whose final values differ. */
  readonly conflicts: readonly string[];
}

interface Side {
  readonly heading: string;
  readonly written: Values;
  readonly final: Values;
  /** Its relationships and those of its containers, each as a phrase. */
  readonly ordering: ReadonlySet<string>;
}

const valuesOf = (assignments: Iterable<Assignment>): Map<string, Value> =>
  new Map([...assignments].filter(({ value }) => value !== null).map(({ name, value }) => [name, value]));

const isAmendment = ({ cause }: Assignment): boolean => cause === 'override' || cause === 'collector';

function beforeOverrides({ parameters }: Resource): Map<string, Value> {
  const originals = [...parameters.values()].flatMap((latest) => {
    let assignment: Assignment | undefined = latest;
    while (assignment && isAmendment(assignment)) assignment = assignment.previous;
    return assignment ?? [];
  });
  return valuesOf(originals);
}

const PASSED_DOWN = ['noop', 'schedule', 'audit', 'loglevel'];

/** The resource's own assignments, and the metaparameters of the defines that it lies in. */
export function withPassedDown(resource: Resource): Assignment[] {
  const chain = lineage(resource).slice(1);
  const defines = chain.slice(
    0,
    chain.findIndex(({ definition }) => definition?.kind !== 'define'),
  );
  const passed = defines.flatMap(({ parameters }) =>
    PASSED_DOWN.flatMap((name) => parameters.get(name) ?? []),
  );
  return uniqueBy(
    [...resource.parameters.values(), ...passed].filter(({ value }) => value !== null),
    ({ name }) => name,
  );
}

/** With the name that the title implies, so that two titles for one thing compare equal. */
function withIdentity({ nativeType, title }: Resource, values: Values): Values {
  const all = new Map([...(nativeType?.parseTitle(title) ?? []), ...values]);
  if (all.get('name') === title && !nativeType?.keyAttributes.includes('name')) all.delete('name');
  return all;
}

/** Equal for values that the agent cannot tell apart, such as `true` and `'true'`, or `['a']` and `'a'`. */
function meaningOf(type: string, name: string, value: Value | undefined): string | undefined {
  if (value === undefined) return undefined;
  if (isArray(value) && value.length === 1) return meaningOf(type, name, value[0]);
  if (typeof value === 'object') return identityOf(value);
  if (type === 'Package' && name === 'ensure' && value === 'present') return 'installed';
  return type === 'File' && name === 'path' ? String(value).replace(/(?<=.)\/+(?=\/|$)/g, '') : String(value);
}

function differing(type: string, first: Values, second: Values): string[] {
  const names = new Set([...first.keys(), ...second.keys()]);
  return [...names].filter(
    (name) => meaningOf(type, name, first.get(name)) !== meaningOf(type, name, second.get(name)),
  );
}

const phrase = (isLater: boolean, refresh: boolean, other: string): string =>
  `${isLater ? (refresh ? 'subscribes to' : 'after') : refresh ? 'notifies' : 'before'} ${other}`;

function orderingOf(resource: Resource, values: Values, graph: OrderGraph): Set<string> {
  const own = RELATIONSHIP_PARAMETERS.flatMap((kind) =>
    referencesIn(values.get(kind) ?? null).map((reference) =>
      phrase(pointsBack(kind), refreshes(kind), graph.findReference(reference)?.ref ?? reference),
    ),
  );
  const home = resource.type === 'Class' ? undefined : resource.declaration.container;
  const container = home && graph.nodeOf(home);
  const inherited = (container ? [container, ...enclosing(container)] : []).flatMap(({ start, end }) => [
    ...linksOf(start.incoming).map(({ from, refresh }) => phrase(true, refresh, from.ref)),
    ...linksOf(end.outgoing).map(({ to, refresh }) => phrase(false, refresh, to.ref)),
  ]);
  return new Set([...own, ...inherited]);
}

function judge(type: string, first: Side, second: Side): DeclarationComparison {
  const isAttribute = (name: string): boolean => !METAPARAMETERS.has(name);
  const unequal = differing(type, first.final, second.final).filter((name) => !isRelationshipParameter(name));
  const conflicts = unequal.filter(isAttribute);
  const sameOrdering =
    first.ordering.size === second.ordering.size &&
    [...first.ordering].every((each) => second.ordering.has(each));

  const show = (value: Value | undefined): string | undefined =>
    value === undefined ? undefined : shorten(showValue(value), 200);
  const names = new Set(
    [...first.final.keys(), ...second.final.keys()].filter((name) => !isRelationshipParameter(name)),
  );
  const rows = [...names].map((name) => ({
    name,
    first: show(first.final.get(name)),
    second: show(second.final.get(name)),
    equal: !unequal.includes(name),
  }));
  if (first.ordering.size + second.ordering.size > 0) {
    const list = ({ ordering }: Side): string | undefined =>
      shorten([...ordering].sort().join(', '), 400) || undefined;
    rows.push({ name: '(ordering)', first: list(first), second: list(second), equal: sameOrdering });
  }

  let verdict: Verdict = 'identical';
  if (conflicts.length > 0) verdict = 'conflicting';
  else if (unequal.length > 0 || !sameOrdering) verdict = 'differs-in-metaparameters';
  else if (differing(type, first.written, second.written).some(isAttribute))
    verdict = 'equal-after-overrides';
  return { verdict, conflicts, comparison: { headings: [first.heading, second.heading], rows } };
}

export function compareDeclarations(
  first: Resource,
  second: Resource,
  { graph }: Evidence,
): DeclarationComparison {
  // A second class or define is never evaluated, so it lacks what evaluation fills in.
  const filledIn = valuesOf(
    [...first.parameters.values()].filter(({ cause }) => cause === 'data' || cause === 'parameter-default'),
  );
  const sideOf = (resource: Resource, heading: string): Side => {
    const final = withIdentity(resource, new Map([...filledIn, ...valuesOf(withPassedDown(resource))]));
    const written = withIdentity(resource, new Map([...filledIn, ...beforeOverrides(resource)]));
    return { heading, written, final, ordering: orderingOf(resource, final, graph) };
  };
  return judge(first.type, sideOf(first, 'first'), sideOf(second, 'second'));
}

function inherits(child: Declarable | undefined, ancestor: Declarable): boolean {
  for (let each = child; each; each = each.parent) if (each === ancestor) return true;
  return false;
}

function overridden(values: Values, overrides: readonly Override[]): Values {
  const result = new Map(values);
  for (const { name, own, appends } of overrides.flatMap(({ assignments }) => assignments)) {
    const value = appends ? [result.get(name) ?? [], own].flat() : own;
    if (value === null) result.delete(name);
    else result.set(name, value);
  }
  return result;
}

export type Clash = Extract<FactsOf<'invalid-override'>, { because: 'already-set' }>;

/** The resource as each of the two would have it, with the overrides of its own parents and subclasses. */
export function rivalValues({ resource, override, current }: Clash): [Values, Values] {
  const original = beforeOverrides(resource);
  const seenFrom = (source: Declarable): Override[] =>
    resource.overrides.filter(
      (each) => each.collection ?? (inherits(each.source, source) || inherits(source, each.source)),
    );
  const isRival = current.cause === 'override' && current.source !== override.source;
  const first = isRival
    ? overridden(original, seenFrom(current.source))
    : valuesOf(resource.parameters.values());
  return [first, overridden(original, seenFrom(override.source))];
}

export function compareOverrides(clash: Clash, { graph }: Evidence): DeclarationComparison {
  const { resource, override, current } = clash;
  const [first, second] = rivalValues(clash);
  const earlier = resource.overrides.find((each) => each !== override && each.source === current.source);
  const sideOf = (heading: string, own: Override | undefined, final: Values): Side => ({
    heading,
    written: overridden(beforeOverrides(resource), own ? [own] : []),
    final,
    ordering: orderingOf(resource, final, graph),
  });
  return judge(resource.type, sideOf('first', earlier, first), sideOf('second', override, second));
}

export function describeVerdict({ verdict, conflicts }: DeclarationComparison): string {
  const sentences: Record<Verdict, string> = {
    identical: 'The two ask for the same thing. Puppet refuses them all the same.',
    'equal-after-overrides':
      'The two are written differently, but come to the same values once their subclasses have overridden them.',
    'differs-in-metaparameters':
      'The two ask for the same state, and differ in ordering or other metaparameters.',
    conflicting: `The two disagree on ${conflicts.join(', ')}: someone has to choose.`,
  };
  return sentences[verdict];
}
