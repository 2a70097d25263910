import { expect, test } from 'vitest';
import { writeDiffJson } from '../../src-shared/diff/reports/json';
import { summaryOf } from '../../src-shared/diff/wording';
import type { Codebase } from '../support/compile';
import { openWorkbench, writeFiles, temporaryRepository } from '../support/workbench';
import { compareThrough, comparisonOf, diffOf, SITE } from './support';

type Options = Parameters<typeof diffOf>[2];

function markOf(summary: string, from: Codebase, to: Codebase, options: Options = {}) {
  const { findings } = diffOf(from, to, { salt: 'salt', ...options });
  const mark = findings.find((finding) => summaryOf(finding).startsWith(summary))?.mark;
  expect(mark).toBeTypeOf('string');
  return mark;
}

const notify = (message: string) => `notify { 'n': message => ${message} }`;

test('a mark is for one node', () => {
  const on = (node: string) => markOf('Notify[n]', notify('a'), notify('b'), { node });
  expect(on('web1')).toBe(on('web1'));
  expect(on('web1')).not.toBe(on('web2'));
});

test("a node's own address counts, although it does not part a group", () => {
  const at = (ipaddress: string) =>
    markOf('Notify[n]', notify('a'), notify('$ipaddress'), { facts: { ipaddress } });
  expect(at('192.0.2.1')).not.toBe(at('192.0.2.2'));
});

test('the place of a new line in its file counts, and its number does not', () => {
  const file = (lines: string) => `file { '/a': content => "${[...lines].join('\\n')}\\n" }`;
  const after = (from: string, to: string) => markOf('File[/a]', file(from), file(to));
  expect(after('abcd', 'abcdx')).not.toBe(after('abcd', 'xabcd'));
  expect(after('abcd', 'abcdx')).toBe(after('zabcd', 'zabcdx'));
});

test('a binary that changes again at the same size is not reviewed', async () => {
  const path = 'modules/m/files/tool';
  const folder = temporaryRepository({
    [SITE]: `node web1 { file { '/tool': source => 'puppet:///modules/m/tool' } ~> service { 's': } }`,
    [path]: '\0a',
  });
  const service = await openWorkbench(folder);
  async function marksWith(bytes: string) {
    writeFiles(folder, { [path]: bytes });
    service.workbench.filesChanged([path]);
    const { nodes } = await compareThrough(service, { from: { rev: 'HEAD' }, to: {} });
    return nodes[0]!.findings.map(({ mark }) => mark);
  }
  const first = await marksWith('\0b');
  expect(first).toHaveLength(2);
  expect((await marksWith('\0c')).filter((mark) => first.includes(mark))).toEqual([]);
  expect(await marksWith('\0b')).toEqual(first);
});

test('a restart is reviewed for all that causes it, and for nothing else', () => {
  const site = ({ a = 0, b = 0, chained = 0, unrelated = 0 }) => `
    class config { file { '/b': content => '${b}' } }
    class daemon { service { 's': } }
    include config, daemon
    Class['config'] ~> Class['daemon']
    file { '/a': content => '${a}' } ~> Service['s']
    file { '/c': content => '${chained}' } ~> exec { '/bin/x': refreshonly => true } ~> Service['s']
    file { '/d': content => '${unrelated}' } -> Service['s']`;
  const after = (edit: Parameters<typeof site>[0]) => markOf('Service[s]', site({}), site(edit));
  const edits = [{ a: 1 }, { a: 2 }, { b: 1 }, { a: 1, b: 1 }, { a: 1, chained: 1 }];
  expect(new Set(edits.map(after)).size).toBe(edits.length);
  expect(after({ a: 1, unrelated: 1 })).toBe(after({ a: 1 }));
});

test('a mark changes with a secret, cannot be worked out without the salt, and is in no report', () => {
  const [old, first, second] = ['old-secret', 'first-secret', 'second-secret'].map((text) =>
    notify(`Sensitive('${text}')`),
  ) as [string, string, string];
  const mark = markOf('Notify[n]', old, first);
  expect(markOf('Notify[n]', old, second)).not.toBe(mark);
  expect(markOf('Notify[n]', old, first, { salt: 'other' })).not.toBe(mark);
  expect(diffOf(old, first).findings[0]).not.toHaveProperty('mark');
  expect(writeDiffJson(comparisonOf(diffOf(old, first, { salt: 'salt' })))).not.toContain(mark);
});

test('a mark that was stored for a whole group is kept, and spreads no further', async () => {
  const site = (nodes: string, message: string) => `node ${nodes} { ${notify(message)} }`;
  const service = await openWorkbench({ [SITE]: '' });
  const store = service.workbench.codebase.store('reviews');
  store.set('salt', 'salt');
  store.set('keys', ['4b0e9306c0289421390c', 'a-key-of-another-branch']);
  async function reviewedAmong(nodes: string) {
    const side = (message: string) => ({ edits: { [SITE]: site(nodes, message) } });
    const result = await compareThrough(service, { from: side('a'), to: side('b') });
    const reviewed = await service.call('diff/reviewed', {});
    return result.nodes
      .filter(({ findings }) => reviewed.includes(findings[0]!.mark!))
      .map(({ node }) => node);
  }
  expect(await reviewedAmong('web1, web2')).toEqual(['web1', 'web2']);
  expect(await reviewedAmong('web1, web2, web3')).toEqual(['web1', 'web2']);
  expect(store.get('keys')).toContain('a-key-of-another-branch');
});
