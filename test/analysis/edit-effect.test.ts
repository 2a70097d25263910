import { describe, expect, test } from 'vitest';
import { objectionTo } from '../../src-shared/edit-effect';
import { openWorkbench } from '../support/workbench';
import { lines, SITE } from './support';

const APP = 'modules/app/manifests/init.pp';
const NODES = "node 'a' { include app } node 'b' { include app } node 'c' { notify { 'c': } }";

async function effectOf(before: string, after: string, site = NODES) {
  const { call } = await openWorkbench({ [SITE]: site, [APP]: before });
  return call('edits/effect', { proposal: { files: { [APP]: after } } });
}

describe('a new name for a class or a define', () => {
  const code = (name: string, definition: string, use: string) =>
    `${definition} NAME { notify { 'n': } }\nclass app { ${use} }`
      .replaceAll('NAME', `app::${name}`)
      .replaceAll('TYPE', `App::${name.charAt(0).toUpperCase()}${name.slice(1)}`);

  async function changesOf(definition: string, use: string) {
    const { call } = await openWorkbench({ [SITE]: NODES, [APP]: code('web', definition, use) });
    const { changes } = await call('edits/effect', {
      proposal: { files: { [APP]: code('front', definition, use) } },
      renamed: { from: 'app::web', to: 'app::front' },
    });
    return changes.map(({ summary }) => summary);
  }

  test.each([
    ['class', "contain NAME service { 's': subscribe => Class['NAME'] }"],
    ['define', "NAME { 'one': } service { 's': subscribe => TYPE['one'] }"],
  ])('is no change in itself: %s', async (definition, use) => {
    expect(await changesOf(definition, use)).toEqual([]);
  });

  test('hides nothing that follows from it', async () => {
    const changes = await changesOf('class', "include NAME Notify <| tag == 'web' |> { message => 'm' }");
    expect(changes).toEqual([expect.stringContaining('Notify[n]')]);
  });
});

test.each([
  ['ops', []],
  ['dba', [expect.stringContaining('App::Login[ann]')]],
])("a parameter's new name is no change, but another value is: %s", async (team, summaries) => {
  const code = (name: string, value: string) =>
    `define app::login ($${name}) { } class app { app::login { 'ann': ${name} => ${value} } }`;
  const { call } = await openWorkbench({ [SITE]: NODES, [APP]: code('team', 'ops') });
  const { changes } = await call('edits/effect', {
    proposal: { files: { [APP]: code('squad', team) } },
    renamed: { from: 'team', to: 'squad', parameterOf: 'app::login' },
  });
  expect(changes.map(({ summary }) => summary)).toEqual(summaries);
});

describe('a proposed tree', () => {
  test('is safe if no catalog differs', async () => {
    const effect = await effectOf(
      "class app { $x = 'v' notify { $x: } }",
      "class app { $y = 'v' notify { $y: } }",
    );
    expect(effect).toMatchObject({ readers: 2, changes: [], basis: { nodes: 3 } });
    expect(objectionTo(effect)).toBeUndefined();
  });

  test('tells each change once, with its nodes', async () => {
    const effect = await effectOf("class app { notify { ['m', 'n']: } }", "class app { notify { 'n': } }");
    expect(effect.changes).toContainEqual({ sign: '-', summary: 'Notify[m]: removed', nodes: ['a', 'b'] });
    expect(objectionTo(effect)).toBe('it would change a and b (Notify[m]: removed)');
  });

  test('harms the nodes that it gives an error', async () => {
    const effect = await effectOf("class app { notify { 'n': } }", "class app { fail('no') }");
    expect(effect).toMatchObject({ harmed: ['a', 'b'], changed: [], changes: [{ sign: '!' }] });
  });

  test('is compared on as much as there is of a node that fails today', async () => {
    const site = "node 'a' { include app include missing }";
    const effect = await effectOf("class app { notify { 'm': } }", "class app { notify { 'n': } }", site);
    expect(effect).toMatchObject({ changed: ['a'], basis: { failed: ['a'] } });
  });

  test('is not evaluated where a placeholder may hide the edited code', async () => {
    const code = (title: string) =>
      lines('class app {', `  if generate('/bin/role') == 'db' { notify { '${title}': } }`, '}');
    expect(objectionTo(await effectOf(code('m'), code('n')))).toBe('its effect on a and b was not evaluated');
  });

  test('is evaluated on an incomplete node that runs the edited code', async () => {
    const code = (name: string) => `class app { $${name} = generate('/bin/role') notify { 'n': } }`;
    const effect = await effectOf(code('x'), code('y'));
    expect(effect).toMatchObject({ unevaluated: [], changed: [], basis: { incomplete: ['a', 'b'] } });
  });

  test('does not show a secret', async () => {
    const code = (mode: string) =>
      `class app { file { "/\${Sensitive('hunter2').unwrap}": mode => '${mode}' } }`;
    const effect = await effectOf(code('0600'), code('0644'));
    expect(effect.changed).toEqual(['a', 'b']);
    expect(JSON.stringify(effect)).not.toContain('hunter2');
  });
});
