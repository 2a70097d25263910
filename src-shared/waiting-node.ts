import type { NodeSummary } from './api/overview';
import type { KnownNode } from './discovery';

/** A node in the overview before it has been compiled. */
export const waitingNode = (node: KnownNode): NodeSummary => ({
  ...node,
  state: 'waiting',
  resources: 0,
  classes: 0,
  errors: 0,
  warnings: 0,
  incomplete: false,
  factsSource: '',
  hasRealFacts: false,
});
