import { describe, expect, test } from 'vitest';
import { IGNORE_NOTHING } from '../../src-shared/diff/options';
import { causes, CONCAT, diffOf, SITE, summaries } from './support';

const between = (code: string, from = 'one', to = 'two') =>
  diffOf(code.replace('VALUE', from), code.replace('VALUE', to));

describe('an export', () => {
  test('that nobody known collects is compared, with its cause', () => {
    const diff = between(`$text = 'VALUE'\n\n@@file { '/etc/peer': content => $text }`);
    expect(diff.status).toBe('changed');
    expect(causes(diff)).toEqual({ '@@File[/etc/peer]: content changed': `${SITE}:1` });
  });

  test('that the node collects itself is told once, and restarts what it notifies', () => {
    const code = `@@file { '/a': content => 'VALUE', notify => Service[s] } File <<| |>> service { s: }`;
    expect(summaries(between(code))).toEqual(['File[/a]: content changed', 'Service[s]: would restart']);
  });

  test.each([
    [`@@host { 'a': ip => '192.0.2.1' }`, '', ['@@Host[a]: removed']],
    [`host { 'a': }`, `@@host { 'a': } Host <<| |>>`, ['@@Host[a]: added']],
    [`@@host { 'a': }`, `@@host { 'a': } Host <<| |>>`, ['Host[a]: added']],
    [`@@host { 'a': }`, `@@host { 'a': notify => Service[dns] }`, ['@@Host[a]: notify changed']],
    [`@@host { 'a': tag => x }`, `@@host { 'a': tag => y }`, ['@@Host[a]: tag changed']],
    [
      `class c { @@host { 'a': } } include c`,
      `class c { tag(x) @@host { 'a': } } include c`,
      ['@@Host[a]: tags changed'],
    ],
    [`@host { 'a': ip => '192.0.2.1' }`, `@host { 'a': ip => '192.0.2.2' }`, []],
  ])('from %j to %j', (from, to, expected) => {
    expect(summaries(diffOf(from, to, { exports: [] }))).toEqual(expected);
  });

  test('of a defined type is no bookkeeping', () => {
    const { findings } = between(`define a::b ($v) {} @@a::b { 'x': v => VALUE }`);
    expect(findings).toMatchObject([{ resource: '@@A::B[x]', section: 'resources' }]);
  });

  test('changes with the file that it serves', () => {
    const site = `@@file { '/a': source => 'puppet:///modules/m/a' }`;
    const diff = diffOf({ [SITE]: site, 'modules/m/files/a': 'one' }, { 'modules/m/files/a': 'two' });
    expect(causes(diff)).toEqual({ '@@File[/a]: source changed': 'modules/m/files/a:1' });
  });

  test('is ignored by the rules for its type', () => {
    const ignoring = { ...IGNORE_NOTHING, rules: ['Host[*]'] };
    expect(diffOf('', `@@host { 'a': }`, { ignoring })).toMatchObject({ status: 'unchanged', ignored: 1 });
  });

  test('keeps its secrets', () => {
    const diff = between(`@@file { '/a': content => Sensitive('VALUE') }`, 'hunter-one', 'hunter-two');
    expect(diff.status).toBe('changed');
    expect(JSON.stringify(diff)).not.toContain('hunter');
  });
});

describe('the order of keys counts', () => {
  const [one, other] = ['{ a => 1, b => 2 }', '{ b => 2, a => 1 }'];

  test.each([`Deferred('keys', [VALUE])`, `{ x => Deferred('keys', [{ y => VALUE }]) }`])(
    'in %s',
    (value) => {
      expect(summaries(between(`notify { 'a': message => ${value} }`, one, other))).toEqual([
        'Notify[a]: message changed',
      ]);
    },
  );

  test('in a fragment that concat writes out', () => {
    const site = (hash: string) => ({
      ...CONCAT,
      [SITE]: `concat_fragment { a: target => '/a', content => ${hash} }`,
    });
    expect(diffOf(site(one), site(other)).status).toBe('changed');
  });
});
