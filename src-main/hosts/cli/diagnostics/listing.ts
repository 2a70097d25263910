/** A list of problems at a terminal, in which warnings do not bury what matters. */
import { groupBy } from '../../../../src-shared/collections';
import {
  type Diagnostic,
  isError,
  isOwnStop,
  type SharedDiagnostic,
} from '../../../../src-shared/diagnostic';
import { countOf, listOf } from '../../../../src-shared/wording';
import type { LocalClient } from '../../../workbench/local-client';
import type { OptionSpecs } from '../command';
import { paint, placeText, print } from '../output';
import { MARGIN, sourcesFor } from './excerpt';
import { diagnosticLines, quotedBy } from './text';

export const VERBOSE_OPTION = {
  verbose: { help: "Show every repeated warning, and third parties' deprecations" },
} as const satisfies OptionSpecs;

/** Up to this many alike are shown in full. */
const FEW = 2;

/** Such as "1 error and 2 warnings". Undefined for none. */
export function countsOf(diagnostics: readonly Diagnostic[]): string | undefined {
  const counts = ['error', 'warning', 'hint'].flatMap((severity) => {
    const { length } = diagnostics.filter((each) => each.severity === severity && !isOwnStop(each));
    return length > 0 ? [countOf(length, severity)] : [];
  });
  return counts.length > 0 ? listOf(counts) : undefined;
}

/** Each list starts with the one that is shown, and goes on with those that it stands for. */
function folded(diagnostics: readonly SharedDiagnostic[]): [SharedDiagnostic, ...SharedDiagnostic[]][] {
  const groups = groupBy(diagnostics, (each) =>
    isError(each) || each.fixes?.length ? each : `${each.code} ${each.topic ?? each.message}`,
  );
  return [...groups.values()].flatMap((group) =>
    group.length > FEW ? [group] : group.map((each): [SharedDiagnostic] => [each]),
  );
}

const placesOf = (diagnostics: readonly Diagnostic[]): string =>
  listOf([...new Set(diagnostics.flatMap(({ file, line }) => (file ? placeText({ file, line }) : [])))]);

function restLine(first: Diagnostic, rest: readonly Diagnostic[]): string {
  const places = placesOf(rest);
  const what = first.topic ? `${first.topic}: ${rest.length} more` : `${rest.length} more like this`;
  return `${MARGIN} = ${what}${places && `, at ${places}`}. --verbose lists them.`;
}

export async function printDiagnostics(
  api: LocalClient,
  diagnostics: readonly SharedDiagnostic[],
  { rev, nodes, verbose }: { rev: string | undefined; nodes: readonly string[]; verbose: boolean },
): Promise<void> {
  if (diagnostics.length === 0) return;
  const deprecations = diagnostics.filter((each) => !verbose && each.thirdPartyDeprecation);
  const groups = verbose
    ? diagnostics.map((each): [SharedDiagnostic] => [each])
    : folded(diagnostics.filter((each) => !each.thirdPartyDeprecation));
  const sources = await sourcesFor(api, rev, quotedBy(groups.map(([first]) => first)));
  for (const [first, ...rest] of groups) {
    const lines = diagnosticLines(first, sources, nodes.length);
    print(`${[...lines, ...(rest.length > 0 ? [restLine(first, rest)] : [])].join('\n')}\n`);
  }
  if (deprecations.length === 0) return;
  const modules = listOf([...new Set(deprecations.flatMap((each) => each.thirdPartyDeprecation ?? []))]);
  const count = countOf(deprecations.length, 'deprecation');
  print(
    `${paint('dim', `Not shown: ${count} inside third-party modules (${modules}). --verbose lists them.`)}\n`,
  );
}
