/** An unset fact or an empty default may compile, and leave a resource that the agent refuses, such as a file with no path. */
import { groupBy } from '../../../src-shared/collections';
import type { Analysis } from '../../analysis';
import { blameOfValue, Shape } from '../../analysis/lacks';
import { lineOf } from '../../language';
import type { Obstacle } from './guess';
import { guessesFor, type Attempt } from './suspect-guesses';

export function refusalsOf(attempt: Attempt, { problems }: Analysis): Obstacle[] {
  const refused = problems.flatMap((problem) => {
    if (problem.code !== 'invalid-resource' || !('node' in problem)) return [];
    const { resource } = problem.node;
    const { attribute = '', message } = problem.error;
    const { span } = resource.declaration;
    return span
      ? { id: `refused ${span.source.path} ${lineOf(span)} ${attribute}`, resource, attribute, message }
      : [];
  });
  return [...groupBy(refused, ({ id }) => id)].map(([id, [{ resource, attribute, message }, ...more]]) => {
    const { suspects, branches } = blameOfValue(attempt.code, resource, attribute);
    const wantsPath = /absolute|qualified/.test(message);
    const demands = wantsPath
      ? [{ value: null, shape: Object.assign(new Shape(), { kinds: ['path'] }) }]
      : [];
    // Only a value may mend the resource. Another platform would just lead round it.
    const guesses = guessesFor(attempt, { suspects, branches, demands }).filter(
      ({ kind, changes }) => kind === 'value' && (!wantsPath || /[/\\]made-up/.test(JSON.stringify(changes))),
    );
    return { id, count: more.length + 1, isInSite: false, guesses };
  });
}
