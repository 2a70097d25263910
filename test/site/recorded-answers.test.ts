import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { databaseOf, judge, questionOf, type Recorded } from '../../scripts/differential/puppetdb/judge';
import { MODULE_CALLS } from '../../scripts/differential/puppetdb/module-calls';
import { QUERIES } from '../../scripts/differential/puppetdb/queries';
import { SITE_SIDE } from '../../src-shared/site';
import { readJson, writeJson } from '../../src-shared/json';
import { compareThrough } from '../compare/support';
import { openWorkbench } from '../support/workbench';
import { LAB, recorded, RECORDED_SITE } from './support';

const ANSWERS = readJson(readFileSync(recorded('answers'), 'utf8')) as unknown as Recorded[];

async function importedLab() {
  const service = await openWorkbench(LAB);
  await service.call('site/import', { from: { paths: RECORDED_SITE } });
  return service;
}

test('every query of the comparison has a recorded answer', () => {
  expect(ANSWERS.map((each) => ('call' in each ? each.call : each.query))).toEqual([
    ...QUERIES,
    ...MODULE_CALLS,
  ]);
});

test("each query gives real PuppetDB's rows or its refusal, apart from a few that stay unknown", async () => {
  const { workbench } = await importedLab();
  const database = await databaseOf(workbench.codebase.sites.current()!);
  const verdicts = ANSWERS.map((each) => [judge(database, each), writeJson(questionOf(each).args)]);
  expect(verdicts.filter(([verdict]) => verdict !== 'same' && verdict !== 'unknown')).toEqual([]);
  expect(verdicts.filter(([verdict]) => verdict === 'unknown')).toHaveLength(14);

  const spoilt = { query: 'nodes[count()] {}', rows: [{ count: 4 }] };
  expect(judge(database, spoilt)).toMatch(/^gives/);
});

test('the catalogs that PuppetDB stored, with sorted lists, rich values and answers to queries, show no drift', async () => {
  const { nodes } = await compareThrough(await importedLab(), { from: { catalog: SITE_SIDE }, to: {} });
  expect(nodes.map(({ status, incomplete }) => [status, incomplete])).toEqual(
    Array(5).fill(['unchanged', false]),
  );
});
