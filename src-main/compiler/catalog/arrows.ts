import type { Ref } from '../../../src-shared/diagnostic';
import type { Expression, Relationship } from '../../language/ast';
import { isArray, parseType, puppetLiteral, WrapperType, type Value } from '../../values';
import { CallSite } from '../evaluation/call-site';
import type { Evaluator } from '../evaluation/evaluator';
import { failure, problemAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { Arrow, Assignment, Branch, Collection, Declarable, Operand, Origin } from '../model';
import { assignmentOf } from './attributes';
import { flatten, isReference, referenceText } from './references';
import type { MutableResource } from './resource';

interface PendingArrow {
  readonly arrow: Arrow;
  readonly source: Declarable;
  readonly inputs: readonly Origin[];
  readonly guard: Branch | undefined;
}

/** `->` and `~>`. They become `before` and `notify` at the end, when the collectors have their matches. */
export class Arrows {
  private readonly pending: PendingArrow[] = [];
  /** What a collector in the middle of a chain passes on if it matches nothing. */
  private readonly standIns = new Map<Collection, readonly Operand[]>();

  constructor(private readonly evaluator: Evaluator) {}

  evaluate(syntax: Relationship, scope: Scope): Value {
    const { evaluator } = this;
    const mark = evaluator.inputs.length;
    const leftValues = flatten([evaluator.evaluate(syntax.left, scope)]);
    const rightValues = flatten([evaluator.evaluate(syntax.right, scope)]);
    const left = this.operandsOf(leftValues, syntax.left, scope);
    const right = this.operandsOf(rightValues, syntax.right, scope);
    const [sources, targets] = syntax.operator.endsWith('>') ? [left, right] : [right, left];
    const arrow = {
      syntax,
      sources,
      targets,
      refresh: syntax.operator.includes('~'),
      container: scope.resource,
    };
    evaluator.history.arrows.push(arrow);
    this.pending.push({
      arrow,
      source: scope.source,
      inputs: evaluator.inputs.slice(mark),
      guard: evaluator.guard,
    });

    if (!evaluator.dialect.chainsSkipEmpty) return rightValues;
    const [only] = right;
    if (right.length === 1 && typeof only === 'object') this.standIns.set(only, left);
    return right.length === 0 ? leftValues : rightValues;
  }

  applyAll(): void {
    for (const pending of this.pending) {
      const { arrow } = pending;
      const targets = arrow.targets.map((operand) => referencesOf(operand));
      if (targets.every(({ length }) => length === 0)) continue;
      for (const operand of arrow.sources) {
        const sources = this.sourcesOf(operand)
          .map((reference) => this.resolve(reference, arrow))
          .filter((resource) => resource !== undefined);
        for (const references of sources.length > 0 ? targets : []) {
          const found = references.filter((reference) => this.resolve(reference, arrow));
          for (const resource of found.length > 0 ? sources : []) append(resource, found, pending);
        }
      }
    }
  }

  private operandsOf(values: readonly Value[], node: Expression, scope: Scope): Operand[] {
    return [...new Set(values.map((value) => this.operandOf(value, node, scope)))];
  }

  private operandOf(value: Value, node: Expression, scope: Scope): Operand {
    const { evaluator } = this;
    const collection = evaluator.collectors.behind(value);
    if (collection) return collection;
    if (typeof value === 'string' && evaluator.dialect.values === 'untyped') return value;
    const site = new CallSite(evaluator, scope, node);
    const type = typeof value === 'string' ? parseType(value, (name) => site.code.resolveType(name)) : value;
    const reference = type instanceof WrapperType && type.kind === 'Type' ? type.type : type;
    if (isReference(reference)) return referenceText(reference);
    throw failure(
      node,
      'invalid-relationship',
      `An arrow joins resources, and ${puppetLiteral(value)} is not one.`,
    );
  }

  private sourcesOf(operand: Operand): Ref[] {
    const standIns = typeof operand === 'object' && operand.matched.size === 0 && this.standIns.get(operand);
    return standIns ? standIns.flatMap((earlier) => this.sourcesOf(earlier)) : referencesOf(operand);
  }

  private resolve(reference: Ref, arrow: Arrow): MutableResource | undefined {
    const { catalog, log } = this.evaluator;
    const resource = catalog.findReference(reference);
    if (resource) return resource;
    if (!log.skippedCode) {
      const facts = { code: 'missing-dependency', arrow, reference } as const;
      log.add(problemAt(arrow.syntax.operatorSpan, facts), arrow.container);
    }
    return undefined;
  }
}

const referencesOf = (operand: Operand): Ref[] =>
  typeof operand === 'string'
    ? [operand]
    : [...operand.matched].filter((each) => !each.duplicateOf).map(({ ref }) => ref);

/** An array that is already there grows in place, and so for every resource that shares its assignment. */
function append(resource: MutableResource, targets: readonly Ref[], pending: PendingArrow): void {
  const { arrow, source, inputs, guard } = pending;
  const name = arrow.refresh ? 'notify' : 'before';
  let assignment: Assignment | undefined = resource.parameters.get(name);
  if (!assignment || !isArray(assignment.value)) {
    const earlier = assignment?.value ?? null;
    assignment = assignmentOf(name, earlier === null ? [] : [earlier], {
      cause: 'arrow',
      source,
      span: arrow.syntax.operatorSpan,
      inputs,
      guard,
      own: [],
      appends: true,
      previous: assignment,
    });
    resource.set(assignment);
  }
  // The first arrow takes a copy, since a variable or a cache may hold the array too.
  const grown = assignment.arrows ? (assignment.value as Value[]) : [...(assignment.value as Value[])];
  for (const target of targets) grown.push(target);
  assignment.value = grown;
  (assignment.arrows ??= []).push({ arrow, targets });
}
