import { describe, expect, test } from 'vitest';
import { emptinessOf } from '../../src-shared/graph/legend';
import { BOXES_IN_VIEW } from '../../src-shared/graph/opening';
import { NO_FILTERS } from '../../src-shared/graph/options';
import { boxesIn, edgesIn, graphFor, STAGE_CYCLE, viewFor, WEB_SERVER } from './support';

describe('the graph of a node', () => {
  test('nests a contained class in its container, and draws a second container as an edge', () => {
    const graph = graphFor('class inner {} class a { contain inner } class b { contain inner } include a, b');
    expect(graph.resources.find(({ ref }) => ref === 'Class[Inner]')?.parent).toBe('Class[A]');
    expect(graph.edges).toMatchObject([{ from: 'Class[B]', to: 'Class[Inner]', cause: 'containment' }]);
  });

  test('survives classes that contain each other', () => {
    const view = viewFor('class a { contain b } class b { contain a } include a');
    expect(boxesIn(view)).toEqual(expect.arrayContaining(['Class[A]', 'Class[B]']));
  });

  test('leads from an included class to its definition', () => {
    const graph = graphFor({
      'manifests/site.pp': 'include ntp',
      'modules/ntp/manifests/init.pp': '\nclass ntp {}',
    });
    expect(graph.resources.find(({ ref }) => ref === 'Class[Ntp]')).toMatchObject({
      file: 'modules/ntp/manifests/init.pp',
      line: 2,
    });
  });

  test('is marked as partial after an error', () => {
    const view = viewFor(`notify { 'a': } include missing`);
    expect(view.partial).toBe(true);
    expect(boxesIn(view)).toContain('Notify[a]');
  });
});

describe('closed boxes', () => {
  test('take the edges of their contents, with a count', () => {
    expect(edgesIn(viewFor(WEB_SERVER, { depth: 1 }))).toEqual([
      'Class[Web::Config] ~> Class[Web::Service] ×2',
      'Class[Web::Install] -> Class[Web::Config] ×2',
    ]);
  });

  test('give them back when opened', () => {
    const view = viewFor(WEB_SERVER, { depth: 1, toggled: [['Class[Web::Config]', true]] });
    expect(edgesIn(view)).toContain('File[/etc/a] ~> Class[Web::Service]');
    expect(view.standIns.get('Package[nginx]')).toBe('Class[Web::Install]');
  });

  test('whose contents interleave are joined by one line, which is not a cycle', () => {
    const view = viewFor(
      `class a { notify { ['1', '3']: } } class b { notify { '2': } } include a, b Notify['1'] -> Notify['2'] -> Notify['3']`,
      { depth: 1 },
    );
    expect(edgesIn(view)).toEqual(['Class[A] <-> Class[B] ×2']);
    expect(view.cycles).toEqual([]);
  });

  test('say how much of a cycle they hide', () => {
    const tools = viewFor(STAGE_CYCLE, { depth: 1 }).boxes.find(({ id }) => id === 'Class[Tools]');
    expect(tools?.marksInside).toEqual([['cycle', 1]]);
  });
});

describe('a large graph', () => {
  const classes = Array.from({ length: 60 }, (_, index) => `m${index % 4}::c${index}`);
  const large = classes
    .map(
      (name) =>
        `class ${name} { 7.each |$n| { notify { "${name} $n": } exec { "/${name} $n": } } } include ${name}`,
    )
    .join('\n');

  test('starts with its classes gathered by module', () => {
    expect(viewFor(large).boxes.map(({ label }) => label)).toEqual(['main', 'm0', 'm1', 'm2', 'm3']);
  });

  test('closes what was opened longest ago, to stay readable', () => {
    const refs = graphFor(large)
      .resources.map(({ ref }) => ref)
      .filter((ref) => ref.startsWith('Class[M'));
    const view = viewFor(large, { depth: 1, toggled: refs.map((ref) => [ref, true]) });
    const isOpen = (ref?: string) => view.boxes.find(({ id }) => id === ref)?.open;
    expect(view.boxes.length).toBeLessThanOrEqual(BOXES_IN_VIEW);
    expect([isOpen(refs[0]), isOpen(refs.at(-1))]).toEqual([false, true]);
  });

  test('gathers many resources of one type in batches', () => {
    const view = viewFor(`class many { 250.each |$n| { notify { "$n": } } } include many`, { depth: 2 });
    expect(view.boxes.filter(({ kind }) => kind === 'batch').map(({ label, size }) => [label, size])).toEqual(
      [
        ['Notify 1–100', 100],
        ['Notify 101–200', 100],
        ['Notify 201–250', 50],
      ],
    );
  });

  test('draws once the edge that a whole batch shares', () => {
    const fan = `notify { 'hub': } 20.each |$n| { exec { "/$n": require => Notify['hub'] } }`;
    expect(edgesIn(viewFor(fan, { depth: 9 }))).toEqual([
      'Notify[hub] -> batch 0 of Exec in Class[main] ×20',
    ]);
  });

  test('frames the siblings that have the same edges, and no others', () => {
    const fan = `notify { 'hub': } exec { '/alone': } 8.each |$n| { exec { "/$n": require => Notify['hub'] } }`;
    const view = viewFor(fan, { depth: 9 });
    expect(edgesIn(view)).toEqual(['Notify[hub] -> twins of Exec[/0] ×8']);
    expect(view.boxes.filter(({ parent }) => parent === 'twins of Exec[/0]')).toHaveLength(8);
  });

  test('withholds the edges of a hub until asked', () => {
    const hub = `notify { 'hub': } exec { '/alone': } 20.each |$n| { file { "/$n": } -> exec { "/$n": before => Notify['hub'] } }`;
    expect(viewFor(hub, { depth: 9 })).toMatchObject({ edges: { length: 20 }, withheld: { length: 20 } });
    expect(viewFor(hub, { depth: 9, showHubEdges: true }).edges).toHaveLength(40);
  });
});

describe('implied edges', () => {
  const chain = (last: string) =>
    `notify { ['a', 'b', 'c']: } Notify['a'] -> Notify['b'] -> Notify['c'] Notify['a'] ${last} Notify['c']`;

  test('are hidden and counted', () => {
    expect(edgesIn(viewFor(chain('->')))).toEqual(['Notify[a] -> Notify[b]', 'Notify[b] -> Notify[c]']);
    expect(viewFor(chain('->')).hidden.impliedEdges).toBe(1);
    expect(viewFor(chain('->'), { showImplied: true }).edges).toHaveLength(3);
  });

  test('never include a refresh', () => {
    expect(edgesIn(viewFor(chain('~>')))).toContain('Notify[a] ~> Notify[c]');
  });

  test('include those that an edge between containers gives', () => {
    const code = `class a { notify { 'a': } } class b { notify { 'b': require => Notify['a'] } } include a, b Class['a'] -> Class['b']`;
    expect(edgesIn(viewFor(code))).toEqual(['Class[A] -> Class[B]']);
  });

  test('do not include one that only seems implied because a box is closed', () => {
    const code = `class a { notify { 'a': } } class b { notify { ['b1', 'b2']: } } class c { notify { 'c': } } include a, b, c
      Notify['a'] -> Notify['b1']  Notify['b2'] -> Notify['c']  Notify['a'] -> Notify['c']`;
    expect(edgesIn(viewFor(code, { depth: 1 }))).toContain('Class[A] -> Class[C]');
  });
});

describe('scopes', () => {
  const line = `notify { ['a', 'b', 'c', 'd', 'aside']: } Notify['a'] -> Notify['b'] -> Notify['c'] -> Notify['d'] Notify['a'] -> Notify['aside']`;
  const notifies = (view: ReturnType<typeof viewFor>) =>
    view.boxes.filter(({ caption }) => caption === 'Notify').map(({ label }) => label);

  test('around a resource follows edges each way, but does not turn round', () => {
    expect(notifies(viewFor(line, { scope: { kind: 'around', ref: 'Notify[b]', hops: 1 } }))).toEqual([
      'a',
      'b',
      'c',
    ]);
    expect(notifies(viewFor(line, { scope: { kind: 'around', ref: 'Notify[b]', hops: 2 } }))).toEqual([
      'a',
      'b',
      'c',
      'd',
    ]);
  });

  test('around a resource includes the edges of its containers', () => {
    const code = `class a { notify { 'a': } } class b { notify { 'b': } } include a, b Class['a'] -> Class['b']`;
    expect(edgesIn(viewFor(code, { scope: { kind: 'around', ref: 'Notify[b]', hops: 1 } }))).toEqual([
      'Class[A] -> Class[B]',
    ]);
  });

  test('paths are found whichever end comes first', () => {
    expect(notifies(viewFor(line, { scope: { kind: 'paths', from: 'Notify[c]', to: 'Notify[a]' } }))).toEqual(
      ['a', 'b', 'c'],
    );
    expect(
      emptinessOf(viewFor(line, { scope: { kind: 'paths', from: 'Notify[d]', to: 'Notify[aside]' } })),
    ).toMatch(/No edges/);
  });

  test('a cycle alone has the steps of its explanation, by number', () => {
    const view = viewFor(STAGE_CYCLE, { scope: { kind: 'cycle', index: 0 } });
    const steps = view.cycles[0]!.steps.map(({ from, to }, index) => ({ from, to, step: index + 1 }));
    expect(steps.length).toBeGreaterThan(3);
    expect(view.edges).toMatchObject(steps);
  });

  test('the include tree tells who brought each class in, also through a define', () => {
    const code = `class c {} define d { include c } class b { d { 'x': } } class a { include b } include a`;
    expect(edgesIn(viewFor(code, { scope: { kind: 'includes' } }))).toEqual([
      'Class[A] -> Class[B]',
      'Class[B] -> Class[C]',
      'Class[main] -> Class[A]',
    ]);
  });

  test('filters keep what matches, inside its containers', () => {
    expect(boxesIn(viewFor(WEB_SERVER, { filters: { ...NO_FILTERS, types: ['Service'] } }))).toEqual([
      'Stage[main]',
      'Class[Web::Service]',
      'Service[nginx]',
    ]);
    expect(
      boxesIn(viewFor(WEB_SERVER, { filters: { types: ['File'], tags: ['web::install'], modules: [] } })),
    ).toEqual([]);
  });

  test('empty classes are hidden unless asked for', () => {
    expect(boxesIn(viewFor(WEB_SERVER))).not.toContain('Class[Web::Params]');
    expect(boxesIn(viewFor(WEB_SERVER, { showEmpty: true }))).toContain('Class[Web::Params]');
  });
});
