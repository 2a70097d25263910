import type { LookupAnswer, LookupStep } from '../../../src-shared/api/overview';
import type { Json } from '../../../src-shared/catalog';
import {
  interpolatedIn,
  maskOf,
  secretsOf,
  secretTextsIn,
  sensitiveTextsIn,
  spellingsOf,
  trimmed,
} from '../../analysis/secrets';
import { traceLookup } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import { droppedFrom, type Attempt } from '../../hiera';
import { placeOf } from '../../language';
import { Sensitive, toOrderedJson, type Value } from '../../values';

export interface LookupQuestion {
  readonly node: string;
  readonly key: string;
  readonly merge?: string | undefined;
  readonly showSensitive: boolean;
}

/** Asks in the node's scope, after its compile, so that variables which site.pp sets count as they do in a real run. */
export function explainLookup(
  compilation: Compilation,
  { node, key, merge, showSensitive }: LookupQuestion,
): LookupAnswer {
  const { value, error, trace, contributions, decrypted, unknowns } = traceLookup(
    compilation,
    key,
    merge ?? null,
  );
  const keys = contributions.map((each) => each.key);
  const isWrappedLater = [key, ...keys].some((each) => secretsOf(compilation).isSecretKey(each));
  const answers = [value ?? null, ...trace.attempts.map((attempt) => attempt.value ?? null)];
  const secrets = showSensitive
    ? []
    : [
        ...decrypted.flatMap((text) => (text.includes('%{') ? secretTextsIn(answers) : trimmed([text]))),
        ...decrypted.flatMap(interpolatedIn),
        ...sensitiveTextsIn(answers),
        ...secretsOf(compilation).repeatedAt(contributions, answers),
        ...(isWrappedLater ? secretTextsIn(answers) : []),
      ];
  const mask = maskOf(compilation);
  // What `convert_to` made Sensitive is plain text at each level.
  const hidden = !showSensitive && trace.sensitive === true;
  const shown = (item: Value): Json => {
    const json = toOrderedJson(hidden && !(item instanceof Sensitive) ? new Sensitive(item) : item);
    return showSensitive ? json : mask.value(json, secrets);
  };
  function stepOf({ span, value: given, notes, ...attempt }: Attempt): LookupStep {
    const isMerged = attempt.outcome === 'found' && trace.strategy !== 'first' && !error;
    const dropped = isMerged && given !== undefined ? droppedFrom(given, trace.merged) : [];
    return {
      ...attempt,
      ...(given !== undefined && { value: shown(given) }),
      ...(span && { place: placeOf(span) }),
      notes: hidden || secrets.length > 0 ? [] : notes,
      dropped: dropped.map(({ path, value: lost }) => ({
        path: mask.hide(path.join('.'), secrets),
        value: shown(lost),
      })),
    };
  }
  return {
    node,
    key,
    found: value !== undefined,
    value: value === undefined ? null : shown(value),
    strategy: trace.strategy,
    ...(trace.options?.span && { options: placeOf(trace.options.span) }),
    steps: trace.attempts.map(stepOf),
    ...(error && { error: { ...error, message: mask.hide(error.message, secrets.flatMap(spellingsOf)) } }),
    compileFailed: compilation.problems.some(({ severity }) => severity === 'error'),
    incomplete: [...compilation.unknowns, ...unknowns].some(({ stubbed }) => !stubbed),
  };
}
