/** Holds what an agent wrote about its runs against the node's catalog. */
export { explainRuns } from './explain';
export { fitOf } from './fit';
