/** Comparing two compiles of a node, and judging each edited file. */
export { compareNode } from './compare-node';
export { effectOnNode, type NodeEffect, type ProposedEdits } from './node-effect';
export { declaredRef } from './exports';
export { parseIgnoreRule } from './ignore-rules';
export { octocatalogEntries } from './octocatalog';
export { readSavedCatalog } from './saved-catalog';
export {
  ABSENT_NODE,
  compiledSide,
  SIDE_NAMES,
  type CompiledSide,
  type Side,
  type SideName,
  type Sides,
} from './side';
export { sameValue } from './values';
export type { Edit } from './verdicts/edit';
export { FileRoles } from './verdicts/file-roles';
export { judgeEdits, type ComparedNode } from './verdicts/judge';
export { bystanderOf, useFromAfar, useOfEdits, type Bystander } from './verdicts/node-use';
export { fileChanges, surveyEdits, type SurveyedSide } from './verdicts/survey';
