/** Runs a list of statements, as passages wherever it can. */
import type { Expression } from '../../../language/ast';
import type { Value } from '../../../values';
import type { Evaluator } from '../evaluator';
import { Abort } from '../problems';
import type { Scope } from '../scope';
import { canBeginPassage } from './conditions';
import { Recorder } from './recorder';
import { Replay } from './replay';
import type { Shelf, Versions } from './shelf';

/** Evaluates one statement, and leaves its origins in the evaluator's inputs. */
type Run = (statement: Expression) => Value;

/** Gives the value of the last. Only that one's origins stay in the evaluator's inputs. */
export function runStatements(
  evaluator: Evaluator,
  scope: Scope,
  statements: readonly Expression[],
  run: Run,
): Value {
  const { shelf } = evaluator;
  const mark = evaluator.inputs.length;
  let value: Value = null;
  for (let at = 0, statement; (statement = statements[at]);) {
    evaluator.dropInputs(mark);
    const done =
      shelf && canBeginPassage(evaluator, scope) && runPassage(evaluator, scope, shelf, statements, at, run);
    value = done ? done.value : run(statement);
    at += done ? done.length : 1;
  }
  return value;
}

interface Done {
  readonly value: Value;
  /** In statements. */
  readonly length: number;
}

/** Undefined if the statement is simply to be evaluated. */
function runPassage(
  evaluator: Evaluator,
  scope: Scope,
  shelf: Shelf,
  statements: readonly Expression[],
  start: number,
  run: Run,
): Done | undefined {
  const [first, { title }] = [statements[start] as Expression, scope.resource];
  const known = shelf.find(first, title);
  let steady = Infinity;
  for (const passage of known?.passages ?? []) {
    const outcome = new Replay(evaluator, scope, passage).run();
    if (outcome.kind === 'reused') {
      known?.noteUse(passage);
      return { value: outcome.value, length: passage.length };
    }
    if (outcome.kind === 'misled') {
      known?.forget();
      evaluator.attempt.giveUp();
      throw new Abort();
    }
    steady = Math.min(steady, outcome.statement);
  }
  const differing = statements[start + steady];
  if (differing) shelf.unsteady.add(differing);
  const records = known ? known.isWorthRecording : shelf.compiles > 1 || evaluator.attempt.recordsAll;
  return records
    ? record(evaluator, scope, shelf, known ?? shelf.open(first, title), statements.slice(start), run)
    : undefined;
}

/** Goes on to the end of the list, to a statement that is unsteady, or through one that cannot be recorded. */
function record(
  evaluator: Evaluator,
  scope: Scope,
  shelf: Shelf,
  versions: Versions,
  statements: readonly Expression[],
  run: Run,
): Done {
  const mark = evaluator.inputs.length;
  const recorder = new Recorder(evaluator, scope, (passage) =>
    passage ? shelf.add(versions, passage) : versions.stopRecording(),
  );
  let [value, length]: [Value, number] = [null, 0];
  evaluator.recorder = recorder;
  try {
    for (const statement of statements) {
      const isUnsteady = shelf.unsteady.has(statement);
      if (isUnsteady && length > 0) break;
      evaluator.dropInputs(mark);
      value = run(statement);
      recorder.endStatement(
        ++length === statements.length ? { value, inputs: evaluator.inputs.slice(mark) } : undefined,
      );
      if (isUnsteady || evaluator.recorder !== recorder) break;
    }
  } finally {
    recorder.abandon();
  }
  return { value, length };
}
