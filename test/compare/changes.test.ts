import { describe, expect, test } from 'vitest';
import { detailLines } from '../../src-shared/diff/details';
import { groupFindings } from '../../src-shared/diff/groups';
import { verdictOf } from '../../src-shared/diff/wording';
import { CONCAT, diffOf, SITE, summaries } from './support';

describe('resources', () => {
  test('are added, removed and changed', () => {
    const diff = diffOf(
      `notify { 'a': message => 1 } notify { 'old': }`,
      `notify { 'a': message => 2 } notify { 'new': }`,
    );
    expect([diff.status, summaries(diff)]).toEqual([
      'changed',
      ['Notify[a]: message changed', 'Notify[new]: added', 'Notify[old]: removed'],
    ]);
  });

  test('do not change with their place, their order or the order of a hash', () => {
    const diff = diffOf(
      `notify { 'a': message => { x => 1, y => 2 } } notify { 'b': }`,
      `# Moved\nnotify { 'b': }\nnotify { 'a': message => { y => 2, x => 1 } }`,
    );
    expect(diff).toMatchObject({ status: 'unchanged', findings: [] });
  });

  test.each([
    ['1', '1.0'],
    ['1', "'1'"],
    ["'a'", "'A'"],
    ['[1, 2]', '[2, 1]'],
    ['9007199254740992', '9007199254740993'],
    ['{ a => undef }', '{}'],
  ])('tell %s from %s', (from, to) =>
    expect(diffOf(`notify { 'a': message => ${from} }`, `notify { 'a': message => ${to} }`).status).toBe(
      'changed',
    ),
  );

  test('differ by path inside nested values', () => {
    const [finding] = diffOf(
      `notify { 'a': message => { web => { ports => [80, 443], user => www } } }`,
      `notify { 'a': message => { web => { ports => [22, 80, 443], user => app } } }`,
    ).findings;
    expect(detailLines(finding!, 0).map(({ sign, text }) => sign + text)).toEqual([
      '+message.web.ports[0]: 22',
      '-message.web.user: "www"',
      '+message.web.user: "app"',
    ]);
  });

  test('that are retitled show as one, and keep their edges', () => {
    const diff = diffOf(
      `file { '/etc/motd': } -> notify { 'n': }`,
      `file { 'motd': path => '/etc/motd' } -> notify { 'n': }`,
    );
    expect(summaries(diff)).toEqual(['File[motd]: retitled from File[/etc/motd]']);
  });
});

describe('served files', () => {
  const files = (attributes: string) => ({
    [SITE]: `file { '/x': ${attributes} }`,
    'modules/m/files/dir/grüße.txt': 'Grüße\n',
    'modules/m/files/other': 'a\n',
  });
  const edit = { 'modules/m/files/dir/grüße.txt': 'Grüß dich\n' };
  const served = [{ name: 'modules/m/files/dir/grüße.txt', from: 'Grüße\n', to: 'Grüß dich\n' }];

  test.each([
    `source => 'puppet:///modules/m/dir/grüße.txt'`,
    `source => 'puppet://server/modules/m/dir/grüße.txt'`,
    `source => ['puppet:///modules/m/absent', 'puppet:///modules/m/dir/grüße.txt']`,
    `source => 'puppet:///modules/m/dir', recurse => true`,
  ])('change the source of %s', (attributes) => {
    expect(diffOf(files(attributes), edit).findings).toMatchObject([
      { resource: 'File[/x]', parameters: [{ name: 'source', served }] },
    ]);
  });

  test.each([
    `source => ['puppet:///modules/m/other', 'puppet:///modules/m/dir/grüße.txt']`,
    `source => 'puppet:///modules/m/dir'`,
    `source => 'puppet://server/modules/m/dir/gr%C3%BC%C3%9Fe.txt'`,
  ])('that the agent would not fetch change nothing: %s', (attributes) =>
    expect(diffOf(files(attributes), edit).status).toBe('unchanged'),
  );

  test('that are not text are described', () => {
    const [finding] = diffOf(files(`source => 'puppet:///modules/m/other'`), {
      'modules/m/files/other': '\0\0\0',
    }).findings;
    expect(finding).toMatchObject({
      parameters: [
        { served: [{ from: '2 bytes, version 7898192', to: '3 bytes, version 4227ca4', opaque: true }] },
      ],
    });
  });
});

test('a concat file is shown assembled, and its fragments as bookkeeping', () => {
  const site = (order: number) => `concat_file { '/etc/x': } ~> service { 'x': }
    concat_fragment { 'a': target => '/etc/x', order => ${order}, content => "a\\n"; 'b': target => '/etc/x', order => 9, source => 'puppet:///modules/concat/b' }`;
  const { findings } = diffOf(
    { ...CONCAT, [SITE]: site(1), 'modules/concat/files/b': 'b\n' },
    { [SITE]: site(10) },
  );
  expect(findings).toMatchObject([
    { resource: 'Concat_fragment[a]', section: 'bookkeeping' },
    { type: 'assembled', name: '/etc/x', from: 'a\nb\n', to: 'b\na\n', section: 'resources' },
    { kind: 'restarts', resource: 'Service[x]' },
  ]);
});

describe('ordering', () => {
  const pair = `package { 'p': } service { 's': } `;

  test.each([
    ['', `Package['p'] -> Service['s']`, 'Package[p] -> Service[s]: added'],
    [`Package['p'] ~> Service['s']`, '', 'Package[p] ~> Service[s]: removed'],
    [
      `Package['p'] ~> Service['s']`,
      `Package['p'] -> Service['s']`,
      'Package[p] -> Service[s]: no longer refreshes',
    ],
  ])('from "%s" to "%s"', (from, to, summary) =>
    expect(summaries(diffOf(pair + from, pair + to))).toEqual([summary]),
  );

  test('is the same however it is spelt', () => {
    expect(
      diffOf(
        `${pair} Package['p'] -> Service['s']`,
        `package { 'p': } service { 's': require => Package['p'] }`,
      ).status,
    ).toBe('unchanged');
  });

  test('includes automatic relationships', () => {
    expect(
      summaries(diffOf(`user { 'u': } file { '/a': }`, `user { 'u': } file { '/a': owner => 'u' }`)),
    ).toContain('User[u] -> File[/a]: added');
  });

  test('includes containment and stages', () => {
    const classes = `stage { 'pre': } class inner {} `;
    expect(
      summaries(
        diffOf(
          `${classes} class a { include inner } include a`,
          `${classes} class a { contain inner } include a`,
        ),
      ),
    ).toEqual(['Class[Inner]: now contained in Class[A]']);
    expect(
      summaries(diffOf(`${classes} include inner`, `${classes} class { 'inner': stage => 'pre' }`)),
    ).toContain('Class[Inner]: moved from Stage[main] to Stage[pre]');
  });
});

describe('problems', () => {
  const [fine, cycle, duplicate] = [
    `notify { ['a', 'b']: }`,
    `notify { ['a', 'b']: } Notify['a'] -> Notify['b'] -> Notify['a']`,
    `notify { 'a': } notify { 'a': }`,
  ];

  test.each([
    [fine, cycle, 'broken', 'new'],
    [fine, duplicate, 'broken', 'new'],
    [duplicate, fine, 'fixed', 'cured'],
    [duplicate, `\n\n${duplicate}`, 'still-broken', 'remaining'],
  ])('from "%s" to "%s"', (from, to, status, kind) => {
    const diff = diffOf(from, to);
    expect(diff.status).toBe(status);
    expect(diff.findings.filter(({ type }) => type === 'problem')).toMatchObject([{ kind }]);
  });

  test('an incomplete result never says "no changes" alone', () => {
    const code = `notify { 'a': message => generate('/bin/date') }`;
    expect(verdictOf([diffOf(code, code)], [])).toMatch(/^No changes found on 1 node\. Incomplete on 1 node/);
  });
});

describe('consequences', () => {
  const consequences = (from: string, to: string) =>
    summaries(diffOf(from, to)).filter((summary) => /would|stays/.test(summary));

  test('follow a refresh through containers and execs', () => {
    const site = (text: string) => `class conf { file { '/a': content => '${text}' } } include conf
      Class['conf'] ~> exec { '/bin/check': refreshonly => true } ~> service { 's': } -> service { 'later': }`;
    expect(consequences(site('a'), site('b'))).toEqual([
      'Exec[/bin/check]: would fire',
      'Service[s]: would restart',
    ]);
  });

  test('do not follow from a change that does nothing on the machine', () => {
    const site = (tag: string) => `file { '/a': tag => '${tag}' } ~> service { 's': }`;
    expect(consequences(site('a'), site('b'))).toEqual([]);
  });

  test('tell what stays behind from what is purged or was absent', () => {
    const kept = `file { '/purged': ensure => directory, recurse => true, purge => true } `;
    expect(
      consequences(
        `${kept} file { ['/purged/a', '/b']: } package { 'p': ensure => absent } exec { '/bin/true': }`,
        kept,
      ),
    ).toEqual(['File[/purged/a]: would be purged', 'File[/b]: stays on the machine, unmanaged']);
  });
});

describe('groups', () => {
  const onNodes = (from: string, to: string) =>
    groupFindings(
      [1, 2, 3].map((n) =>
        diffOf(from, to, {
          node: `web${n}.example.com`,
          facts: { n, networking: { hostname: `web${n}`, ip: `10.0.0.${n}` } },
        }),
      ),
    );

  test("join changes that differ only in the node's own name or address", () => {
    const groups = onNodes(
      '',
      `host { $trusted['certname']: ip => $networking['ip'], host_aliases => $networking['hostname'] }`,
    );
    expect(groups).toMatchObject([{ summary: 'Host[‹certname›]: added', nodes: { length: 3 } }]);
  });

  test('join the same changed line in files that otherwise differ', () => {
    const site = (port: number) => `file { '/a': content => "id \${facts['n']}\\nport ${port}\\n" }`;
    expect(onNodes(site(1), site(2))).toHaveLength(1);
  });

  test('keep other differences apart', () => {
    expect(
      onNodes('', `notify { 'a': message => $facts['n'] > 1 }`).map(({ nodes }) => nodes.length),
    ).toEqual([2, 1]);
  });

  test('put real resources before classes', () => {
    const site = (port: number) => `class a ($port = ${port}) { notify { 'z': message => $port } } include a`;
    expect(onNodes(site(1), site(2)).map(({ summary }) => summary)).toEqual([
      'Notify[z]: message changed',
      'Class[A]: port changed',
    ]);
  });
});
