import { isError, whyNotEvaluated } from '../../../../src-shared/diagnostic';
import { countOf } from '../../../../src-shared/wording';
import type { OneNode } from '../codebase-options';
import { note, paint } from '../output';

/** Says whether Catwalk stopped for a reason of its own, and tells the user so. */
export async function noteIfNotEvaluated({ api, at }: OneNode): Promise<boolean> {
  const stop = whyNotEvaluated((await api.call('node/problems', at)).diagnostics);
  if (stop) note(`${paint('yellow', 'not evaluated')}: ${at.node}: ${stop.message}`);
  return stop !== undefined;
}

/** An answer about a broken or incomplete compile must not pass for the whole truth. */
export async function noteCaveats({ api, at }: OneNode): Promise<void> {
  if (await noteIfNotEvaluated({ api, at })) return;
  const { diagnostics, incomplete } = await api.call('node/problems', at);
  const errors = diagnostics.filter(isError).length;
  if (errors > 0)
    note(`${paint('red', 'error')}: ${at.node} has ${countOf(errors, 'error')}; see 'catwalk check'.`);
  if (incomplete)
    note(
      `${paint('yellow', 'incomplete')}: ${at.node}: some of it cannot be known offline; see 'catwalk check'.`,
    );
}
