/** What must hold around a passage, both when it is recorded and when it is reused. */
import type { Evaluator } from '../evaluator';
import type { Scope } from '../scope';
import type { Scopes } from './passage';

export const scopesAround = ({ top }: Evaluator, own: Scope): Scopes => [own, own.enclosing ?? own, top];

/** A function hides top scope's lambda variables, which a later check of its reads would not. */
export const areGlobalsBare = ([, node, top]: Scopes): boolean => !node.frame && !top.frame;

/**
 * The statements stand in no lambda, function or template, and no Ruby waits for them.
 * Nor can they reach their own variables through a subclass, which a check of their reads would miss.
 */
export const canBeginPassage = ({ recorder, attempt, ruby }: Evaluator, scope: Scope): boolean =>
  !recorder && !scope.frame && !scope.captures && !scope.isInherited && attempt.reuses && ruby.isAtRest;

/** Tells whether loading code has done more than load it. */
export class Untouched {
  private readonly before: number;
  private readonly wasAtRest: boolean;

  constructor(private readonly evaluator: Evaluator) {
    this.before = this.traces;
    this.wasAtRest = evaluator.ruby.isAtRest;
  }

  get holds(): boolean {
    return this.traces === this.before && this.evaluator.ruby.isAtRest === this.wasAtRest;
  }

  /** Each of these only grows. */
  private get traces(): number {
    const { inputs, history, unknowns, log, catalog } = this.evaluator;
    return (
      inputs.length + history.operations.length + unknowns.length + log.errors + catalog.resources.length
    );
  }
}
