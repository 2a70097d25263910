import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Patch } from '../../src-main/analysis/fixes/patch';
import { toReport } from '../../src-main/analysis/report';
import { SourceFile } from '../../src-main/language/span';
import { editedText } from '../../src-shared/edits';
import { analysisOf, applied, codesOf, fixed, fixesOf, lines, SITE, vendored } from './support';

const ABC = "notify { ['a', 'b', 'c']: }";
const EARLY = "stage { 'early': before => Stage['main'] }";

/** `before` and `after` differ in the parts written as «old»⟨new⟩. */
const before = (text: string) => text.replace(/⟨[^⟩]*⟩|[«»]/g, '');
const after = (text: string) => text.replace(/«[^»]*»|[⟨⟩]/g, '');

describe('the best fix', () => {
  test.each([
    [
      'drops an order rather than a refresh',
      `${ABC}\nNotify['a'] ~> Notify['b']\n«Notify['b'] -> Notify['a']\n»`,
    ],
    ['cuts a chain at one arrow', `${ABC}\nNotify['a'] ~> Notify['b'] ~> Notify['c']« -> Notify['a']»\n`],
    [
      'takes one reference out of a list',
      "notify { 'a': require => [«Notify['b'], »Notify['c']] } ~> notify { ['b']: } notify { 'c': }",
    ],
    [
      'takes one title out of a reference',
      "notify { 'a': require => Notify['c'«, 'b'»] } ~> notify { 'b': } notify { 'c': }",
    ],
    [
      'excludes a title from a collector',
      "file { ['/a', '/b']: } File <| ⟨title != '/a' ⟩|> { require => File['/a'] }",
    ],
    [
      'keeps the meaning of a query with or',
      "file { ['/a', '/b']: tag => x } File <| ⟨(⟩tag == x or tag == y⟨) and title != '/a'⟩ |> { require => File['/a'] }",
    ],
    [
      'exempts a resource from a default',
      "File { require => File['/a'] } file { '/b': } file { '/a':⟨ require => undef⟩ }",
    ],
    [
      'stops containing a shared class twice',
      "class s { notify { 's': } } class a { contain s } class b { «contain»⟨require⟩ s } include a, b Class['a'] -> Class['b']",
    ],
    [
      'moves a resource to the stage of what it notifies',
      `${EARLY}\nclass e { exec { '/e': } }\nclass { 'e': stage => early }\n«file { '/f': notify => Exec['/e'] }»⟨class { 'file_f': stage => 'early' }⟩\n` +
        "⟨\nclass file_f {\n  file { '/f': notify => Exec['/e'] }\n}\n⟩",
    ],
    ['corrects a near title', "package { 'my-tool': } notify { 'n': require => Package['my«_»⟨-⟩tool'] }"],
    ['corrects a title in an arrow', "package { 'nginx': } Package['«ngnix»⟨nginx⟩'] -> notify { 'n': }"],
    [
      'realizes a virtual resource',
      "@user { 'u': }\n⟨realize(User['u'])\n⟩notify { 'n': require => User['u'] }",
    ],
    [
      'includes the class that declares it',
      "class c { package { 'p': } }\n⟨include c\n⟩notify { 'n': require => Package['p'] }",
    ],
    [
      'keeps a relationship for where its target exists',
      "if false { package { 'p': } }\nexec { '/e':« subscribe => Package['p']» }\n⟨Package <| title == 'p' |> ~> Exec['/e']\n⟩",
    ],
    [
      'declares the file that is watched',
      "$f = '/f'\n⟨file { $f: audit => content }\n⟩exec { '/e': subscribe => File[$f] }",
    ],
    ['guards a duplicate', "package { 'p': }\n⟨if !defined(Package['p']) {\n  ⟩package { 'p': }\n⟨}\n⟩"],
    [
      'takes a duplicate out of a list of titles',
      "package { 'p': }\npackage { ['q'«, 'p'»]: }\n⟨if !defined(Package['p']) {\n  package { 'p': }\n}\n⟩",
    ],
    [
      "keeps a guarded duplicate's relationships",
      "exec { '/e': } file { '/f': }\n⟨if !defined(File['/f']) {\n  ⟩file { '/f': notify => Exec['/e'] }\n⟨}\nFile['/f'] ~> Exec['/e']\n⟩",
    ],
    [
      'declares a class before it is included',
      "class c ($x = 1) { }\n«include c\n»class { 'c': x => 2 }\n⟨include c\n⟩",
    ],
    [
      'corrects the variable that emptied a title',
      "$leaf = 'b' file { '/a': } file { \"/a/${«laef»⟨leaf⟩}\": }",
    ],
    [
      'makes an illegal override a collector',
      "class a { file { '/f': } } class b { File«['/f']»⟨ <| title == '/f' |>⟩ { mode => '0600' } } include a, b",
    ],
    ['quotes a mode', "file { '/f': mode => ⟨'⟩0644⟨'⟩ }"],
    ['corrects a parameter', "file { '/f': «onwer»⟨owner⟩ => root }"],
    ['corrects a class name', 'class webserver { } include «websrever»⟨webserver⟩'],
    ['adds a comma', "file { '/f': owner => root⟨,⟩\n  group => root }"],
    [
      'appends in a collector',
      `${ABC} package { 'p': require => Notify['a'] } Package <| |> { require «=»⟨+⟩> Notify['b'] }`,
    ],
    [
      'contains a part',
      "class p { notify { 'p': } } class w { «include»⟨contain⟩ p } include w notify { 'n': } -> Class['w']",
    ],
    ['orders a group first', "group { 'g': } exec { '/e': group => 'g'⟨, require => Group['g']⟩ }"],
  ])('%s', (_name, text) => expect(fixed(before(text))).toBe(after(text)));
});

test('a fix says what order it gives up', () => {
  expect(
    fixesOf(`${ABC} Notify['a'] ~> Notify['b'] Notify['b'] -> Notify['a']`).map(({ note }) => note),
  ).toEqual(
    expect.arrayContaining([
      'Gives up Notify[b] before Notify[a].',
      'Gives up Notify[a] refreshing Notify[b].',
    ]),
  );
});

test('a tangle of several loops gets one fix with several edits', () => {
  const code = lines(
    ABC,
    "Notify['a'] ~> Notify['b', 'c']",
    "Notify['b'] -> Notify['a']",
    "Notify['c'] -> Notify['a']",
  );
  expect(fixed(code)).toBe(lines(ABC, "Notify['a'] ~> Notify['b', 'c']"));
});

test('a user is moved ahead of the file that it owns, unless it would lose a variable', () => {
  const code = (shell: string) =>
    lines(
      'class a {',
      "  file { '/f': owner => 'u' }",
      '}',
      'class b {',
      "  $sh = '/bin/sh'",
      `  user { 'u': shell => ${shell} }`,
      '}',
      "include a, b Class['a'] -> Class['b']",
    );
  expect(fixesOf(code("'/bin/sh'"))[0]!.title).toBe('Move User[u] into Class[A], ahead of File[/f]');
  expect(fixesOf(code('$sh')).map(({ title }) => title)).not.toContainEqual(expect.stringContaining('Move'));
});

test('a collector is not narrowed if that would leave a virtual resource out of the catalog', () => {
  const titles = fixesOf("@file { ['/a', '/b']: } File <| |> { require => File['/a'] }").map(
    ({ title }) => title,
  );
  expect(titles).toEqual(['Drop require => File[/a] from the collector']);
});

test('a fix that would bring a cycle is not offered', () => {
  const code =
    "class p { notify { 'p': } } class w { include p } include w Class['p'] -> notify { 'n': } -> Class['w']";
  expect(codesOf(code)).toEqual(['uncontained-class']);
  expect(fixesOf(code)).toEqual([]);
});

test('a duplicate can be hoisted into a class in a new file', () => {
  const codebase = {
    [SITE]: 'include app::a, app::b',
    'modules/app/manifests/a.pp': "class app::a { package { 'curl': } }",
    'modules/app/manifests/b.pp': "class app::b { package { 'curl': } }",
  };
  expect(applied(codebase, fixesOf(codebase)[1]!)).toEqual({
    'modules/app/manifests/a.pp': 'class app::a { require app::package_curl }',
    'modules/app/manifests/b.pp': 'class app::b { require app::package_curl }',
    'modules/app/manifests/package_curl.pp': lines('class app::package_curl {', "  package { 'curl': }", '}'),
  });
});

describe("a third party's module", () => {
  const LOOP = "class m { notify { 'a': } -> notify { 'b': } -> Notify['a'] }";

  test('is never edited, unless a setting makes it your own', () => {
    const codebase = { [SITE]: 'include m', ...vendored('m', { init: LOOP }) };
    expect(fixesOf(codebase)).toEqual([]);
    expect(fixesOf(codebase, { ownModules: ['m'] })).not.toEqual([]);
  });

  test('is also known by the Puppetfile', () => {
    const codebase = (entry: string) => ({
      [SITE]: 'include m',
      'modules/m/manifests/init.pp': LOOP,
      Puppetfile: entry,
    });
    expect(fixesOf(codebase("mod 'acme/m', '1.0.0'"))).toEqual([]);
    expect(fixesOf(codebase("mod 'm',\n  :local => true"))).not.toEqual([]);
    expect(fixesOf(codebase("mod 'm', type: 'local'"))).not.toEqual([]);
  });

  test('keeps a resource that you declared too', () => {
    const codebase = {
      [SITE]: lines("package { 'p': }", 'include m'),
      ...vendored('m', { init: "class m { package { 'p': } }" }),
    };
    expect(fixed(codebase)).toBe(lines('include m'));
  });
});

test('fixes compile as Puppet 3 too', () => {
  const code = lines("if false { package { 'p': } }", "notify { 'n': require => Package['p'] }");
  expect(fixed(code, { puppet: '3' })).toContain("Package <| title == 'p' |> -> Notify['n']");
});

test("a fix keeps the file's line ends", () => {
  expect(fixed("package { 'p': }\r\npackage { 'p': }\r\n")).toBe(
    "package { 'p': }\r\nif !defined(Package['p']) {\r\n  package { 'p': }\r\n}\r\n",
  );
});

test('a report works fixes out only when asked, and otherwise says that there may be some', () => {
  const analysis = analysisOf("file { '/f': mode => 0644, owner => 'app' }");
  const marks = (fixes: 'marks' | 'errors') =>
    toReport(analysis, { fixes }).diagnostics.map((each) => each.fixes?.length ?? each.fixable);
  expect([marks('marks'), marks('errors')]).toEqual([
    [true, true],
    [1, true],
  ]);
});

test('changes made one on top of another come out as edits to the original', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n'), maxLength: 12 });
  const property = fc.property(
    text,
    fc.array(fc.tuple(fc.nat(), fc.nat(), text), { maxLength: 5 }),
    (original, steps) => {
      let [patch, current] = [new Patch(), original];
      for (const [one, other, inserted] of steps) {
        const [start = 0, end = 0] = [one, other]
          .map((each) => each % (current.length + 1))
          .sort((a, b) => a - b);
        patch = patch.with([{ source: new SourceFile(SITE, current), start, end, text: inserted }]);
        current = current.slice(0, start) + inserted + current.slice(end);
      }
      expect(editedText(original, patch.edits)).toBe(current);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a default is stopped on its way to a third party's resource", () => {
  const text = lines(
    "File { require => Package['p'] } package { 'p': require => Class['m'] }",
    'class mine {',
    '  ⟨File { require => undef }\n  ⟩include m',
    '}',
    'include mine',
  );
  expect(fixed({ [SITE]: before(text), ...vendored('m', { init: "class m { file { '/m': } }" }) })).toBe(
    after(text),
  );
});
