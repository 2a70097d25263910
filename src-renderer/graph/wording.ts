import type { GraphEdge } from '../../src-shared/graph/graph';
import type { ViewBox } from '../../src-shared/graph/view';

export const nameOfBox = ({ resource, caption, label }: ViewBox): string =>
  resource?.ref ?? `${caption} ${label}`;

const CAUSES: Record<GraphEdge['cause'], string> = {
  metaparameter: 'from a relationship attribute',
  arrow: 'from a chaining arrow',
  'require-function': 'from the require function',
  collector: 'from a collector',
  default: 'from a resource default',
  override: 'from an override',
  automatic: 'automatic: Puppet adds it by itself',
  containment: 'from containment',
  include: 'the first declaration of the class',
};

export const causeOf = ({ cause }: GraphEdge): string => CAUSES[cause];

export function verbOf({ cause, refresh }: GraphEdge): string {
  if (cause === 'containment') return 'contains';
  if (cause === 'include') return 'includes';
  return refresh ? 'refreshes' : 'runs before';
}
