import { expect, test } from 'vitest';
import { exportsOf } from '../../src-main/compiler';
import { catalogOf, compileFiles, resourcesOf } from '../support/compile';
import { openWorkbench } from '../support/workbench';

const exportedBy = (code: string) => ({ exports: exportsOf(compileFiles(code, { node: 'web' })) });

test('a Sensitive parameter does not reach the collector, which is told so', () => {
  const settings = exportedBy("@@file { '/a': content => Sensitive('xK9vQ2mZ7pLw'), mode => '0600' }");
  expect(resourcesOf('File <<| |>>', settings)).toEqual({ 'File[/a]': { mode: '0600' } });
  expect(compileFiles('File <<| |>>', settings).problems).toMatchObject([
    {
      severity: 'warning',
      code: 'sensitive-export',
      message: expect.stringContaining("web lacks 'content'"),
    },
  ]);
  expect(compileFiles("File <<| |>> { content => 'own' }", settings).problems).toEqual([]);
});

test('a define that needs a Sensitive parameter fails where another node collects it', () => {
  const client = 'define client (Sensitive $password) {}';
  const exporting = `${client} @@client { 'a': password => Sensitive('xK9vQ2mZ7pLw') }`;
  const codesOf = (...given: Parameters<typeof compileFiles>) =>
    compileFiles(...given).problems.map(({ code }) => code);
  expect(codesOf(`${client} Client <<| |>>`, exportedBy(exporting))).toEqual([
    'sensitive-export',
    'missing-parameter',
  ]);
  expect(codesOf(`${exporting} Client <<| |>>`, { exports: [] })).toEqual([]);
});

test.each([
  ["tag == 'POOL'", ['Ann']],
  ["tag == 'staff'", ['Ann', 'bob']],
  ["tag != 'pool'", ['bob']],
  ["tag != 'staff'", []],
  ["title == 'Ann'", ['Ann']],
  ["title == 'ann'", []],
  ["shell == '/BIN/SH'", []],
  ["shell != '/bin/sh'", ['bob']],
  ["groups == 'dev'", ['bob']],
  ['uid == 7', ['Ann']],
  ["uid == '7'", []],
  ["uid == 7 and tag == 'eu' or title == 'bob'", ['Ann', 'bob']],
])("another node's exports are searched by PuppetDB's rules: %s", (query, titles) => {
  const settings = exportedBy(`class staff {
    @@user { 'Ann': tag => [pool, eu], shell => '/bin/sh', groups => [dev, ops], uid => 7 }
    @@user { 'bob': groups => dev }
  } include staff`);
  expect(Object.keys(resourcesOf(`User <<| ${query} |>>`, settings))).toEqual(
    titles.map((title) => `User[${title}]`),
  );
});

test("a collected resource loses the tags of the exporter's classes", () => {
  const settings = exportedBy("class web { @@notify { 'a': tag => pool } } include web");
  const code = "Notify <<| tag == 'web' |>> Notify <| tag == 'web' |> { message => 'wrong' }";
  const collected = catalogOf(code, settings).resources.find(({ type }) => type === 'Notify');
  expect(collected?.parameters).toEqual({ tag: 'pool' });
  expect(collected?.tags.toSorted()).toEqual(['a', 'class', 'notify', 'pool']);
});

test('a collected resource has its name as an alias, masked if that is secret', async () => {
  const { reportOf } = await openWorkbench({
    'manifests/site.pp': `node web {
        @@file { 'motd': path => '/etc/motd' }
        @@user { 'hidden': name => Sensitive('swordfish').unwrap }
        @@file { 'key': path => "/\${Sensitive('marlin').unwrap}" }
      }
      node mon { File <<| |>> User <<| |>> }`,
  });
  const report = await reportOf({ node: 'mon' });
  expect(report.catalog?.resources.find(({ title }) => title === 'motd')?.parameters).toEqual({
    path: '/etc/motd',
    alias: ['/etc/motd'],
  });
  expect(report.diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(JSON.stringify(report)).not.toMatch(/swordfish|marlin/);
});

test.each(['tag == $many', 'tag != $many', "title == 'a' or tag == undef"])(
  'PuppetDB cannot be asked for %s, which a node can ask of itself',
  (query) => {
    const codesOf = (collector: string) =>
      compileFiles(`$many = [a, b] Notify ${collector}`, { exports: [] }).problems.map(({ code }) => code);
    expect([codesOf(`<<| ${query} |>>`), codesOf(`<| ${query} |>`)]).toEqual([['invalid-query'], []]);
  },
);
