import { FleetDatabase, importedFacts, importedResources, storedNode } from '../../../src-main/site/query';
import { normalised } from '../../../src-main/site/query/jsonb';
import type { SiteSnapshot } from '../../../src-main/site';
import { openDatabase } from '../../../src-main/storage/sqlite';
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';

/** What the real PuppetDB said. */
export type Recorded = { query: Json; rows: Json[] } | { query: Json; refusal: string };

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

/** PostgreSQL writes an average with sixteen decimals. */
const textOf = (row: Json): string => writeJson(normalised(row)).replace(/("avg":\d+\.\d+?)0+\b/, '$1');

/** `same`, `unknown`, or what is wrong. An order counts as far as Catwalk says that the query fixes it. */
export function judge(database: FleetDatabase, real: Recorded): string {
  const own = database.resultOf({ name: 'puppetdb_query', args: [real.query] });
  if (!('rows' in own)) {
    if (own.kind === 'unsupported') return 'unknown';
    return 'refusal' in real ? 'same' : `refused (${own.reason}), but has ${real.rows.length} rows`;
  }
  if ('refusal' in real) return `answered, but is refused: ${real.refusal}`;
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
