/**
 * What an agent would do with a catalog. Other folders import only this file.
 * `types/` checks each resource, `graph/` orders them, `run/` walks that graph,
 * and `forecast/` finds what goes wrong on the way.
 */
export { isAgentDefault, osFamilyOf } from './catalog';
export { isPuppetUrl, type Location, Mounts } from './files/mounts';
export { ignorerOf, MAX_DEPTH, recursionDepth } from './files/recursion';
export { editsOf } from './forecast/edits';
export { forecast } from './forecast/forecast';
export { respeltMode } from './forecast/modes';
export { effectOf, type Need, type Prediction, type PredictionOf, victimOf } from './forecast/prediction';
export { buildGraph } from './graph/build';
export { type Cycle, cyclicComponents, findCycles } from './graph/cycles';
export {
  type Automatic,
  type Edge,
  enclosing,
  isGenerated,
  type Link,
  linksOf,
  type Membership,
  type Mention,
  type OrderGraph,
  type OrderNode,
  pointsBack,
  refreshes,
  type Rejection,
  type Vertex,
} from './graph/graph';
export { referencesIn } from './graph/mentions';
export { reachable, shortestPath } from './graph/paths';
export { simulateRun, type Step } from './run/simulate';
export { metaparameterErrors } from './types/metaparameters';
export type { AgentError } from './types/view';
