import { isError, whyNotEvaluated } from '../../../../src-shared/diagnostic';
import { countOf } from '../../../../src-shared/wording';
import type { Codebase } from '../../../engine/codebase';
import type { Target } from '../../../engine/snapshot';
import { note, paint } from '../output';

/** Says whether Catwalk stopped for a reason of its own, and tells the user so. */
export async function noteIfNotEvaluated(codebase: Codebase, target: Target): Promise<boolean> {
  const stop = whyNotEvaluated((await codebase.run('check/diagnose', target)).diagnostics);
  if (stop) note(`${paint('yellow', 'not evaluated')}: ${target.node}: ${stop.message}`);
  return stop !== undefined;
}

/** An answer about a broken or incomplete compile must not pass for the whole truth. */
export async function noteCaveats(codebase: Codebase, target: Target): Promise<void> {
  if (await noteIfNotEvaluated(codebase, target)) return;
  const { diagnostics, incomplete } = await codebase.run('check/diagnose', target);
  const errors = diagnostics.filter(isError).length;
  if (errors > 0)
    note(`${paint('red', 'error')}: ${target.node} has ${countOf(errors, 'error')}; see 'catwalk check'.`);
  if (incomplete)
    note(
      `${paint('yellow', 'incomplete')}: ${target.node}: some of it cannot be known offline; see 'catwalk check'.`,
    );
}
