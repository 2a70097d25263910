import type { Json } from '../../../src-shared/catalog';
import { FailureError } from '../../../src-shared/failure';
import type { ImportProgress } from '../../../src-shared/site';
import { attempt } from '../../storage/disk-errors';
import type { Draft } from '../snapshots';
import type { PuppetDbClient } from './client';
import { Intake } from './intake';
import { fieldsOf } from './rows';

/** Pages are of named nodes: with offsets, a node that comes or goes meanwhile would make another be missed. */
const STAGES = [
  { stage: 'facts', entity: 'factsets', pageSize: 200, conditions: [] },
  { stage: 'catalogs', entity: 'catalogs', pageSize: 25, conditions: [] },
  { stage: 'reports', entity: 'reports', pageSize: 50, conditions: [['=', 'latest_report?', true]] },
] satisfies { stage: ImportProgress['stage']; entity: string; pageSize: number; conditions: Json[] }[];

/** `resources { … }` is both a whole query and a condition, and finds the same nodes either way. */
function queryFor(filter: string): Json {
  const ast = attempt(() => JSON.parse(filter) as Json);
  if (Array.isArray(ast)) return ast;
  return /^\s*\w+\s*\[[^\]]*\]\s*\{/.test(filter) ? filter : `inventory[certname] { ${filter} }`;
}

async function chosenBy(client: PuppetDbClient, filter: string): Promise<Set<unknown>> {
  const names = new Set<unknown>();
  await client.query(queryFor(filter), (row) => names.add(fieldsOf(row).certname));
  if (names.has(undefined)) throw new FailureError('usage', 'The filter must give rows with a certname.');
  return names;
}

/** The active nodes, each with its facts, its catalog and its latest report. */
export async function importServer(
  client: PuppetDbClient,
  filter: string | undefined,
  draft: Draft,
  progress: (progress: ImportProgress) => void,
): Promise<void> {
  progress({ stage: 'nodes', done: 0, total: 0 });
  const chosen = filter === undefined ? undefined : await chosenBy(client, filter);
  const intake = new Intake(draft);
  const names: string[] = [];
  await client.query(['from', 'nodes'], (row) => {
    const { certname } = fieldsOf(row);
    if (chosen?.has(certname) === false) return;
    intake.take(row);
    names.push(String(certname));
  });
  for (const { stage, entity, pageSize, conditions } of STAGES) {
    for (let done = 0; done < names.length; done += pageSize) {
      progress({ stage, done, total: names.length });
      const page = ['in', 'certname', ['array', names.slice(done, done + pageSize)]];
      await client.query(['from', entity, ['and', ...conditions, page]], (row) => intake.take(row));
    }
  }
  intake.finish();
}
