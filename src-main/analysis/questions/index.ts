/** Answers about one compiled node. */
export { explainCollectors } from './collectors';
export { nodeNamed } from './find';
export { explainOrder } from './order';
export { explainResource } from './resource';
export { simulate, type Scenario } from './simulate';
