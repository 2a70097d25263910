import type { CheckReport } from '../../../src-shared/api/local';
import { type Basis, type FleetGap, gapAsDiagnostic } from '../../../src-shared/basis';
import type { SharedDiagnostic } from '../../../src-shared/diagnostic';
import type { Codebase } from '../codebase';
import { basisFor } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { Baseline } from './baseline';
import { beyondNodes, fileProblems } from './file-problems';
import { sharedDiagnostics, statusesOf, type Survey, withFixes } from './problems';
import { withRankedFixes } from './ranking';

const incompleteNodes = (survey: Survey): string[] =>
  [...survey].filter(([, { incomplete }]) => incomplete).map(([node]) => node);

/** Only that of empty catalogs is about particular nodes. */
const gapsAsProblems = (gaps: readonly FleetGap[], { empty }: Basis): SharedDiagnostic[] =>
  gaps.map((gap) => ({ ...gapAsDiagnostic(gap), nodes: gap.code === 'empty-catalog' ? empty : [] }));

export interface CheckScope {
  /** Also validate the codebase's own files. */
  readonly files?: boolean | undefined;
  /** Leave out the problems that this has too. */
  readonly since?: Snapshot | undefined;
}

export async function checkReport(
  codebase: Codebase,
  snapshot: Snapshot,
  survey: Survey,
  { files = false, since }: CheckScope = {},
): Promise<CheckReport> {
  const [basis, ofFiles, baseline] = await Promise.all([
    basisFor({ codebase, snapshot }, statusesOf(survey)),
    files ? fileProblems(codebase, snapshot) : [],
    since && Baseline.of(codebase, since, [...survey.keys()], files),
  ]);
  const { nodes: known } = await codebase.nodes(snapshot);
  const ofNodes = await withRankedFixes(
    { codebase, snapshot, nodes: [...new Set([...survey.keys(), ...known])] },
    await withFixes(codebase, snapshot, sharedDiagnostics(baseline?.newOnNodes(survey) ?? survey)),
  );
  const met = [...survey.values()].flatMap(({ diagnostics }) => diagnostics);
  const diagnostics = [
    ...ofNodes,
    ...beyondNodes(baseline?.newInFiles(ofFiles) ?? ofFiles, met),
    ...gapsAsProblems(baseline?.newGaps(basis.gaps) ?? basis.gaps, basis),
  ];
  return { diagnostics, incomplete: incompleteNodes(survey), basis };
}
