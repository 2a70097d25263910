import { describe, expect, test } from 'vitest';
import { catalogOf, compileFiles, errorsOf, resourcesOf } from '../support/compile';

const titles = (codebase, options?) => Object.keys(resourcesOf(codebase, options));
const messageOf = (codebase, options?) => resourcesOf(codebase, options)['Notify[n]'].message;

describe('classes', () => {
  test('include runs a class at once, and only once', () => {
    expect(
      titles(`
        class a { notify { 'start': } include b notify { 'end': } }
        class b { notify { 'b': } include a }
        include a, a`),
    ).toEqual(['Class[A]', 'Notify[start]', 'Class[B]', 'Notify[b]', 'Notify[end]']);
  });

  test('a parent runs first, and lends its variables', () => {
    const code = `
      class base { $who = 'base' $kept = 1 }
      class leaf inherits base { $who = 'leaf' notify { 'n': message => [$who, $base::who, $leaf::kept] } }
      include leaf`;
    expect(titles(code)).toEqual(['Class[Base]', 'Class[Leaf]', 'Notify[n]']);
    expect(messageOf(code)).toEqual(['leaf', 'base', 1]);
  });

  test('a class that inherits from itself is an error, not a hang', () => {
    expect(errorsOf('class a inherits b { }\nclass b inherits a { }\ninclude a')).toEqual([
      '2: inheritance-loop',
    ]);
  });

  test('undef takes the default, which sees the parameters to its left', () => {
    const code = `class web ($port = 80, $root = "/srv/\${port}") { } class { 'web': port => 81, root => undef }`;
    expect(resourcesOf(code)['Class[Web]']).toEqual({ port: 81, root: '/srv/81' });
  });

  test('a default cannot see a default to its right', () => {
    expect(errorsOf('class a ($x = $y, $y = 1) { } include a')).toEqual(['1: parameter-order']);
  });

  test('a default that reads a missing parameter blames that parameter', () => {
    expect(compileFiles('class a ($x, $y = $x) { }\ninclude a').problems).toMatchObject([
      { code: 'missing-parameter', related: [{ line: 1 }, { line: 2, message: 'Declared here' }] },
    ]);
  });

  test("a parent's missing parameter also points at the include of its subclass", () => {
    const [problem] = compileFiles('class a ($x) { }\nclass b inherits a { }\ninclude b').problems;
    expect([problem.place.line, problem.related[0].line]).toEqual([2, 3]);
  });

  test('all wrong parameters are reported together', () => {
    expect(
      errorsOf(`class a (String $x, Integer $y) { }\nclass { 'a':\n y => 'no',\n z => 1 }`).sort(),
    ).toEqual(['2: missing-parameter', '3: type-mismatch', '4: unknown-parameter']);
  });

  test('an included class takes the stage of its includer', () => {
    const { edges } = catalogOf(
      `stage { 'pre': } class a { include b } class b { } class { 'a': stage => pre }`,
    );
    expect(edges).toContainEqual({ source: 'Stage[pre]', target: 'Class[B]' });
  });

  test('contain adds an edge, and require a relationship', () => {
    const code = 'class a { contain b require c } class b { } class c { } include a';
    expect(catalogOf(code).edges).toContainEqual({ source: 'Class[A]', target: 'Class[B]' });
    expect(resourcesOf(code)['Class[A]']).toEqual({ require: ['Class[C]'] });
  });

  test('return ends a class early', () => {
    expect(titles(`class a { return() notify { 'no': } } include a`)).toEqual(['Class[A]']);
  });
});

describe('defines', () => {
  test('they run breadth first, after all classes', () => {
    expect(
      titles(`
        define leaf { notify { $title: } }
        define branch { leaf { 'inner': } notify { 'branch': } }
        branch { 'b': } leaf { 'outer': } notify { 'site': }`).filter((ref) => ref.startsWith('Notify')),
    ).toEqual(['Notify[site]', 'Notify[branch]', 'Notify[outer]', 'Notify[inner]']);
  });

  test('metaparameters and tags flow to what they declare', () => {
    const { resources } = catalogOf(`define d { notify { 'n': } } d { 'x': noop => true, tag => 'a::b' }`);
    expect(resources.at(-1)).toMatchObject({ title: 'n', parameters: { noop: true } });
    expect(resources.at(-1)!.tags.sort()).toEqual(['a', 'a::b', 'b', 'class', 'd', 'n', 'notify', 'x']);
  });
});

describe('scope', () => {
  test("a class sees the node's variables but not its includer's", () => {
    expect(
      messageOf(`
        $v = 'top'
        class inner { notify { 'n': message => [$v, $::v, $local] } }
        class outer { $local = 1 include inner }
        node default { $v = 'node' include outer }`),
    ).toEqual(['node', 'top', null]);
  });

  test('an unset variable is a warning with a near name in 7, and an error in 8', () => {
    const code = '$colour = 1\n$x = $coluor';
    expect(compileFiles(code).problems).toMatchObject([
      { severity: 'warning', message: "Unknown variable $coluor. Did you mean '$colour'?" },
    ]);
    expect(errorsOf(code, { puppet: '8' })).toEqual(['2: unknown-variable']);
  });

  test('defined() looks past a class to top scope, though a read does not', () => {
    expect(
      messageOf(`class a { } include a notify { 'n': message => [defined('$a::kernel'), $a::kernel] }`),
    ).toEqual([true, null]);
  });

  test('captures last only as long as their conditional', () => {
    expect(
      messageOf(`if 'ab' =~ /(a)/ { if 'z' =~ /(z)/ { } $in = $1 } notify { 'n': message => [$in, $1] }`),
    ).toEqual(['a', null]);
  });
});

describe('nodes', () => {
  const code = `
    node default { notify { 'n': message => 'default' } }
    node /^web(\\d)/ { notify { 'n': message => $1 } }
    node 'web2.example.com' { notify { 'n': message => 'exact' } }`;

  test.each([
    ['web1.example.com', '1'],
    ['WEB2.example.com', 'exact'],
    ['db', 'default'],
  ])('%s gets %s', (node, message) => expect(messageOf(code, { node })).toBe(message));

  test("a classifier's classes run in the node's scope, those with parameters first", () => {
    const classes = { plain: {}, tuned: { level: 3 } };
    const site = `class plain { include tuned } class tuned ($level = 0) { notify { 'n': message => [$level, $site] } }`;
    expect(messageOf(site, { classes, parameters: { site: 'north' } })).toEqual([3, 'north']);
  });
});

describe('loading', () => {
  test('a class is found in its own file or an enclosing one, and other files are never read', () => {
    const compilation = compileFiles({
      'manifests/site.pp': 'include web::mod::ssl',
      'modules/web/manifests/mod.pp': 'class web::mod { } class web::mod::ssl { }',
      'modules/web/manifests/broken.pp': 'class web::broken { {{',
    });
    expect(compilation.problems).toEqual([]);
    expect(compilation.readSet.files.has('modules/web/manifests/broken.pp')).toBe(false);
    expect(compilation.readSet.kinds.get('modules/web/manifests/mod/ssl.pp')).toBeNull();
  });

  test('functions and type aliases are loaded by name', () => {
    expect(
      messageOf({
        'manifests/site.pp': `notify { 'n': message => web::double(4) }`,
        'modules/web/functions/double.pp': 'function web::double(Web::Small $x) >> Integer { $x * 2 }',
        'modules/web/types/small.pp': 'type Web::Small = Integer[0, 9]',
      }),
    ).toBe(8);
  });

  test.each([
    ['a class and a node of one name', 'class a { }\nnode a, default { }', '2: duplicate-definition'],
    ['an unknown type in a class that is never declared', '\nclass a (Nope $x) { }', '2: unknown-type'],
  ])('%s is an error', (_, code, error) => expect(errorsOf(code)).toEqual([error]));

  test("an unknown type in a module's class matters only if that class is declared", () => {
    const module = { 'modules/m/manifests/init.pp': 'class m (Nope $x = 1) { } class m::other { }' };
    expect(errorsOf({ ...module, 'manifests/site.pp': 'include m::other' })).toEqual([]);
    expect(errorsOf({ ...module, 'manifests/site.pp': 'include m' })).toEqual(['1: unknown-type']);
  });

  test('an unknown class suggests a near one', () => {
    const { problems } = compileFiles({
      'manifests/site.pp': 'include web::sevrer',
      'modules/web/manifests/server.pp': 'class web::server { }',
    });
    expect(problems[0].message).toBe("Could not find class 'web::sevrer'. Did you mean 'web::server'?");
  });

  test('code that needs a pinned but absent module is skipped and marked, not failed', () => {
    const compilation = compileFiles(`include ntp\nnotify { 'n': }`, { missingModules: ['ntp'] });
    expect(compilation.problems.map(({ severity }) => severity)).toEqual(['warning']);
    expect(compilation.unknowns).toMatchObject([{ kind: 'module', key: 'module ntp' }]);
    expect(compilation.find('notify', 'n')).toBeDefined();
  });
});
