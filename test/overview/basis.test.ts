import { describe, expect, test } from 'vitest';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

const SITE = 'manifests/site.pp';
const HIERA = (datadir: string) =>
  `version: 5\ndefaults: {datadir: ${datadir}, data_hash: yaml_data}\nhierarchy: [{name: Common, path: common.yaml}]`;
const factsOf = (name: string) => ({
  [`facts/${name}.json`]: JSON.stringify({ fqdn: name, kernel: 'Linux' }),
});
const HEALTHY = {
  [SITE]: "node 'web.example.com' { notify { 'web': } }\nnode default {}",
  'hiera.yaml': HIERA('data'),
  'data/common.yaml': 'a: 1',
  'environment.conf': 'manifest = manifests/site.pp',
};
const CLASSIFIER = { 'puppet.conf': '[master]\nnode_terminus = exec\nexternal_nodes = /usr/local/bin/enc' };

async function gapsIn(files: Record<string, string>): Promise<string[]> {
  const { basis } = await (await openWorkbench({ ...HEALTHY, ...files })).call('overview/survey', {});
  return basis.gaps.map(({ code, place }) => [code, place.file, place.line].filter(Boolean).join(' '));
}

describe('gaps in the fleet', () => {
  test('a healthy codebase has none, though its default node is bare', async () => {
    expect(await gapsIn({})).toEqual([]);
  });

  test('a real node whose catalog is empty', async () => {
    expect(await gapsIn({ ...factsOf('web.example.com'), ...factsOf('db.example.com') })).toEqual([
      'empty-catalog',
    ]);
  });

  test('a node that only exports is not empty', async () => {
    expect(await gapsIn({ [SITE]: "node a { @@notify { 'a': } }" })).toEqual([]);
  });

  test('a node definition that no known node gets, even if one fits it', async () => {
    const site =
      "node /^web/ { notify { 'a': } }\nnode /example/ { notify { 'b': } }\nnode db { notify { 'c': } }";
    expect(await gapsIn({ [SITE]: site, ...factsOf('web.example.com') })).toEqual([
      'node-not-known manifests/site.pp 2',
      'node-not-known manifests/site.pp 3',
    ]);
  });

  test('a classifier, until its output is saved', async () => {
    expect(await gapsIn(CLASSIFIER)).toEqual(['classifier-not-saved puppet.conf 2']);
    expect(await gapsIn({ ...CLASSIFIER, 'enc/web.example.com.yaml': 'classes: []' })).toEqual([]);
  });

  test('a datadir that names nothing', async () => {
    expect(await gapsIn({ 'hiera.yaml': HIERA('date') })).toEqual(['missing-datadir hiera.yaml 3']);
  });

  test('a main manifest that names nothing', async () => {
    expect(await gapsIn({ 'environment.conf': '\nmanifest = manifests/sight.pp' })).toContain(
      'missing-manifest environment.conf 2',
    );
  });
});

test('a node has the basis of its own answer, without the gaps that other nodes leave', async () => {
  const site = "node /^web/ {}\nnode /^app/ { notify { 'a': } }\nnode db {}";
  const { call } = await openWorkbench({ [SITE]: site, ...factsOf('web.x'), ...factsOf('app.x') });
  const gapsOf = async (node: string) => (await call('node/outline', { node })).basis.gaps;
  expect(await gapsOf('web.x')).toMatchObject([{ code: 'empty-catalog' }]);
  expect(await gapsOf('app.x')).toEqual([]);
});

test('every command carries the same basis, and every format of check tells it', async () => {
  temporaryHome();
  const folder = temporaryFolder({
    [SITE]: "node a {} node b { notify { generate('/bin/id'): } } node c { notify { 'c': } }",
  });
  const run = async (command: string, ...rest: string[]) =>
    (await catwalk(command, folder, ...rest, '--puppet', '7', '--jobs', '1')).stdout;
  const sentence = 'This rests on 3 known nodes. 1 is incomplete: b. The fleet has 1 known gap.';
  for (const [command = '', ...rest] of [['check'], ['unused'], ['query', 'x'], ['upgrade', '--to', '8']])
    expect(JSON.parse(await run(command, ...rest, '--format', 'json')).basis).toMatchObject({
      nodes: 3,
      empty: ['a'],
      incomplete: ['b'],
      gaps: [{ code: 'empty-catalog' }],
    });
  for (const format of ['text', 'sarif', 'github']) {
    const output = await run('check', '--format', format);
    expect(output).toContain(sentence);
    expect(output).toContain('The catalog of a is empty.');
  }
  expect(await run('upgrade', '--to', '8')).toContain(sentence);
  expect(await run('check', '--node', 'c')).toBe('No problems in 1 node.\n');
}, 120_000);
