import type { PlainCode } from '../../../src-shared/codes';
import type { Diagnostic, Place, Related } from '../../../src-shared/diagnostic';
import { placeOf, type Span } from '../../language';
import { factsFrom, PuppetError, type ErrorFacts } from '../../values';
import { Jump, PlacedError } from '../context';
import { headlineOf } from '../headline';
import type { Problem, ProblemFacts, Resource } from '../model';

export interface Particulars {
  readonly related?: readonly Related[];
}

/** An error with its place settled, on its way up to the statement that it ends. */
export class EvaluationError {
  constructor(readonly problem: Problem) {}
}

/** Ends a statement in silence, because the reason has been reported already. */
export class Skip {
  readonly reported = true;

  /** `failure` is the message of an error that was reported as a warning. */
  constructor(readonly failure?: string) {}
}

/** A `Skip` for want of a module, or of a variable that skipped code sets. The statements beside this one still run. */
export class ModuleSkip extends Skip {}

/** Ends the whole compile. */
export class Abort {
  constructor(readonly problem?: Problem) {}
}

const placeOrNone = (span: Span | undefined): Place => (span ? placeOf(span) : {});

export const placeOnly = ({ file, line, column, endLine, endColumn }: Place): Place => ({
  file,
  line,
  column,
  endLine,
  endColumn,
});

export const relatedAt = (span: Span | undefined, message: string): Related[] =>
  span ? [{ ...placeOf(span), message }] : [];

export function problemAt(
  span: Span | undefined,
  facts: ProblemFacts,
  { related = [] }: Particulars = {},
): Problem {
  return { ...facts, severity: 'error', message: headlineOf(facts), place: placeOrNone(span), related };
}

/** For a problem that is worded where it is met. */
export const errorAt = (
  span: Span | undefined,
  facts: PlainCode | ErrorFacts,
  message: string,
  more?: Particulars,
): Problem => problemAt(span, { ...factsFrom(facts), message }, more);

export const failure = (
  span: Span | undefined,
  facts: PlainCode | ErrorFacts,
  message: string,
  more?: Particulars,
): EvaluationError => new EvaluationError(errorAt(span, facts, message, more));

export const pastLimit = (span: Span | undefined, message: string): Abort =>
  new Abort(errorAt(span, 'limit', message));

/** A limit that Puppet has too, so that the fault is the code's. */
export const pastPuppetsLimit = (span: Span | undefined, message: string): Abort =>
  new Abort({ ...errorAt(span, 'limit', message), puppetFailsToo: true });

/** Gives an error that has no place yet the place of the expression that raised it. */
export function located(error: unknown, span: Span | undefined): unknown {
  if (!(error instanceof Error)) return error;
  if (error instanceof PuppetError) {
    const problem = errorAt(span, error.facts, error.message);
    return error.code === 'limit' ? new Abort(problem) : new EvaluationError(problem);
  }
  if (error instanceof PlacedError) {
    const { facts, message, place } = error;
    const related = [...error.related, ...relatedAt(span, 'Reached from here')];
    return new EvaluationError({ ...facts, severity: 'error', message, place, related });
  }
  if (error instanceof RangeError) {
    return pastLimit(span, `This is too deeply nested or too large to evaluate (${error.message}).`);
  }
  return failure(span, 'internal', `Catwalk failed here, through a fault of its own: ${error.message}`);
}

/** Adds places to any failure of `work`. */
export function withRelated<T>(related: () => readonly Related[], work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof EvaluationError)) throw error;
    throw new EvaluationError({ ...error.problem, related: [...error.problem.related, ...related()] });
  }
}

const strayJump = ({ kind, span }: Jump): EvaluationError =>
  failure(span, 'illegal-jump', `${kind}() is used where there is nothing for it to leave.`);

export class ProblemLog {
  readonly problems: Problem[] = [];
  /** Set once a statement has been left unfinished. */
  skippedCode = false;
  errors = 0;
  private readonly seen = new Set<string>();

  constructor(private readonly mostErrors: number) {}

  /** A loop or a define meets the same problem many times; it is kept once. */
  add(problem: Problem, container?: Resource): void {
    const { file, line, column } = problem.place;
    const key = `${file}:${line}:${column}:${problem.message}`;
    if (this.seen.has(key)) return;
    this.seen.add(key);
    this.problems.push({ container, ...problem });
    if (problem.severity === 'error' && ++this.errors === this.mostErrors) throw new Abort();
  }

  /** Records why the compile ended early. */
  abandon(problem: Problem | undefined): void {
    this.skippedCode = true;
    if (problem) this.problems.push(problem);
  }

  addDiagnostic(diagnostic: Diagnostic<PlainCode>): void {
    const { severity, code, message, related, fixes } = diagnostic;
    this.add({ severity, code, message, related, place: placeOnly(diagnostic), repairs: fixes });
  }

  /** Runs one step and reports its failure rather than passing it on. Says whether the step finished. */
  attempt(span: Span | undefined, container: Resource | undefined, step: () => void): boolean {
    try {
      step();
      return true;
    } catch (thrown) {
      this.report(thrown, span, container);
      this.skippedCode = true;
      return false;
    }
  }

  /** Like `attempt`, for a step whose failure leaves no code undone. */
  check(span: Span, step: () => void): void {
    try {
      step();
    } catch (thrown) {
      this.report(thrown, span, undefined);
    }
  }

  /** Records a fault of the code. Anything else, such as a jump or an abort, is thrown again. */
  report(thrown: unknown, span: Span | undefined, container: Resource | undefined): void {
    const error = located(thrown, span);
    if (error instanceof EvaluationError) this.add(error.problem, container);
    else if (!(error instanceof Skip)) throw error;
  }

  /** The same at the outermost level, where a jump has nowhere left to go. */
  attemptOutermost(span: Span | undefined, container: Resource | undefined, step: () => void): boolean {
    return this.attempt(span, container, () => {
      try {
        step();
      } catch (error) {
        throw error instanceof Jump ? strayJump(error) : error;
      }
    });
  }
}
