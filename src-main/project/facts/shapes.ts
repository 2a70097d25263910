import type { Json } from '../../../src-shared/catalog';
import { FailureError } from '../../../src-shared/failure';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { byName } from './key-order';
import { parseSaved } from './parse-saved';
import { isFacterText, parseFacterText } from './facter-text';

export interface FactSet {
  /** Where the file says whose they are. */
  readonly name: string | undefined;
  readonly facts: JsonObject;
  readonly trusted: JsonObject;
}

/** What `2>&1` puts before the facts, perhaps in colour. */
const LOG_LINES =
  /^(?:(?:.\[[\d;]*m)?(?:(?:Warning|Error|Notice|Info): |\[?\d{4}-[\d :.-]+\]? ?(?:WARN|ERROR)).*\r?\n)+/;

/** The facts in a file from Facter, `puppet facts`, a server's cache, PuppetDB or Onceover: of one node, or of many. */
export function readFactSets(path: string, saved: string): FactSet[] {
  // The lines stay, so that an error has the right number.
  const text = saved.replace(LOG_LINES, (lines) => lines.replace(/.+/g, ''));
  if (isFacterText(text)) return [factSet(undefined, parseFacterText(text))];
  const data = parseSaved(path, text, 'bad-facts');
  const items = Array.isArray(data) ? data : [data];
  if (items.length === 0 || !items.every(isObject)) {
    throw new FailureError(
      'bad-facts',
      `${path} holds no facts. It should be the output of 'facter --json', or of a PuppetDB query.`,
    );
  }
  return Array.isArray(data) && items.every(isFactRow) ? fromRows(items) : items.map(fromDocument);
}

const textIn = (object: JsonObject, key: string): string | undefined =>
  typeof object[key] === 'string' ? object[key] : undefined;

const isFactRow = (row: JsonObject): boolean => 'name' in row && 'value' in row;

const rowsToFacts = (rows: JsonObject[]): JsonObject =>
  Object.fromEntries(rows.map((row) => [textIn(row, 'name') ?? '', row.value ?? null]));

function fromRows(rows: JsonObject[]): FactSet[] {
  const byNode = new Map<string | undefined, JsonObject[]>();
  for (const row of rows) {
    const name = textIn(row, 'certname');
    const own = byNode.get(name) ?? [];
    own.push(row);
    byNode.set(name, own);
  }
  return [...byNode].map(([name, own]) => factSet(name, rowsToFacts(own)));
}

function fromDocument(document: JsonObject): FactSet {
  const { values, facts, trusted } = document;
  const name = textIn(document, 'certname') ?? textIn(document, 'name');
  if (isObject(values) && (name !== undefined || Object.keys(document).length <= 3)) {
    // Onceover's `trusted` holds the extensions alone.
    return factSet(name, values, isObject(trusted) ? { extensions: trusted } : undefined);
  }
  if (!isObject(facts) || name === undefined) return factSet(undefined, document);
  if (Array.isArray(facts.data)) return factSet(name, rowsToFacts(facts.data.filter(isObject)));
  return factSet(name, isObject(facts.values) ? facts.values : facts, trusted);
}

/** PuppetDB files `$trusted` among the facts, and a server's cache adds the time. Neither is a fact. */
function factSet(name: string | undefined, all: JsonObject, given?: Json): FactSet {
  const { trusted: stored, _timestamp, ...facts } = byName(all);
  const trusted = [given, stored].find(isObject) ?? {};
  const kept = Object.entries(trusted).filter(([key]) => key === 'extensions' || key === 'external');
  return { name, facts, trusted: Object.fromEntries(kept) };
}

/** The certname that a node's own facts imply. */
export function impliedName({ name, facts }: FactSet): string | undefined {
  const { networking } = facts;
  return (
    name ??
    textIn(facts, 'clientcert') ??
    textIn(facts, 'fqdn') ??
    (isObject(networking) ? textIn(networking, 'fqdn') : undefined)
  );
}
