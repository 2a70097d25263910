import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis/analyse';
import { compareNode } from '../../src-main/analysis/diff/compare-node';
import { compiledSide } from '../../src-main/analysis/diff/side';
import { compile } from '../../src-main/compiler';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { discover } from '../../src-main/project/discovery';
import type { NodeDiff } from '../../src-shared/diff/change';
import { openWorkbench } from '../support/workbench';
import { compareThrough, DEFAULT_OPTIONS, SITE } from './support';

const hiera = (...paths: string[]) =>
  `version: 5\nhierarchy:\n  - { name: paths, paths: ${JSON.stringify(paths)} }\n  - { name: globs, glob: "extra/*.yaml" }\n`;

/** What each file may hold, as the codebase has it first; null is no such file. */
const VERSIONS: Record<string, (string | null)[]> = {
  'environment.conf': ['modulepath = site:modules\n', 'modulepath = modules:site\n'],
  [SITE]: ['node web1 { include web }\nnode db1 { include db }\n', 'node web1, db1 { include web }\n'],
  'manifests/more.pp': [null, `notify { 'everywhere': }`],
  'hiera.yaml': [
    hiera('%{trusted.certname}.yaml', 'common.yaml'),
    hiera('common.yaml', '%{trusted.certname}.yaml'),
  ],
  'data/common.yaml': ['web::port: 80\n', 'web::port: 81\n', '# Same\nweb::port: 80\n', null],
  'data/web1.yaml': [null, 'web::port: 8080\n'],
  'data/extra/a.yaml': [null, 'db::size: 3\n'],
  'facts/web1.json': ['{"zone": "a"}', '{"zone": "b"}'],
  'facts/db1.json': ['{"zone": "a"}'],
  'modules/web/manifests/init.pp': [
    `class web ($port = 1) {
      file { '/conf': content => template('web/conf.erb') }
      file { '/www': source => ['puppet:///modules/web/own', 'puppet:///modules/web/www'], recurse => true }
      if defined('web::extra') { include web::extra }
    }`,
    'class web {',
    null,
  ],
  'modules/web/manifests/extra.pp': [null, `class web::extra { notify { 'extra': } }`],
  'modules/web/templates/conf.erb': ['<%= @port %> <%= @zone %>', 'port <%= @port %>', null],
  'modules/web/files/own/index': [null, 'own'],
  'modules/web/files/www/index': ['one', 'two'],
  'modules/web/files/www/new': [null, 'new'],
  'modules/db/manifests/init.pp': [
    `class db (Db::Size $size = 1) { notify { 'db': message => [$size, db::twice($size), db::ruby(), file('db/a', 'db/b')] } }`,
  ],
  'modules/db/types/size.pp': ['type Db::Size = Integer', 'type Db::Size = String'],
  'modules/db/functions/twice.pp': [
    'function db::twice($n) { $n * 2 }',
    'function db::twice($n) { $n + $n + 1 }',
  ],
  'modules/db/lib/puppet/functions/db/ruby.rb': [
    `require 'db_helper'\nPuppet::Functions.create_function(:'db::ruby') { def ruby; DbHelper.answer; end }`,
  ],
  'modules/db/lib/db_helper.rb': [
    'module DbHelper; def self.answer; 1; end; end',
    'module DbHelper; def self.answer; 2; end; end',
  ],
  'modules/db/files/a': [null, 'a'],
  'modules/db/files/b': ['b', 'B'],
  'modules/db/hiera.yaml': [null, 'version: 5\n'],
  'modules/db/data/common.yaml': ['db::size: 7\n'],
  'site/db/manifests/init.pp': [null, `class db { notify { 'shadow': } }`],
  'README.md': ['Old', 'New', null],
};

const present = (files: Record<string, string | null>) =>
  Object.fromEntries(Object.entries(files).filter((entry): entry is [string, string] => entry[1] !== null));

const BASE = present(
  Object.fromEntries(Object.entries(VERSIONS).map(([path, [first]]) => [path, first ?? null])),
);
const EDITS = Object.entries(VERSIONS).flatMap(([path, versions]) =>
  versions.slice(1).map((text) => [path, text] as const),
);

function freshSide(files: Record<string, string>, node: string) {
  const tree = new MemoryTree(files);
  const target = discover(tree, {}).target(node);
  return compiledSide(analyse(compile(tree, target.node, target.settings)), tree, target.factsSource);
}

const essence = ({ status, findings }: NodeDiff) =>
  JSON.parse(JSON.stringify([status, findings.map(({ key: _key, mark: _mark, ...finding }) => finding)]));

test('skipping the nodes that an edit cannot touch gives the same result as compiling them all', async () => {
  const service = await openWorkbench(BASE);
  const before = new Map(['web1', 'db1'].map((node) => [node, freshSide(BASE, node)]));
  const seen = { skipped: 0, changed: 0 };
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...EDITS), { minLength: 1, maxLength: 3 }), async (chosen) => {
      const edits = Object.fromEntries(chosen);
      const { nodes } = await compareThrough(service, { from: {}, to: { edits } });
      for (const diff of nodes) {
        const sides = {
          from: before.get(diff.node)!,
          to: freshSide(present({ ...BASE, ...edits }), diff.node),
        };
        expect(essence(diff)).toEqual(essence(compareNode(diff.node, sides, DEFAULT_OPTIONS)));
        seen.skipped += Number(!diff.recompiled);
        seen.changed += Number(diff.status !== 'unchanged');
      }
    }),
    { seed: 8, numRuns: EDITS.length + 40, examples: EDITS.map((edit) => [[edit]]) },
  );
  expect(Math.min(seen.skipped, seen.changed)).toBeGreaterThan(15);
});
