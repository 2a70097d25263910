import { describe, expect, test } from 'vitest';
import { explainCollectors } from '../../src-main/analysis/questions/collectors';
import { explainOrder } from '../../src-main/analysis/questions/order';
import { explainResource } from '../../src-main/analysis/questions/resource';
import { simulate } from '../../src-main/analysis/questions/simulate';
import type { Options } from '../support/compile';
import { analysisOf, lines, SITE } from './support';

describe('why a resource is there', () => {
  const analysis = analysisOf({
    [SITE]: lines(
      "class base ($mode = '0600') { if $kernel == 'Linux' { file { 'f': path => '/f', mode => $mode } } }",
      "class sub inherits base { File['f'] { mode => '0640' } }",
      "File <| title == 'f' |> { mode => '0644' }",
      "File { content => Sensitive('hunter2') }",
      "node default { include base, sub notify { 'n': } ~> File['/f'] }",
      "@notify { 'v': }",
    ),
    'hiera.yaml': lines(
      'version: 5',
      'hierarchy: [{ name: all, paths: ["%{facts.kernel}.yaml", common.yaml] }]',
    ),
    'data/common.yaml': lines('---', "base::mode: '0400'", 'lookup_options: { other: { merge: deep } }'),
  });
  const file = explainResource(analysis, "File['/f']");

  test('gives the chain of includes, with its conditions', () => {
    expect(file.chain.map(({ message }) => message)).toEqual([
      'Node[default] is the definition that matches this node',
      'Node[default] includes Class[Base]',
      "`$kernel == 'Linux'` is true",
      'Class[Base] declares File[f]',
    ]);
    expect(file.containers).toEqual(['Class[Base]', 'Stage[main]']);
    expect(file.runsAfter).toMatchObject([{ ref: 'Notify[n]', refresh: true, cause: 'arrow', line: 5 }]);
  });

  test('counts what its containers wait for, and what waits for them', () => {
    const site = lines(
      "class service { service { 'httpd': require => Package['httpd'] } }",
      'class web { contain service }',
      "include web package { 'httpd': } file { '/conf': } ~> Class['service'] Class['web'] -> notify { 'up': }",
    );
    const { runsAfter, runsBefore } = explainResource(analysisOf({ [SITE]: site }), 'Service[httpd]');
    expect([...runsAfter, ...runsBefore].map(({ ref, refresh, through }) => [ref, refresh, through])).toEqual(
      [
        ['Package[httpd]', false, undefined],
        ['File[/conf]', true, 'Class[Service]'],
        ['Notify[up]', false, 'Class[Web]'],
      ],
    );
  });

  test("gives each parameter's history back to the Hiera line", () => {
    const { assignments } = file.parameters.find(({ name }) => name === 'mode')!;
    expect(assignments.map(({ value, line, replaced }) => [value, line, replaced])).toEqual([
      ["'0644'", 3, false],
      ["'0640'", 2, true],
      ["'0400'", 1, true],
    ]);
    expect(assignments[2]!.sources).toMatchObject([{ file: 'data/common.yaml', line: 2 }]);
    expect(explainResource(analysis, 'Class[base]').parameters).toMatchObject([
      { name: 'mode', hieraKey: 'base::mode' },
    ]);
  });

  test('masks secrets unless asked not to', () => {
    expect(JSON.stringify(file)).not.toContain('hunter2');
    expect(JSON.stringify(explainResource(analysis, 'File[f]', true))).toContain('hunter2');
  });

  test('tells a virtual resource from an unknown one', () => {
    expect(explainResource(analysis, 'Notify[v]').state).toBe('virtual');
    expect(() => explainResource(analysis, 'File[g]')).toThrow('The nearest is File[f]');
    expect(() => explainResource(analysis, 'f')).toThrow('is not a reference or a path');
  });

  test('finds what manages a plain path', () => {
    expect(explainResource(analysis, '/f').ref).toBe('File[f]');
  });

  test('says what each collector did', () => {
    expect(explainCollectors(analysis)).toMatchObject([
      {
        text: "File <| title == 'f' |>",
        matched: [
          { ref: 'File[f]', realized: false, changes: [{ name: 'mode', from: "'0640'", to: "'0644'" }] },
        ],
      },
    ]);
  });
});

describe('why one runs before another', () => {
  const analysis = analysisOf(
    "class c { notify { 'in': } } include c notify { ['a', 'free']: } Notify['a'] -> Class['c']",
  );

  test('gives the path, whichever is named first', () => {
    const { verdict, earlier, steps } = explainOrder(analysis, 'Notify[in]', 'Notify[a]');
    expect([verdict, earlier, steps.map(({ to }) => to)]).toEqual([
      'ordered',
      'Notify[a]',
      ['Class[C]', 'Notify[in]'],
    ]);
  });

  test('says so when only manifest order decides', () => {
    expect(explainOrder(analysis, 'Notify[free]', 'Notify[in]')).toMatchObject({
      verdict: 'unordered',
      earlier: 'Notify[in]',
      summary: expect.stringContaining('only through manifest order'),
    });
  });

  test('knows containment and cycles', () => {
    expect(explainOrder(analysis, 'Notify[in]', 'Class[c]').verdict).toBe('contains');
    expect(
      explainOrder(analysisOf("notify { 'a': } -> notify { 'b': } -> Notify['a']"), 'Notify[a]', 'Notify[b]')
        .verdict,
    ).toBe('cycle');
  });
});

describe('simulate', () => {
  const run = (code: string, change: string[] = [], fail: string[] = [], options?: Options) =>
    simulate(analysisOf(code, options), { change, fail }).steps.map(({ ref, outcome }) =>
      outcome === 'unchanged' ? ref : `${outcome} ${ref}`,
    );

  test('takes the earliest resource that waits for nothing', () => {
    expect(run("notify { 'a': require => Notify['c'] } notify { ['b', 'c', 'd']: }")).toEqual([
      'Notify[b]',
      'Notify[c]',
      'Notify[a]',
      'Notify[d]',
    ]);
  });

  test('follows the hashes of the titles in Puppet 3', () => {
    expect(run("notify { ['a', 'b', 'c', 'd']: }", [], [], { puppet: '3' })).toEqual([
      'Notify[b]',
      'Notify[d]',
      'Notify[c]',
      'Notify[a]',
    ]);
  });

  test("in Puppet 3 a container's start and end have hashes of their own", () => {
    const code = `class a { notify { 'a': } } class b { notify { 'b': } } define x::y { notify { $name: } }
      include a, b x::y { ['c', 'd']: } notify { ['e', 'f']: }`;
    expect(run(code, [], [], { puppet: '3' })).toEqual([
      'Notify[f]',
      'Notify[b]',
      'Notify[c]',
      'Notify[d]',
      'Notify[e]',
      'Notify[a]',
    ]);
  });

  const SERVICE = `
    class config { file { '/conf': } } class run { file { '/pid': } service { 's': } }
    include config, run
    Class['config'] ~> Class['run'] ~> exec { '/after': } -> exec { '/later': }
    notify { 'apart': }`;

  test('sends a refresh out of one class and into another, and on from what was refreshed', () => {
    expect(run(SERVICE, ['File[/conf]'])).toEqual([
      'changed File[/conf]',
      'notified File[/pid]',
      'refreshed Service[s]',
      'refreshed Exec[/after]',
      'Exec[/later]',
      'Notify[apart]',
    ]);
    expect(simulate(analysisOf(SERVICE), { change: ['Class[config]'], fail: [] }).steps[2]).toMatchObject({
      because: 'File[/conf]',
      through: ['Class[Config]', 'Class[Run]'],
    });
  });

  test('skips all that depends on a failure, refreshed or not', () => {
    expect(run(SERVICE, ['File[/conf]'], ['File[/pid]']).slice(1)).toEqual([
      'failed File[/pid]',
      'refreshed Service[s]',
      'skipped Exec[/after]',
      'skipped Exec[/later]',
      'Notify[apart]',
    ]);
  });

  test.each([
    ['an empty class', "class c { } include c file { '/a': } ~> Class['c'] ~> exec { '/e': }"],
    ['a file', "file { '/a': } ~> file { '/b': } ~> exec { '/e': }"],
    ['a noop resource', "file { '/a': } ~> exec { '/b': noop => true } ~> exec { '/e': }"],
  ])('a refresh does not pass through %s', (_name, code) =>
    expect(run(code, ['File[/a]']).at(-1)).toBe('Exec[/e]'),
  );

  test('applies nothing from a catalog with a cycle', () => {
    expect(
      simulate(analysisOf("notify { 'a': require => Notify['a'] }"), { change: [], fail: [] }),
    ).toMatchObject({
      refusal: expect.stringContaining('dependency cycle'),
      steps: [],
    });
  });
});

test('a node that a pattern matched is named as it was written', () => {
  const analysis = analysisOf({ [SITE]: "node /^web\\d/ { notify { 'n': } }" });
  expect(JSON.stringify(explainResource(analysis, 'Notify[n]', false))).toContain(
    '`node /^web\\\\d/` declares Notify[n]',
  );
});
