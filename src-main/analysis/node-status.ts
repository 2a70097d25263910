import { isEmptyCatalog, type NodeStatus } from '../../src-shared/basis';
import { whyNotEvaluated } from '../../src-shared/diagnostic';
import { isInCatalog } from '../compiler/model';
import type { Analysis } from './analyse';
import { isIncomplete } from './report';

/** How far an answer may rest on this node. A catalog that its agent would refuse is still complete. */
export function nodeStatusOf(analysis: Analysis, mayBeEmpty: boolean): NodeStatus {
  if (whyNotEvaluated(analysis.problems)) return 'not-evaluated';
  if (!analysis.compiles) return 'failed';
  if (isIncomplete(analysis)) return 'incomplete';
  const given = analysis.compilation.resources.filter((each) => isInCatalog(each) || each.exported);
  return !mayBeEmpty && isEmptyCatalog(given) ? 'empty' : 'complete';
}
