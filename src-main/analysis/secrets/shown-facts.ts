/** What a live site's snapshot gives a node has its secrets in clear and unmarked. */
import type { Json } from '../../../src-shared/catalog';
import type { JsonObject } from '../../../src-shared/settings';
import type { NodeInput } from '../../compiler/settings';
import { Mask } from './mask';
import { secretsInFact } from './without-origins';

/** A node's facts and trusted data, for showing with no compile. */
export function shownFactsOf(
  { facts, trusted = {}, hasImportedFacts }: NodeInput,
  showSensitive: boolean,
): Record<'facts' | 'trusted', JsonObject> {
  if (showSensitive || !hasImportedFacts) return { facts, trusted };
  const mask = new Mask([]);
  const masked = (fields: Readonly<Record<string, Json>>): JsonObject =>
    Object.fromEntries(
      Object.entries(fields).map(([name, json]) => [name, mask.value(json, secretsInFact(name, json))]),
    );
  return { facts: masked(facts), trusted: masked(trusted) };
}
