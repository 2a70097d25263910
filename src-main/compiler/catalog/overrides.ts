import type { ResourceOverride } from '../../language/ast';
import { placeOf } from '../../language';
import { ClassType, puppetLiteral, ResourceType, strictEquals, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { failure, problemAt, relatedAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { Assignment, Declarable, Override } from '../model';
import { assignmentOf, evaluateAttributes } from './attributes';
import { flatten, referenceText } from './references';
import type { MutableResource } from './resource';

const lineOfDescent = (definition: Declarable | undefined): Declarable[] =>
  definition ? [definition, ...lineOfDescent(definition.parent)] : [];

const descendsFrom = (child: Declarable, ancestor: Declarable): boolean =>
  lineOfDescent(child.parent).includes(ancestor);

/** `File['a'] { ... }`, and the attributes of collectors: who may change what. */
export class Overrides {
  private readonly waiting = new Map<string, Override[]>();
  /** Once a collector's attributes have been applied, Puppet lets that definition and its subclasses override anything. */
  private readonly privileged = new Set<Declarable>();

  constructor(private readonly evaluator: Evaluator) {}

  evaluate(syntax: ResourceOverride, scope: Scope): Value {
    const targets = this.evaluator.evaluate(syntax.target, scope);
    const assignments = evaluateAttributes(this.evaluator, scope, syntax, syntax.attributes, {
      cause: 'override',
    });
    for (const reference of flatten([targets])) {
      const allowsClass = reference instanceof ClassType && this.evaluator.dialect.values === 'untyped';
      if (!allowsClass && !(reference instanceof ResourceType && reference.typeName !== 'Class')) {
        throw failure(
          syntax,
          'invalid-declaration',
          `Only a resource can be overridden, not ${puppetLiteral(reference)}.`,
        );
      }
      const target = referenceText(reference);
      const override = { target, syntax, source: scope.source, container: scope.resource, assignments };
      const resource = this.evaluator.catalog.findReference(target);
      if (resource) this.apply(override, this.declarationMeant(resource, scope.source));
      else this.waiting.set(target, [...(this.waiting.get(target) ?? []), override]);
    }
    return targets;
  }

  applyFromCollector(override: Override, resource: MutableResource): void {
    this.privileged.add(override.source);
    this.apply(override, resource);
  }

  /** Overrides that came before their resource apply at the very end, when a define has already run. */
  applyWaiting(resource: MutableResource): void {
    if (this.waiting.size === 0) return;
    const overrides = this.waiting.get(resource.ref);
    this.waiting.delete(resource.ref);
    for (const override of overrides ?? [])
      this.apply(override, this.declarationMeant(resource, override.source));
  }

  reportUnapplied(): void {
    for (const override of [...this.waiting.values()].flat()) {
      const facts = { code: 'invalid-override', because: 'no-target', override } as const;
      this.evaluator.log.add(problemAt(override.syntax, facts), override.container);
    }
  }

  /** Where a resource is declared twice, each declaration takes the overrides of its own subclasses. */
  private declarationMeant(resource: MutableResource, source: Declarable): MutableResource {
    const owned = ({ declaration }: MutableResource): boolean =>
      declaration.source === source || descendsFrom(source, declaration.source);
    return [resource, ...resource.duplicates].find(owned) ?? resource;
  }

  private outranks(source: Declarable, owner: Declarable): boolean {
    return descendsFrom(source, owner) || lineOfDescent(source).some((each) => this.privileged.has(each));
  }

  private apply(override: Override, resource: MutableResource): void {
    const { source, span } = resource.declaration;
    resource.overrides.push(override);
    if (override.source !== source && !this.outranks(override.source, source)) {
      const facts = { code: 'invalid-override', because: 'not-a-subclass', override, resource } as const;
      const problem = problemAt(override.syntax, facts, { related: relatedAt(span, 'Declared here') });
      this.evaluator.log.add(problem, override.container);
      return;
    }
    if (resource.evaluated && resource.definition) this.reportTooLate(override, resource);
    resource.checked = false;
    for (const assignment of override.assignments) this.applyOne(override, resource, assignment);
  }

  private reportTooLate(override: Override, resource: MutableResource): void {
    const { dialect, log } = this.evaluator;
    log.add(
      {
        severity: dialect.strict ? 'error' : 'warning',
        code: 'late-override',
        message: `${resource.ref} has already been evaluated, so its code does not see these values.`,
        place: placeOf(override.syntax),
        related: relatedAt(resource.declaration.span, 'Declared here'),
      },
      override.container,
    );
  }

  private applyOne(override: Override, resource: MutableResource, attempt: Assignment): void {
    const current = resource.parameters.get(attempt.name);
    if (!current) {
      resource.set(attempt);
      return;
    }
    // Puppet drops an override whose value equals a default in force, whatever the resource holds.
    if (this.isDefault(resource, attempt)) return;
    const replacesOwnDefault = attempt.source === current.source && this.isDefault(resource, current);
    if (!replacesOwnDefault && !this.outranks(attempt.source, current.source)) {
      this.reportClash(override, resource, current, attempt);
      return;
    }
    const value = attempt.appends ? flatten([current.value, attempt.value]) : attempt.value;
    const replacement = assignmentOf(attempt.name, value, { ...attempt, previous: current });
    resource.set(replacement);
  }

  private isDefault(resource: MutableResource, { name, value }: Assignment): boolean {
    if (this.evaluator.dialect.defaultsApply !== 'at-declaration') return false;
    return !!resource.scope?.defaultLayers(resource.type).some((layer) => {
      const assignment = layer.get(name);
      return assignment && strictEquals(assignment.value, value);
    });
  }

  private reportClash(
    override: Override,
    resource: MutableResource,
    current: Assignment,
    attempt: Assignment,
  ): void {
    const problem = problemAt(
      attempt.span ?? override.syntax,
      { code: 'invalid-override', because: 'already-set', override, resource, current, attempt },
      { related: relatedAt(current.span, 'Already set here') },
    );
    this.evaluator.log.add(problem, override.container);
  }
}
