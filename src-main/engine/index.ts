/** Answers about a node or a fleet at a revision. The engine owns the workers and every cache. */
export { surveyNodes } from './check/problems';
export { repair, type Repair } from './check/repair';
export { checkReport } from './check/report';
export { Codebase, type ChangeCause, type CodebaseOptions } from './codebase';
export { compileNodes } from './compile/run';
export { planComparison } from './diff/plan';
export { nodesToCompare, runComparison, shareOf } from './diff/run';
export { Engine } from './engine';
export { bytesToSave } from './files/encoding';
export type { Fleet } from './fleet/each-node';
export { DRAWING_TIME_LIMIT_MS } from './graph/limits';
export { forgeAddress, setForgeAddress } from './modules/forge-setting';
export { surveyOf } from './overview/run';
export { queryOver } from './query/run';
export type { Snapshot } from './snapshot';
export { unusedIn } from './unused/run';
export { upgradeReport } from './upgrade/upgrade-report';
export type { TaskInput, TaskName, TaskResult } from './workers/tasks';
