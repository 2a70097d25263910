/** What goes wrong only once a catalog is applied. */
import type { ForecastCode } from '../../../../src-shared/codes';
import { effectOf, forecast, type Prediction } from '../../../agent';
import { inputsOf, restsOnPlaceholder } from '../../explain/sources';
import type { Evidence } from '../../finding';

export interface Predicted {
  readonly severity: 'error' | 'warning';
  readonly code: ForecastCode;
  readonly prediction: Prediction;
}

const CODES: Readonly<Partial<Record<Prediction['kind'], ForecastCode>>> = {
  'missing-source': 'missing-source',
  misaddressed: 'missing-source',
  'wrapper-as-text': 'wrong-content',
  'no-target': 'fragment-without-target',
  overwritten: 'never-settles',
  purged: 'never-settles',
  'several-lines': 'never-settles',
  rivals: 'never-settles',
  'too-early': 'needs-second-run',
};

/** A wrapper is turned into text whatever it holds. Any other prediction may be a placeholder's doing. */
function isDoubtful({ kind, node: { resource }, attribute = '' }: Prediction): boolean {
  const assignment = resource.parameters.get(attribute);
  const inputs = assignment ? [assignment] : inputsOf(resource);
  return kind !== 'wrapper-as-text' && restsOnPlaceholder(inputs);
}

export function findPredictions({ compilation, graph }: Evidence): Predicted[] {
  const { skippedCode, problems, unknowns } = compilation;
  if (skippedCode && problems.some(({ severity }) => severity === 'error')) return [];
  const hasPlaceholders = unknowns.some(({ stubbed }) => !stubbed);
  return forecast(compilation, graph)
    .filter((prediction) => !hasPlaceholders || !isDoubtful(prediction))
    .map((prediction) => ({
      severity: ['aborts', 'fails'].includes(effectOf(prediction)) ? 'error' : 'warning',
      code: CODES[prediction.kind] ?? 'fails-when-applied',
      prediction,
    }));
}
