import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { compareNode } from '../../src-main/analysis/diff/compare-node';
import { octocatalogEntries } from '../../src-main/analysis/diff/octocatalog';
import { IGNORE_NOTHING } from '../../src-shared/diff/options';
import { writeDiffHtml } from '../../src-shared/diff/reports/html';
import { writeDiffJson } from '../../src-shared/diff/reports/json';
import { MOST_CHARACTERS, writeDiffMarkdown } from '../../src-shared/diff/reports/markdown';
import { writeDiffText } from '../../src-shared/diff/reports/text';
import type { Codebase } from '../support/compile';
import { comparisonOf, CONCAT, DEFAULT_OPTIONS, diffOf, HIERA, sidesFor, SITE } from './support';

function compared(from: Codebase, to: Codebase) {
  const sides = sidesFor(from, to);
  const diff = compareNode('web1', sides, DEFAULT_OPTIONS);
  return { diff, entries: octocatalogEntries(sides, IGNORE_NOTHING, false) };
}

function everyFormat(from: Codebase, to: Codebase) {
  const { diff, entries } = compared(from, to);
  const comparison = comparisonOf(diff);
  const text = writeDiffText(comparison, (_, plain) => plain, true);
  return [
    text,
    writeDiffJson(comparison),
    writeDiffMarkdown(comparison),
    writeDiffHtml(comparison),
    JSON.stringify(entries),
  ];
}

describe('secrets', () => {
  const md5 = (text: string) => createHash('md5').update(text).digest('hex');
  const withSecret = (code: string) => (secret: string) => ({
    ...HIERA,
    ...CONCAT,
    'data/common.yaml': `lookup_options: { app::password: { convert_to: Sensitive } }\napp::password: ${secret}\n`,
    [SITE]: `class app ($password) { ${code} } include app`,
  });

  test.each([
    `file { '/a': content => $password }`,
    `notify { 'a': message => { nested => [$password] } }`,
    `file { '/a': content => "user\\npassword \${password.unwrap}\\n" }`,
    `file { '/a': content => md5($password.unwrap) }`,
    `concat_file { '/a': } concat_fragment { 'a': target => '/a', content => $password }`,
  ])('are reported as changed, without their value or its hash: %s', (code) => {
    const formats = everyFormat(withSecret(code)('hunter-one'), withSecret(code)('hunter-two'));
    expect(formats[0]).toContain('a secret changed');
    for (const output of formats)
      expect(output).not.toMatch(new RegExp(`hunter|${md5('hunter-one')}|${md5('hunter-two')}`));
  });

  test('stay out of titles', () => {
    const site = withSecret(`exec { "/bin/login \${password.unwrap}": }`);
    for (const output of everyFormat(site('hunter-one'), site('hunter-two')))
      expect(output).not.toContain('hunter');
  });

  test('stay hidden in the lines around another change', () => {
    const site = (port: number) =>
      withSecret(`file { '/a': content => "password \${password.unwrap}\\nport ${port}\\n" }`)('hunter-one');
    const formats = everyFormat(site(1), site(2));
    expect(formats[0]).toContain('+ port 2');
    for (const output of formats) expect(output).not.toContain('hunter');
  });

  test('that are encrypted show neither cipher text nor its digest', () => {
    const encrypted = (cipher: string) => ({
      'hiera.yaml':
        'version: 5\nhierarchy:\n  - { name: secrets, lookup_key: eyaml_lookup_key, path: a.eyaml }\n',
      'data/a.eyaml': `password: ENC[PKCS7,${cipher}]\n`,
      [SITE]: `file { '/a': content => lookup('password') }`,
    });
    const formats = everyFormat(encrypted('QUFBQQ=='), encrypted('QkJCQg=='));
    expect(formats[0]).toContain('content: a secret changed');
    for (const output of formats) expect(output).not.toMatch(/QUFB|QkJC|encrypted [0-9a-f]{8}/);
  });

  test('change the key of a review only under a salt, and show when asked for', () => {
    const site = withSecret(`file { '/a': content => $password }`);
    const keyOf = (secret: string, salt?: string) =>
      diffOf(site('hunter-one'), site(secret), { salt }).findings[0]!.key;
    expect(keyOf('hunter-two')).toBe(keyOf('hunter-six'));
    expect(keyOf('hunter-two', 'salt')).not.toBe(keyOf('hunter-six', 'salt'));
    expect(JSON.stringify(diffOf(site('hunter-one'), site('hunter-two'), { showSensitive: true }))).toContain(
      'hunter-two',
    );
  });
});

test('markup in a title or a value stays text', () => {
  const [, , markdown, html] = everyFormat(
    '',
    'file { "/<script>x</script> @team": content => "a\\n```\\n</details>\\r```\\n" }',
  );
  expect(html).not.toContain('<script>');
  expect(markdown).not.toContain('<script>');
  expect(markdown!.match(/^ {0,3}```$/gm)).toHaveLength(1);
});

test('Markdown fits a comment, and says what it left out', () => {
  const markdown = writeDiffMarkdown(
    comparisonOf(diffOf('', `2000.each |$n| { file { "/etc/file-$n": content => "a\\n$n\\n" } }`)),
  );
  expect(markdown.length).toBeLessThanOrEqual(MOST_CHARACTERS);
  const [, left] = /\*\*([\d,]+) more changes did not fit/.exec(markdown)!;
  expect(markdown.match(/<summary>/g)!.length + Number(left!.replace(',', ''))).toBe(2000);
});

test('a comment has the verdict first, one hunk for the files that share it, and old problems folded', () => {
  const site = (
    header: string,
  ) => `20.each |$n| { file { "/etc/site-$n": content => "name $n\\n${header}\\n" } }
    file { '/etc/other': content => "other ${header}\\nend\\n" }`;
  const markdown = writeDiffMarkdown(comparisonOf(diffOf(site('old'), site('new'))));
  expect(markdown).toMatch(/^### 1 node: 1 changed\./);
  expect(markdown).toContain('20 files: content changed, all alike');
  expect(markdown.match(/^\+ .*/gm)).toEqual(['+   other new', '+   new']);
  const broken = writeDiffMarkdown(comparisonOf(diffOf("fail('old')", "fail('old')\nnotify { 'a': }")));
  expect(broken).toContain('<details><summary><b>Already broken</b>: 1 old problem</summary>');
});

test("a file's other parameters are told before its text", () => {
  const [, , , html] = everyFormat('', `file { '/a': content => "a\\nb\\n", mode => '0600' }`);
  expect(html).toMatch(/\+ mode: [^]*content\n[^]*\+ a\n/);
});

test("octocatalog-diff's JSON follows its rules", () => {
  const site = (mode: string, more: string) => ({
    [SITE]: `class a ($mode = '${mode}') { file { 'title': path => '/a', mode => $mode, source => 'puppet:///modules/m/a', ${more} } } include a notify { 'n': }`,
    'modules/m/files/a': mode,
  });
  const { entries } = compared(site('0644', ''), site('0600', `owner => root, require => Notify['n']`));
  expect(
    entries.map(({ diff_type, type, title, structure, old_value, new_value }) => [
      diff_type,
      type,
      title,
      structure.join('.'),
      old_value,
      new_value,
    ]),
  ).toEqual([
    ['~', 'File', '/a', 'parameters.mode', '0644', '0600'],
    ['~', 'File', '/a', 'parameters.content', '0644', '0600'],
    ['!', 'File', '/a', 'parameters.owner', null, 'root'],
  ]);
  expect(entries[0]).toMatchObject({ new_file: SITE, new_line: 1, old_location: { file: SITE, line: 1 } });
});
