/**
 * A setting with `secret => true` often has no secret in it, but a fact such as a host's name or OpenStack's
 * `<SERVICE DEFAULT>`. The setting is masked all the same, and the fact's thousand other uses stay readable.
 */
import { once } from '../../../src-shared/once';
import type { Origin } from '../../compiler/model';
import type { NodeInput } from '../../compiler/settings';
import { wordsOf } from './derivation';
import { keysOf, sourcesOf, valueAt } from './flow';
import { isKnownBySight, textsIn } from './texts';
import { secretsInFact } from './without-origins';

function holdersOf(text: string, start: Origin): Origin[] {
  const holders = new Set([start]);
  for (const holder of holders)
    for (const source of sourcesOf(holder)) if (textsIn(valueAt(source)).includes(text)) holders.add(source);
  return [...holders];
}

/** Whether a text came unchanged from a fact and not from Hiera, and is no secret by its name or by its looks. */
export function openFactsOf({ facts }: NodeInput): (text: string, at: Origin) => boolean {
  const named = once(() => Object.entries(facts).flatMap(([name, json]) => secretsInFact(name, json)));
  const isFact = (origin: Origin): boolean =>
    origin.origin === 'variable' &&
    !origin.span &&
    (origin.name === 'facts' || Object.hasOwn(facts, origin.name));
  return (text, at) => {
    const holders = holdersOf(text, at);
    return (
      holders.some(isFact) &&
      holders.every((holder) => keysOf(holder).length === 0) &&
      !(/\s/.test(text) ? wordsOf(text) : [text]).some(isKnownBySight) &&
      !named().some((secret) => secret.includes(text) || text.includes(secret))
    );
  };
}
