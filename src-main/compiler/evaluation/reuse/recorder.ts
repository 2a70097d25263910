import type { Access, Expression, Variable } from '../../../language/ast';
import type { Span } from '../../../language';
import { isHash, type Value } from '../../../values';
import type { Batch } from '../../catalog/declarations';
import { catalogTypeName, type Declared } from '../../catalog/resource';
import type { Recording, RubyNote } from '../../context';
import type { Binding, Origin } from '../../model';
import { CallSite } from '../call-site';
import type { Evaluator, Warning } from '../evaluator';
import type { Scope } from '../scope';
import { areGlobalsBare, scopesAround, Untouched } from './conditions';
import { type Lengths, lengthsOf, type Notes, passageOf } from './keeping';
import { GUARD_SLOT, type Passage, type Role, type Step, type VariableStep } from './passage';
import { isPlainToDeclare, type Question, QUESTIONS } from './questions';

/** Their facts are only words. */
const PLAIN_WARNINGS: readonly Warning['code'][] = ['logged', 'numeric-coercion'];

function isInFrames({ frame: innermost }: Scope, binding: Binding): boolean {
  for (let frame = innermost; frame; frame = frame.outer)
    if (frame.variables.get(binding.name) === binding) return true;
  return false;
}

/**
 * Watches statements as they are evaluated. Whatever it has no method for must call `abandon`, which ends the passage
 * before the statement in progress.
 */
export class Recorder implements Recording {
  /** In statements that are complete. */
  length = 0;
  readonly notes: Notes;
  private readonly hasBareGlobals: boolean;
  private readonly errors: number;
  private readonly assigned = new Set<Binding>();
  private readonly declaredTypes = new Set<string>();
  /** What need not be asked again, for each role. */
  private readonly asked = [0, 1, 2].map(() => new Map<unknown, Set<string>>());
  /** The read that an index may yet narrow, and the expression that made it. */
  private latest: { step: VariableStep; node?: Expression } | undefined;
  private complete: Lengths | undefined;

  constructor(
    private readonly evaluator: Evaluator,
    scope: Scope,
    private readonly onEnd: (passage: Passage | undefined) => void,
  ) {
    const scopes = scopesAround(evaluator, scope);
    const borrowed = new Map<Origin | undefined, number>([[evaluator.guard, GUARD_SLOT]]);
    const lists = { steps: [], assigned: [], batches: [], reads: [], literals: [], optionalCode: [] };
    this.notes = { scopes, borrowed, usesGlobals: false, ...lists, start: lengthsOf(evaluator, lists) };
    this.hasBareGlobals = areGlobalsBare(scopes);
    this.errors = evaluator.log.errors;
  }

  /** `result` is given for the last statement of a block. */
  endStatement(result?: Lengths['result']): void {
    const { evaluator, notes } = this;
    if (evaluator.recorder !== this) return;
    if (evaluator.log.errors > this.errors || notes.scopes[0].captures || !evaluator.ruby.isAtRest)
      return this.abandon();
    this.complete = { ...lengthsOf(evaluator, notes), result };
    this.length++;
  }

  abandon(): void {
    const { evaluator, notes, complete, length } = this;
    if (evaluator.recorder !== this) return;
    evaluator.recorder = undefined;
    this.onEnd(complete && passageOf(evaluator, notes, complete, length));
  }

  ask<Found>(question: Question<Found>, site: CallSite, name: string): Found {
    const { evaluator } = this;
    const role = this.roleOf(site.scope);
    if (evaluator.recorder !== this || !this.isNew(role, question, name)) return question.find(site, name);

    const untouched = new Untouched(evaluator);
    let value: Value | undefined;
    evaluator.recorder = undefined;
    try {
      const found = question.find(site, name);
      value = untouched.holds ? question.summarise(found) : undefined;
      return found;
    } finally {
      evaluator.recorder = this;
      if (value === undefined) this.abandon();
      else
        this.notes.steps.push({
          kind: 'question',
          question,
          name,
          value,
          role,
          span: site.span,
          statement: this.length,
        });
    }
  }

  noteRuby(note: RubyNote, span: Span, type?: string): Value {
    if (type !== undefined) this.beforeLookingFor(type);
    return QUESTIONS.ruby.ask(new CallSite(this.evaluator, this.notes.scopes[0], span), JSON.stringify(note));
  }

  /** The passage's own resources are not yet in the catalog when it is checked. */
  beforeLookingFor(type: string): void {
    if (this.declaredTypes.has(type.replace(/^::/, '').toLowerCase())) this.abandon();
  }

  noteLookup(
    kind: VariableStep['kind'],
    scope: Scope,
    name: string,
    span: Span,
    binding: Binding | undefined,
  ): void {
    const { scopes, borrowed, steps } = this.notes;
    this.latest = undefined;
    const role = this.roleOf(scope);
    if (
      binding &&
      (this.assigned.has(binding) || isInFrames(scope, binding) || isInFrames(scopes[0], binding))
    )
      return;
    const value = binding?.value ?? null;
    if (!isHash(value) && !this.isNew(role, kind, name)) return;
    if (binding && !borrowed.has(binding)) borrowed.set(binding, borrowed.size);
    const slot = binding && borrowed.get(binding);
    const step: Step = { kind, name, slot, keys: [], value, role, span, statement: this.length };
    steps.push(step);
    if (isHash(value)) this.latest = { step };
  }

  /** Follows the lookup of a variable that is written in the code. */
  noteRead(variable: Variable, binding: Binding, scope: Scope): void {
    this.notes.reads.push({ variable, binding, role: this.roleOf(scope) });
    if (this.latest) this.latest.node = variable;
  }

  /** To be called once the target has been evaluated. What it gives takes the keys. */
  narrowing(node: Access): ((keys: readonly Value[]) => void) | undefined {
    if (this.latest?.node !== node.target) return undefined;
    const { step } = this.latest;
    return ([key, ...more]) => {
      if (typeof key !== 'string' || more.length > 0 || !isHash(step.value)) return;
      step.keys.push(key);
      step.value = step.value.get(key) ?? null;
      this.latest = { step, node };
    };
  }

  /** Only the passage's own scope, or the function or template that is running, has captures that the passage made. */
  noteCaptures(scope: Scope, reader: Scope): void {
    if (scope !== reader || (scope !== this.notes.scopes[0] && !scope.frame)) this.abandon();
  }

  noteAssignment(scope: Scope, binding: Binding): void {
    if (scope.frame) return;
    if (scope !== this.notes.scopes[0]) return this.abandon();
    this.assigned.add(binding);
    this.notes.assigned.push(binding);
  }

  noteBatch(scope: Scope, batch: Batch, type: Declared): void {
    if (!isPlainToDeclare(type)) return this.abandon();
    this.declaredTypes.add(catalogTypeName(type).toLowerCase());
    this.notes.batches.push({ batch, role: this.roleOf(scope) });
  }

  /** A warning is given as the passage is checked, so it cannot follow a declaration, which may then fail. */
  noteWarning(scope: Scope, warning: Warning): void {
    if (!PLAIN_WARNINGS.includes(warning.code) || this.notes.batches.length > 0) return this.abandon();
    const span = this.evaluator.statement;
    this.notes.steps.push({
      kind: 'warning',
      warning,
      role: this.roleOf(scope),
      span,
      statement: this.length,
    });
  }

  /** What it gives for a scope that has no role is never kept. */
  private roleOf(scope: Scope): Role {
    const { notes } = this;
    if (scope === notes.scopes[0]) return 0;
    notes.usesGlobals = true;
    if (!this.hasBareGlobals || !notes.scopes.includes(scope)) this.abandon();
    return scope === notes.scopes[1] ? 1 : 2;
  }

  private isNew(role: Role, kind: unknown, name: string): boolean {
    const asked = this.asked[role];
    const names = asked?.get(kind) ?? new Set();
    asked?.set(kind, names);
    return names.size < names.add(name).size;
  }
}
