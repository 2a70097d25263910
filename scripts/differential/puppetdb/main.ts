/**
 * `npm run puppetdb -- CODE URL [--cacert F --cert F --key F] [--server URL] [--record FOLDER]`, after a build.
 * Imports a real PuppetDB whose server runs CODE, expects no drift, and expects its answer to every query.
 * `--server` names a Puppet Server that has test/site/lab, host_core and puppetdbquery, to try the last's functions too.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Snapshots } from '../../../src-main/site';
import { PuppetDbClient } from '../../../src-main/site/import';
import { Home } from '../../../src-main/storage/home';
import type { Json } from '../../../src-shared/catalog';
import { failureOf } from '../../../src-shared/failure';
import { readJson, writeJson } from '../../../src-shared/json';
import { databaseOf, judge, questionOf, type Recorded } from './judge';
import { callOnServer, MODULE_CALLS } from './module-calls';
import { QUERIES } from './queries';

const TEXT = { type: 'string' } as const;

async function ask(client: PuppetDbClient, query: Json): Promise<Recorded> {
  const rows: Json[] = [];
  try {
    await client.query(query, (row) => rows.push(readJson(row)));
    return { query, rows };
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'site-refused') throw error;
    return { query, refusal: message.replace(/^.*? status /, '').slice(0, 120) };
  }
}

/** A row to a line, with the server's own folder left out. */
function record(folder: string, name: string, rows: unknown[]): void {
  const text = `[\n${rows.map((row) => writeJson(row)).join(',\n')}\n]\n`;
  writeFileSync(
    join(folder, `${name}.json`),
    text.replace(/\/[^"\s]*\/environments\//g, '/code/environments/'),
  );
}

export async function main(args: string[]): Promise<number> {
  const options = { cacert: TEXT, cert: TEXT, key: TEXT, server: TEXT, record: TEXT };
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [{ record: folder, server, ...tls }, [code, url]] = [values, positionals];
  if (code === undefined || url === undefined) throw new Error('Give the code and the address of PuppetDB.');
  const client = new PuppetDbClient({ url, ...tls }, new AbortController().signal);
  const answers: Recorded[] = [];
  for (const query of QUERIES) answers.push(await ask(client, query));
  if (server !== undefined)
    for (const question of MODULE_CALLS) answers.push(await callOnServer(server, tls.cacert, question));
  if (folder !== undefined) {
    record(folder, 'answers', answers);
    for (const entity of ['nodes', 'factsets', 'catalogs', 'reports']) {
      const all = await ask(client, ['from', entity]);
      record(folder, entity, 'rows' in all ? all.rows : []);
    }
  }

  const home = new Home(mkdtempSync(join(tmpdir(), 'catwalk-puppetdb-')));
  const catwalk = (...words: string[]): boolean =>
    spawnSync(process.execPath, ['out/main/cli.js', ...words], {
      stdio: 'inherit',
      env: { ...process.env, CATWALK_HOME: home.folder },
    }).status === 0;
  try {
    const credentials = Object.entries(tls).flatMap(([name, file]) => [`--${name}`, file]);
    const agrees = catwalk('import', code, url, ...credentials) && catwalk('drift', code);
    const site = new Snapshots(home, realpathSync(code)).current();
    if (!site) return 1;
    const database = await databaseOf(site);
    const verdicts = answers.map(
      (answer) => [judge(database, answer), writeJson(questionOf(answer))] as const,
    );
    for (const [verdict, query] of verdicts) if (verdict !== 'same') console.log(`${query}\n  ${verdict}`);
    const count = (wanted: string): number => verdicts.filter(([verdict]) => verdict === wanted).length;
    const wrong = verdicts.length - count('same') - count('unknown');
    console.log(
      `${verdicts.length} queries: ${count('same')} the same, ${count('unknown')} unknown, ${wrong} wrong.`,
    );
    return agrees && wrong === 0 ? 0 : 1;
  } finally {
    rmSync(home.folder, { recursive: true, force: true });
  }
}
