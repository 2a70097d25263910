/** An unset fact or an empty default may compile, and leave a resource that the agent refuses, such as a file with no path. */
import { groupBy } from '../../../src-shared/collections';
import type { Analysis } from '../../analysis';
import { blameOfValue } from '../../analysis/lacks';
import { lineOf } from '../../language';
import type { Obstacle } from './guess';
import { guessesFor, type Attempt } from './suspect-guesses';

export function refusalsOf(attempt: Attempt, { problems }: Analysis): Obstacle[] {
  const refused = problems.flatMap((problem) => {
    if (problem.code !== 'invalid-resource' || !('node' in problem)) return [];
    const { declaration, parameters } = problem.node.resource;
    const { attribute = '' } = problem.error;
    const { span } = declaration;
    const assignment = parameters.get(attribute);
    const origins = assignment ? [assignment] : declaration.inputs;
    return span ? { id: `refused ${span.source.path} ${lineOf(span)} ${attribute}`, origins } : [];
  });
  return [...groupBy(refused, ({ id }) => id)].map(([id, [{ origins }, ...more]]) => {
    // Only a value may mend the resource. Another platform would just lead round it.
    const guesses = guessesFor(attempt, blameOfValue(attempt.code, origins)).filter(
      ({ kind }) => kind === 'value',
    );
    return { id, count: more.length + 1, isInSite: false, guesses };
  });
}
