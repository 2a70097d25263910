import type { CheckReport } from '../../../src-shared/api/local';
import { type Basis, gapAsDiagnostic } from '../../../src-shared/basis';
import type { SharedDiagnostic } from '../../../src-shared/diagnostic';
import type { Codebase } from '../codebase';
import { basisFor } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { sharedDiagnostics, type Survey, withFixes } from './problems';
import { withRankedFixes } from './ranking';

const incompleteNodes = (survey: Survey): string[] =>
  [...survey].filter(([, { incomplete }]) => incomplete).map(([node]) => node);

/** Only that of empty catalogs is about particular nodes. */
const gapsAsProblems = ({ gaps, empty }: Basis): SharedDiagnostic[] =>
  gaps.map((gap) => ({ ...gapAsDiagnostic(gap), nodes: gap.code === 'empty-catalog' ? empty : [] }));

export async function checkReport(
  codebase: Codebase,
  snapshot: Snapshot,
  survey: Survey,
): Promise<CheckReport> {
  const statuses = new Map([...survey].map(([node, { status }]) => [node, status]));
  const basis = await basisFor({ codebase, snapshot }, statuses);
  const { nodes: known } = await codebase.nodes(snapshot);
  const problems = await withRankedFixes(
    { codebase, snapshot, nodes: [...new Set([...survey.keys(), ...known])] },
    await withFixes(codebase, snapshot, sharedDiagnostics(survey)),
  );
  return { diagnostics: [...problems, ...gapsAsProblems(basis)], incomplete: incompleteNodes(survey), basis };
}
