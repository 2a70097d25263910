/** What was tried in the window weeks ago still applies, and would make this answer differ from CI's without a word. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type CodebaseSettings, type JsonObject } from '../../../src-shared/settings';
import { ageOf, type SiteSummary } from '../../../src-shared/site';
import { listOf } from '../../../src-shared/wording';
import { note, paint } from './output';

const MOST_NAMED = 6;

/** Taking the last entry out leaves its table behind. */
const isEmpty = (value: Json): boolean =>
  Array.isArray(value) ? value.length === 0 : isObject(value) && Object.values(value).every(isEmpty);

export function noteSnapshot(site: SiteSummary): void {
  const taken = `taken ${ageOf(site, Date.now())} from ${site.source}`;
  note(`${paint('yellow', 'note')}: the nodes are those of the site's snapshot, ${taken}.`);
}

/** Names alone, since a value may be a secret. */
export function noteStoredSettings(stored: CodebaseSettings): void {
  const names = Object.entries(stored as JsonObject).flatMap(([name, value]) => (isEmpty(value) ? [] : name));
  const facts = [
    ...Object.keys(stored.factOverrides ?? {}).map((fact) => `${fact} on all nodes`),
    ...Object.entries(stored.nodes ?? {}).flatMap(([node, { factOverrides = {}, hidden }]) =>
      hidden ? [] : Object.keys(factOverrides).map((fact) => `${fact} on ${node}`),
    ),
  ];
  if (names.length === 0) return;
  const changed = facts.length > 0 ? ` Changed facts: ${listOf(facts, MOST_NAMED)}.` : '';
  note(
    `${paint('yellow', 'note')}: your settings from the window apply: ${listOf(names, Infinity)}.${changed}`,
  );
}
