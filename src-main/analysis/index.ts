/** From a compile to its problems and its report. */
export { analyse, Analysis, errorsOf } from './analyse';
export { secondsToAnalyse } from './cost';
export { checkedFixes } from './fixes/check';
export { filesFor, type LevelFile, hieraLevels, hieraVersionOf, variablesIn } from './hiera-levels';
export { nodeStatusOf } from './node-status';
export { nodeVariable } from './node-variable';
export { withDialectHint } from './other-dialect';
export { Ownership } from './ownership';
export { candidatesFor, type Finding } from './problems';
export { catalogOf, diagnosticsOf, isIncomplete, relationshipsOf, toReport } from './report';
export { unknownDefinitionOf } from './unknown-names';
