import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lines, problemsOf, SITE, vendored } from './support';

test('a cycle through a stage is told step by step, with who wrote each', () => {
  const [cycle] = problemsOf({
    [SITE]: lines(
      "stage { 'setup': before => Stage['main'] }",
      "class { 'repos': stage => 'setup' }",
      "notify { 'n': notify => Exec['/update'] }",
    ),
    ...vendored('repos', {
      init: lines('class repos {', '  include repos::update', '}'),
      update: "class repos::update { exec { '/update': } }",
    }),
  });
  expect(cycle).toMatchObject({ code: 'dependency-cycle', file: SITE, line: 3 });
  expect(cycle!.steps!.map(({ from, fromMoment, author }) => [from, fromMoment, author])).toEqual([
    ['Notify[n]', undefined, 'own'],
    ['Exec[/update]', undefined, 'nobody'],
    ['Class[Repos::Update]', 'end', 'nobody'],
    ['Stage[setup]', 'end', 'own'],
    ['Stage[main]', 'start', 'nobody'],
    ['Class[main]', 'start', 'nobody'],
  ]);
  expect(cycle!.steps![2]!.message).toContain(
    "Class[Repos::Update] is in Stage[setup] because Class[Repos] includes it (init.pp:2), and that was given `stage => 'setup'` (site.pp:2)",
  );
});

test("a step in a third party's module is marked so", () => {
  const [cycle] = problemsOf({
    [SITE]: "include m Notify['b'] -> Notify['a']",
    ...vendored('m', { init: "class m { notify { 'a': } -> notify { 'b': } }" }),
  });
  expect(cycle!.steps!.map(({ author }) => author)).toEqual(['own', 'third-party']);
});

test('a collector that makes a resource require itself is named', () => {
  const [cycle] = problemsOf("file { ['/a', '/b']: } File <| |> { require => File['/a'] }");
  expect(cycle!.message).toContain('a collector makes File[/a] wait for itself');
  expect(cycle!.steps).toMatchObject([{ from: 'File[/a]', to: 'File[/a]', cause: 'collector' }]);
});

test('an automatic step gives its reason', () => {
  const [cycle] = problemsOf("file { '/f': owner => 'u' } -> notify { 'n': } -> user { 'u': }");
  expect(cycle!.steps!.at(-1)).toMatchObject({
    cause: 'automatic',
    author: 'nobody',
    message: expect.stringContaining("User[u] is the file's owner"),
  });
});

test('an empty class still carries a loop, from its start to its end', () => {
  const [cycle] = problemsOf("class c { } include c Class['c'] -> Class['c']");
  expect(cycle!.steps!.map(({ fromMoment, toMoment }) => `${fromMoment} ${toMoment}`)).toEqual([
    'end start',
    'start end',
  ]);
});

test('an included class floats, and a contained one does not', () => {
  const code = (call: string) =>
    `class a { notify { 'a': } } class b { ${call} a } include b Class['b'] -> Notify['a']`;
  expect(problemsOf(code('include')).filter(({ code }) => code === 'dependency-cycle')).toEqual([]);
  expect(problemsOf(code('contain'))[0]!.resources).toEqual(['Class[A]', 'Class[B]', 'Notify[a]']);
});

test('a loop as long as a large catalog is found without recursion', () => {
  const size = 15_000;
  const [cycle] = problemsOf(
    `Integer[1, ${size}].each |$i| { notify { "n$i": before => Notify["n\${$i % ${size} + 1}"] } }`,
  );
  expect(cycle!.steps).toHaveLength(size);
});

test('cycles are the strongly connected components, each with a shortest loop', () => {
  const vertices = [0, 1, 2, 3, 4, 5, 6];
  const vertex = fc.constantFrom(...vertices);
  const property = fc.property(fc.array(fc.tuple(vertex, vertex), { maxLength: 12 }), (edges) => {
    const distance = vertices.map((from) =>
      vertices.map((to) => (edges.some(([a, b]) => a === from && b === to) ? 1 : Infinity)),
    );
    for (const via of vertices) {
      for (const row of distance)
        for (const to of vertices) row[to] = Math.min(row[to]!, row[via]! + distance[via]![to]!);
    }
    const expected = vertices
      .map((one) => vertices.filter((other) => distance[one]![other]! + distance[other]![one]! < Infinity))
      .filter((members, index) => members[0] === index)
      .map(
        (members) =>
          `${members.map((each) => `Notify[${each}]`)} ${Math.min(...members.map((each) => distance[each]![each]!))}`,
      );

    const code = lines(
      ...vertices.map((each) => `notify { '${each}': }`),
      ...edges.map(([a, b]) => `Notify['${a}'] -> Notify['${b}']`),
    );
    const cycles = problemsOf(code);
    expect(cycles.map(({ resources, steps }) => `${resources} ${steps!.length}`).sort()).toEqual(expected);
    for (const { steps = [] } of cycles)
      expect(steps.map(({ to }) => to)).toEqual([...steps.slice(1), steps[0]!].map(({ from }) => from));
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});
