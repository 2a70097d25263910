import type { FactsOf, Problem } from '../../compiler/model';
import type { Evidence, Explained } from '../finding';
import { explainByAbsence } from './plain';

export const explainUnrealized = (
  problem: Problem & FactsOf<'unrealized-resource'>,
  evidence: Evidence,
): Explained => explainByAbsence(problem, problem.reference, evidence);
