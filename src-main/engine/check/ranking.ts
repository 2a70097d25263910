/** A fix is found on one node. What it does to the others decides which is offered first. */
import type { Fix, SharedDiagnostic } from '../../../src-shared/diagnostic';
import { bySafety, describeEditEffect, type EditEffect } from '../../../src-shared/edit-effect';
import { effectOf } from '../edits/effect';
import type { Fleet } from '../fleet/each-node';
import { addressOf } from './problems';

/** Of one fix on one node. A mere report must not take many times as long as its compiles. */
const MOST_COMPARISONS = 300;

const NOT_COMPARED = 'Its effect on other nodes is compared only by --fix and in the window.';

async function rankedFixes(fleet: Fleet, diagnostic: SharedDiagnostic): Promise<Fix[]> {
  const compared: { fix: Fix; effect: EditEffect }[] = [];
  for (const fix of diagnostic.fixes ?? [])
    compared.push({ fix, effect: await effectOf(fleet, fix, { problem: addressOf(diagnostic) }) });
  return compared
    .sort((one, other) => bySafety(one.effect, other.effect))
    .map(({ fix, effect }) => ({ ...fix, effect: describeEditEffect(effect) }));
}

export async function withRankedFixes(
  fleet: Fleet,
  diagnostics: readonly SharedDiagnostic[],
): Promise<SharedDiagnostic[]> {
  if (fleet.nodes.length < 2) return [...diagnostics];
  const results: SharedDiagnostic[] = [];
  let comparisons = 0;
  for (const diagnostic of diagnostics) {
    const { fixes = [] } = diagnostic;
    comparisons += fixes.length * fleet.nodes.length;
    if (fixes.length === 0) results.push(diagnostic);
    else if (comparisons > MOST_COMPARISONS)
      results.push({ ...diagnostic, fixes: fixes.map((fix) => ({ ...fix, effect: NOT_COMPARED })) });
    else results.push({ ...diagnostic, fixes: await rankedFixes(fleet, diagnostic) });
  }
  return results;
}
