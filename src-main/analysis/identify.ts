/** A what-if, and not what Puppet does: declarations and overrides that end up equal are one resource. */
import { isRelationshipParameter, METAPARAMETERS } from '../compiler/builtins';
import type { Assignment, Compilation, Containment, Problem, Resource } from '../compiler/model';
import { identityOf, isArray, type Value } from '../values';
import { uniqueBy } from '../../src-shared/collections';
import { declaredAt } from './explain/chain';
import {
  compareDeclarations,
  compareOverrides,
  type DeclarationComparison,
  rivalValues,
  withPassedDown,
} from './explain/declaration-comparison';
import type { Evidence } from './finding';

const listed = (value: Value): readonly Value[] =>
  isArray(value) ? value.flatMap(listed) : value === null ? [] : [value];

const addsUp = (name: string): boolean => isRelationshipParameter(name) || name === 'tag' || name === 'alias';

const isNoop = (value: Value | undefined): boolean => String(value) === 'true';

/** Takes in the metaparameters of another declaration. Its attributes are known to be the same. */
function unite(resource: Resource, assignments: readonly Assignment[]): void {
  const { parameters } = resource;
  if (
    !isNoop(assignments.find(({ name }) => name === 'noop')?.value) &&
    isNoop(parameters.get('noop')?.value)
  )
    parameters.delete('noop');
  for (const other of assignments) {
    const previous = parameters.get(other.name);
    if (!METAPARAMETERS.has(other.name) || other.name === 'noop') continue;
    if (!previous) parameters.set(other.name, other);
    else if (addsUp(other.name)) {
      const value = uniqueBy([...listed(previous.value), ...listed(other.value)], identityOf);
      if (value.length > listed(previous.value).length)
        parameters.set(other.name, { ...other, value, own: other.value, appends: true, previous });
    }
  }
}

function identified(
  problem: Problem,
  resource: Resource,
  what: string,
  { verdict }: DeclarationComparison,
): Problem {
  return {
    severity: 'warning',
    code: 'identified',
    message: `What if: two ${what} of ${resource.ref} count as one (${verdict}). Puppet itself refuses them`,
    place: problem.place,
    related: [{ ...declaredAt(resource), message: `${resource.ref} is first declared here` }],
  };
}

export function identify(evidence: Evidence): Compilation {
  const { compilation } = evidence;
  const merged = new Map<Resource, Resource>();
  const absorbed = new Set<Resource>();
  const current = (resource: Resource): Resource => merged.get(resource) ?? resource;
  const copyOf = (resource: Resource): Resource => {
    const copy = merged.get(resource) ?? {
      ...resource,
      parameters: new Map(resource.parameters),
      tags: new Set(resource.tags),
    };
    merged.set(resource, copy);
    return copy;
  };

  function resolve(problem: Problem): Problem {
    if (problem.code === 'duplicate-declaration') {
      const { first, second } = problem;
      const compared = compareDeclarations(first, second, evidence);
      if (compared.verdict === 'conflicting') return problem;
      const one = copyOf(first);
      unite(one, withPassedDown(second));
      for (const tag of second.tags) one.tags.add(tag);
      one.virtual &&= second.virtual;
      if (second.title !== first.title) addAlias(one, second);
      merged.set(second, one);
      absorbed.add(second);
      return identified(problem, first, 'declarations', compared);
    }
    if (problem.code !== 'invalid-override' || problem.because !== 'already-set') return problem;
    const compared = compareOverrides(problem, evidence);
    if (compared.verdict === 'conflicting') return problem;
    const one = copyOf(problem.resource);
    const [, values] = rivalValues(problem);
    const assignments = [...values].map(([name, value]) => ({
      ...problem.attempt,
      name,
      value,
      own: value,
      appends: false,
    }));
    for (const each of assignments) {
      if (!METAPARAMETERS.has(each.name) && !one.parameters.has(each.name))
        one.parameters.set(each.name, each);
    }
    unite(one, assignments);
    return identified(problem, problem.resource, 'overrides', compared);
  }

  const problems = compilation.problems.map(resolve);
  if (merged.size === 0) return compilation;
  const byRef = new Map([...absorbed].map((resource) => [resource.ref, current(resource)]));
  const found = (resource: Resource | undefined): Resource | undefined => resource && current(resource);
  const moved = compilation.containment.map((edge): Containment => ({
    ...edge,
    container: current(edge.container),
    member: current(edge.member),
  }));
  return {
    ...compilation,
    problems,
    resources: compilation.resources.filter((resource) => !absorbed.has(resource)).map(current),
    containment: uniqueBy(
      moved,
      ({ container, member }) => `${container.ref}\0${member.ref}\0${Boolean(member.duplicateOf)}`,
    ),
    find: (type, title) => found(compilation.find(type, title)),
    findReference: (reference) => found(compilation.findReference(reference)) ?? byRef.get(reference),
  };
}

/** References to the second title must still find the resource. */
function addAlias({ parameters }: Resource, { title, declaration: { span, source } }: Resource): void {
  const previous = parameters.get('alias');
  const value = [...listed(previous?.value ?? null), title];
  parameters.set('alias', {
    origin: 'assignment',
    cause: 'declaration',
    name: 'alias',
    value,
    own: title,
    appends: true,
    previous,
    span,
    source,
    inputs: [],
  });
}
