import { describe, expect, test } from 'vitest';
import type { Guess } from '../../src-main/engine/init/guess';
import { searchNode } from '../../src-main/engine/init/search';
import { describePlan } from '../../src-shared/init-wording';
import { openWorkbench } from '../support/workbench';
import { initialised, site } from './initialised';

describe('a guess at the rules', () => {
  const guessed = { 'catwalk.yaml': 'madeUp: { puppet: 3, dynamicScope: true }' };
  const code =
    'class outer { $x = \'dynamic\' include inner } class inner { notify { "x is ${x}": } } node a { include outer }';

  test.each([
    [{}, 'x is dynamic', 'incomplete'],
    [{ 'facts/a.json': '{ "puppetversion": "7.23.0", "kernel": "Linux" }' }, 'x is ', 'complete'],
    [{ 'catwalk.yaml': `puppet: 7\n${guessed['catwalk.yaml']}` }, 'x is ', 'complete'],
  ])('holds only until the version is reported or set: %j', async (files, title, status) => {
    const { reportOf, call } = await openWorkbench({ 'manifests/site.pp': code, ...guessed, ...files });
    expect((await reportOf({ node: 'a' })).catalog?.resources.at(-1)?.title).toBe(title);
    expect((await call('overview/survey', {})).nodes[0]?.status).toBe(status);
  });

  test.each([
    ["package { 'ruby': }", { puppet: '7' }],
    ["package { 'ruby': enable_only => true }", undefined],
  ])('is pointed out once it is needless, and stays in the file: %s', async (body, needless) => {
    const { plan } = await initialised({
      ...site(body),
      Gemfile: "gem 'puppet', '~> 4.10'",
      'catwalk.yaml': 'madeUp: { puppet: 7 }',
    });
    expect([plan.needlessRules, plan.isChanged]).toEqual([needless, false]);
  });
});

test.each([
  site('include ngnix'),
  site("notify { lookpu('a'): }"),
  { 'manifests/site.pp': "import 'ndoes.pp'\nnode a { }", 'manifests/nodes.pp': '' },
  {
    ...site("$server_name = 'a' notify { 'a': message => template('nginx/a.erb') }"),
    'catwalk.yaml': 'puppet: 3',
  },
])('a slip gets no guess: %j', async (files) => {
  const { madeUp, statuses } = await initialised({
    'modules/stdlib/manifests/init.pp': 'class stdlib { }',
    'modules/nginx/manifests/init.pp': 'class nginx { }',
    'modules/nginx/templates/a.erb': '<%= servr_name %>',
    ...files,
  });
  expect([madeUp, statuses]).toEqual([undefined, { a: 'failed' }]);
});

test("a machine is not given another's name", async () => {
  const { madeUp, statuses } = await initialised({
    'manifests/site.pp': "node 'a.net' { if $::fqdn != 'b.net' { fail('only for b') } notify { 'b': } }",
  });
  expect([madeUp, statuses]).toEqual([undefined, { 'a.net': 'failed' }]);
});

describe('a function that refuses a made-up value', () => {
  const picky = (module: string) => ({
    'manifests/site.pp': `node a { notify { 'a': message => checked(lookup('word')) } } node b { notify { checked('real'): } }`,
    [`modules/${module}/lib/puppet/functions/checked.rb`]:
      "Puppet::Functions.create_function(:checked) { def checked(word) = word == 'real' ? word : raise('refused') }",
  });

  test('still runs for the other nodes', async () => {
    const { statuses, noticesOf } = await initialised(picky('own'));
    expect([statuses, await noticesOf('b')]).toEqual([{ a: 'incomplete', b: 'complete' }, ['real']]);
  });

  test("is never replaced if it is stdlib's", async () => {
    expect((await initialised(picky('stdlib'))).plan.text).not.toContain('checked()');
  });
});

test('a Hiera backend gets no stub, which would answer for every key', async () => {
  const { plan } = await initialised({
    ...site("$db = lookup('db') notify { [$db['host'], lookup('plain')]: }"),
    'hiera.yaml': 'version: 5\nhierarchy: [{name: safe, lookup_key: safe}, {name: all, path: all.yaml}]',
    'data/all.yaml': 'plain: real\ndb: null',
    'modules/m/lib/puppet/functions/safe.rb':
      "Puppet::Functions.create_function(:safe) { def safe(key, options, context) = require('vault') }",
  });
  expect(plan.text).not.toContain('safe()');
});

test('a Hiera file that differs only in case is named, rather than its values made up', async () => {
  const { madeUp, noticesOf, statuses } = await initialised({
    ...site("notify { lookup('tools.shell'): }"),
    'catwalk.yaml': 'facts: windows-2022',
    'hiera.yaml': 'version: 5\nhierarchy: [{name: os, path: "os/%{facts.os.family}.yaml"}]',
    'data/os/Windows.yaml': 'tools: { shell: pwsh }',
  });
  expect(madeUp).toEqual({ stubFiles: { 'data/os/Windows.yaml': ['tools'] } });
  expect([await noticesOf('a'), statuses]).toEqual([['pwsh'], { a: 'incomplete' }]);
});

test("a fact's keys may be bare words", async () => {
  const { noticesOf } = await initialised(site('notify { "${facts[rack][row]}": }'));
  expect(await noticesOf('a')).toEqual(['made-up-rack-row']);
});

test('a catalog that the agent would refuse does not pass in silence', async () => {
  const { plan } = await initialised(site("file { 'relative': }"));
  expect(describePlan(plan)).toContain('Compiling, but with errors for the agent: a.');
});

test('a key that is read as a hash gets no value of another kind', async () => {
  const { madeUp } = await initialised(
    site("$users = lookup('users') if $users =~ Hash { fail(keys($users)) } notify { 'a': }"),
  );
  expect(madeUp.stubs).toEqual({ "lookup('users')": {} });
});

test('a guess that one error makes twice does not outvote its likelier one', async () => {
  const on = (value: string): Guess => ({
    kind: 'platform',
    changes: [{ at: ['nodes', 'a', 'facts'], value }],
  });
  const guesses = [on('right'), on('wrong'), on('wrong')];
  const { changes } = await searchNode({
    madeUp: {},
    start: [],
    hopeless: new Set(),
    maxRounds: 1,
    maxPlatforms: 1,
    compile: async ({ nodes }) =>
      ({
        resources: 1,
        skips: [],
        ...(nodes?.a?.facts === 'right'
          ? { status: 'incomplete', obstacles: [] }
          : { status: 'failed', obstacles: [{ id: 'error', count: 1, guesses }] }),
      }) as never,
  });
  expect(changes).toEqual(on('right').changes);
});
