import type { Place } from '../../src-shared/diagnostic';
import type { GraphEdge } from '../../src-shared/graph/graph';

export const placeText = ({ file, line }: Place): string => (file ? `${file}${line ? `:${line}` : ''}` : '');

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
