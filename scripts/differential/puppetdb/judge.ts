import type { Question } from '../../../src-main/compiler/settings';
import {
  FleetDatabase,
  importedFacts,
  importedResources,
  normalised,
  storedNode,
} from '../../../src-main/site/query';
import type { SiteSnapshot } from '../../../src-main/site';
import { openDatabase } from '../../../src-main/storage/sqlite';
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import { isObject } from '../../../src-shared/settings';

/** What the real PuppetDB said to a query, or the real Puppet Server to a call of a function. */
export type Recorded =
  | ({ query: Json } & ({ rows: Json[] } | { refusal: string }))
  | ({ call: Question } & ({ value: Json } | { refusal: string }));

export const questionOf = (real: Recorded): Question =>
  'call' in real ? real.call : { name: 'puppetdb_query', args: [real.query] };

export async function databaseOf(site: SiteSnapshot): Promise<FleetDatabase> {
  const nodes = site.nodes.map(({ name, environment = 'production' }) =>
    storedNode({
      name,
      environment,
      status: site.document(name, 'status'),
      facts: importedFacts(site, name),
      resources: importedResources(site, name),
    }),
  );
  return new FleetDatabase(await openDatabase(), nodes);
}

/** PostgreSQL writes a sum or an average with zeros at its end. */
const textOf = (row: Json): string =>
  writeJson(normalised(row)).replace(/("(?:avg|sum)":\d+\.\d+?)0+\b/g, '$1');

/** The module asks for no order. Its result is a list of rows, or a hash by node. */
function inAnyOrder(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(textOf).sort().join()}]`;
  if (!isObject(value)) return textOf(value);
  const entries = Object.entries(value).map(([key, each]) => `${key}: ${inAnyOrder(each)}`);
  return `{${entries.sort().join()}}`;
}

/** `same`, `unknown`, or what is wrong. An order counts as far as Catwalk says that the query fixes it. */
export function judge(database: FleetDatabase, real: Recorded): string {
  const own = database.resultOf(questionOf(real));
  if (!('rows' in own)) {
    if (own.kind === 'unsupported') return 'unknown';
    return 'refusal' in real ? 'same' : `refused (${own.reason}), but has an answer`;
  }
  if ('refusal' in real) return `answered, but is refused: ${real.refusal}`;
  if ('value' in real) {
    const [value, wanted] = [own.value, real.value].map(inAnyOrder);
    return value === wanted ? 'same' : `gives ${value?.slice(0, 300)}\n  and not ${wanted?.slice(0, 300)}`;
  }
  const [rows, wanted, otherOrder] = [own.rows, real.rows, own.otherOrder ?? own.rows].map((each) =>
    each.map(textOf),
  );
  const asSet = (texts: string[] = []): string => texts.toSorted().join();
  const isSame = !own.otherOrder
    ? rows?.join() === wanted?.join()
    : asSet(rows) === asSet(otherOrder)
      ? asSet(rows) === asSet(wanted)
      : rows?.length === wanted?.length;
  return isSame ? 'same' : `gives ${asSet(rows).slice(0, 300)}\n  and not ${asSet(wanted).slice(0, 300)}`;
}
