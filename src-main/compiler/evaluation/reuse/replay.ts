/** Checks a passage's reads in this compile, and if they hold, has its effects. */
import { isHash, type Value } from '../../../values';
import { assignmentOf } from '../../catalog/attributes';
import { declareBatch } from '../../catalog/declarations';
import type { Assignment, Binding, Branch, Operation, Origin } from '../../model';
import { NO_INPUTS } from '../../origins';
import { CallSite } from '../call-site';
import type { Evaluator } from '../evaluator';
import { Abort, Skip } from '../problems';
import type { Scope } from '../scope';
import { findInTemplate, findInCode, wasLost } from '../variables';
import { areGlobalsBare, scopesAround, Untouched } from './conditions';
import { Counterparts } from './kept-values';
import {
  type BlankBatch,
  type BlankOrigin,
  GUARD_SLOT,
  type Passage,
  type Scopes,
  type Slot,
  type Step,
  type VariableStep,
} from './passage';

export type Outcome =
  | { readonly kind: 'reused'; readonly value: Value }
  /** `statement` is the position of the first whose reads differ. */
  | { readonly kind: 'differs'; readonly statement: number }
  /** Something happened that evaluating would have met at another point, so this compile cannot be used. */
  | { readonly kind: 'misled' };

export class Replay {
  private readonly scopes: Scopes;
  private readonly values: Counterparts;
  private readonly origins: (Origin | undefined)[];
  private readonly lists: (readonly Origin[] | undefined)[];
  private isMisled = false;

  constructor(
    private readonly evaluator: Evaluator,
    scope: Scope,
    private readonly passage: Passage,
  ) {
    this.scopes = scopesAround(evaluator, scope);
    this.values = new Counterparts(passage.values, evaluator.ruby);
    this.origins = new Array<Origin | undefined>(passage.borrowed + passage.origins.length);
    this.origins[GUARD_SLOT] = evaluator.guard;
    this.lists = new Array<undefined>(passage.lists.length);
  }

  /**
   * Steps are taken in their order, and no further than the first that differs. Until then evaluating would take the
   * same ones, so a passage that differs leaves no trace of its own.
   */
  run(): Outcome {
    const { evaluator, passage } = this;
    const { work, log } = evaluator;
    if (!this.suits()) return { kind: 'differs', statement: 0 };
    const workBefore = work.steps;
    try {
      const differing = passage.steps.find((step) => !this.holds(step));
      if (differing)
        return this.isMisled ? { kind: 'misled' } : { kind: 'differs', statement: differing.statement };
      const problems = log.problems.length;
      const value = this.haveEffects();
      work.count(Math.max(0, passage.work - (work.steps - workBefore)));
      return log.problems.length === problems ? { kind: 'reused', value } : { kind: 'misled' };
    } catch (thrown) {
      if (thrown instanceof Abort && !thrown.problem && evaluator.whatIf.isCancelled?.()) throw thrown;
      return { kind: 'misled' };
    }
  }

  private suits(): boolean {
    const { evaluator, passage, scopes } = this;
    const [own, node, top] = scopes;
    return (
      evaluator.depth <= passage.depth &&
      (passage.nodeIsTop === undefined || (passage.nodeIsTop === (node === top) && areGlobalsBare(scopes))) &&
      passage.effects.assigned.every(({ name }) => !own.variables.has(name))
    );
  }

  private holds(step: Step): boolean {
    const { evaluator } = this;
    const scope = this.scopes[step.role];
    if (step.kind === 'warning') {
      evaluator.warn(scope, step.warning);
      return true;
    }
    if (step.kind !== 'question') return this.readHolds(step, scope);
    const untouched = new Untouched(evaluator);
    let answer;
    try {
      answer = step.question.answer(new CallSite(evaluator, scope, step.span), step.name);
    } catch (thrown) {
      // A file that is known to be broken says so whenever it is asked for.
      if (!(thrown instanceof Skip)) throw thrown;
    }
    this.isMisled = !untouched.holds;
    return !this.isMisled && answer !== undefined && this.values.match(step.value, answer);
  }

  private readHolds({ kind, name, span, slot, keys, value }: Step & VariableStep, scope: Scope): boolean {
    const { evaluator, origins } = this;
    const binding = (kind === 'variable' ? findInCode : findInTemplate)(evaluator, scope, name, span);
    if (!binding || slot === undefined)
      return !binding && slot === undefined && wasLost(evaluator, scope, name) !== true;
    if ((origins[slot] ??= binding) !== binding || evaluator.ruby.hasSet(binding)) return false;
    let now = binding.value;
    for (const key of keys) {
      if (!isHash(now)) return false;
      now = now.get(key) ?? null;
    }
    return this.values.match(value, now);
  }

  private haveEffects(): Value {
    const { evaluator, passage, scopes, origins } = this;
    const { effects } = passage;
    const { history } = evaluator;
    const { renew } = this.values;
    let next = passage.borrowed;
    for (const blank of passage.origins) origins[next++] = this.filled(blank);

    for (const { name, slot } of effects.assigned) scopes[0].variables.set(name, origins[slot] as Binding);
    for (const slot of effects.operations) history.operations.push(origins[slot] as Operation);
    for (const slot of effects.branches) history.branches.push(origins[slot] as Branch);
    for (const batch of effects.batches) this.declare(batch);
    for (const { file, span, output, container } of effects.renderings)
      history.renderings.push({ file, span, output: renew(output), container: scopes[container].resource });
    for (const { ref, span, container } of effects.failedGuards)
      history.failedGuards.push({ ref, span, container: scopes[container].resource });
    for (const span of effects.optionalCode) history.optionalCode.add(span);
    history.reads.addLater(() =>
      effects.reads.map(({ variable, slot, role }) => ({
        variable,
        binding: origins[slot] as Binding,
        container: scopes[role].resource,
      })),
    );
    evaluator.literals.addAll(effects.literals);
    evaluator.reach(passage.reached);
    for (const input of this.listAt(effects.result.inputs)) evaluator.inputs.push(input);
    return renew(effects.result.value);
  }

  /** The catalog is changed as it always is, so defaults, tags and clashes are those of this compile. */
  private declare({ role, typeName, form, titles, assignments, declaration }: BlankBatch): void {
    const { scopes, origins } = this;
    declareBatch(this.evaluator, scopes[role], {
      typeName,
      form,
      titles: this.values.renew(titles),
      assignments: assignments.map((slot) => origins[slot] as Assignment),
      declaration: {
        form: declaration.form,
        span: declaration.span,
        syntax: declaration.syntax,
        container: scopes[declaration.container].resource,
        source: scopes[declaration.source].source,
        inputs: this.listAt(declaration.inputs),
        guard: this.guardAt(declaration.guard),
      },
    });
  }

  private filled(blank: BlankOrigin): Origin {
    const { renew } = this.values;
    switch (blank.origin) {
      case 'variable': {
        const { name, value, span, inputs, guard } = blank;
        return {
          origin: 'variable',
          name,
          value: renew(value),
          span,
          inputs: this.listAt(inputs),
          guard: this.guardAt(guard),
        };
      }
      case 'branch': {
        const { node, value, taken, inputs, guard, container } = blank;
        return {
          origin: 'branch',
          node,
          value: renew(value),
          taken,
          inputs: this.listAt(inputs),
          guard: this.guardAt(guard),
          container: this.scopes[container].resource,
        };
      }
      case 'assignment': {
        const { cause, name, value, appends, span, syntax, source, inputs, guard } = blank;
        return assignmentOf(name, renew(value), {
          cause,
          appends,
          span,
          syntax,
          source: this.scopes[source].source,
          inputs: this.listAt(inputs),
          guard: this.guardAt(guard),
        });
      }
      case 'operation': {
        const { kind, args, given, read, result, secrets, failure } = blank;
        return {
          origin: 'operation',
          kind,
          args: renew(args),
          given: this.listAt(given),
          read: this.listAt(read),
          result: renew(result),
          secrets,
          failure,
        };
      }
      default:
        return blank;
    }
  }

  private guardAt(slot: Slot | undefined): Branch | undefined {
    return slot === undefined ? undefined : (this.origins[slot] as Branch);
  }

  private listAt(list: Slot): readonly Origin[] {
    const slots = this.passage.lists[list];
    if (!slots?.length) return NO_INPUTS;
    return (this.lists[list] ??= slots.map((slot) => this.origins[slot] as Origin));
  }
}
