import { describe, expect, test } from 'vitest';
import { checkAutoloadedManifest } from '../../src-main/language/autoload-rules';
import { PUPPET_3_GRAMMAR, PUPPET_7_GRAMMAR, PUPPET_8_GRAMMAR } from '../../src-main/language/grammar';
import { SourceFile } from '../../src-main/language/span';
import { parse, parseTemplate } from './support';

describe('a common slip has its own message', () => {
  test.each([
    ['if $a { f() } else if $b { g() }', "'elsif'"],
    ['if $a && $b { }', "'and'"],
    ['if $a || $b { }', "'or'"],
    ['unless $a { } elsif $b { }', "no 'elsif'"],
    ['notice(“a”)', 'typographic quote'],
    ['<<<<<<< HEAD\nf()', 'merge conflict'],
    ["file { 'a': mode => 1, 'b': }", "';' must come before another title"],
    ["file { 'a': 'mode' => 1 }", 'without quotes'],
    ['class a (Array [String] $b) { }', 'no space'],
    ["file { mode => '0644' }", 'has no title'],
    ['include a;', 'only between two statements'],
    ['$a = type + 1', 'reserved word'],
    ["$a = 'b", 'Unclosed quote'],
    ['/* a', 'Unclosed comment'],
    ['$a = @(END)\nb', 'Heredoc without an end'],
    ['\ufeffinclude a', 'byte order mark'],
  ])('%j', (code, advice) => {
    expect(parse(code).diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining(advice)]);
  });

  test.each([
    ['a<% f()', 'Unbalanced EPP tag'],
    ['\n<%- | $a | -%>', 'before any text'],
  ])('%j in a template', (code, advice) =>
    expect(parseTemplate(code).diagnostics[0]?.message).toContain(advice),
  );
});

test.each([
  ["file { 'a': mode = 1 }", "file { 'a': mode => 1 }"],
  ["file { 'a': mode => 1\n  owner => b }", "file { 'a': mode => 1,\n  owner => b }"],
  ["file { 'a' mode => 1 }", "file { 'a': mode => 1 }"],
  ['$a = { b: 1 }', '$a = { b=> 1 }'],
  ['$a = [1 2]', '$a = [1, 2]'],
  ['if $a = 1 { f() }', 'if $a == 1 { f() }'],
  ['class a (b) { }', 'class a ($b) { }'],
  ['$a = 0900', "$a = '0900'"],
  ['f(Apache::vhost[1])', 'f(Apache::Vhost[1])'],
])('the fix for %j gives code that parses', (code, mended) => {
  const edit = parse(code).diagnostics[0]!.fixes![0]!.edits[0]!;
  const source = new SourceFile('', code);
  expect(code.slice(0, source.offsetAt(edit.start)) + edit.text + code.slice(source.offsetAt(edit.end))).toBe(
    mended,
  );
  expect(parse(mended).diagnostics).toEqual([]);
});

describe('after an error', () => {
  test('each mistake is reported once, and the code between is read', () => {
    const { program, diagnostics } = parse(`
      class a {
        file { 'a': mode = 1 }
        $b = [1, 2
        notify { 'c': message => }
      }
      class d { }`);
    expect(diagnostics.map(({ line }) => line)).toEqual([3, 5]);
    expect(program.definitions).toMatchObject([
      {
        name: 'a',
        body: { statements: [{ kind: 'resource' }, { kind: 'assignment' }, { kind: 'resource' }] },
      },
      { name: 'd' },
    ]);
  });

  test('indentation tells which brace was left open', () => {
    const [error] = parse('class a {\n  if $b {\n    f()\n  g()\n}\n').diagnostics;
    expect(error).toMatchObject({ message: expect.stringContaining('end of input'), related: [{ line: 2 }] });
  });
});

describe('validation', () => {
  test.each([
    ['1 + 1\nf()', 'no-effect'],
    ['class a { $b }', 'no-effect'],
    ['if $a { 1 }\nf()', 'no-effect'],
    ['$a::b = 1', 'invalid-assignment'],
    ['[$a, $1] = [1, 2]', 'invalid-assignment'],
    ['$a[0] = 1', 'invalid-assignment'],
    ['$a += [1]', 'invalid-assignment'],
    ['class a ($b = ($c = 1)) { }', 'invalid-assignment'],
    ['f($Ab)', 'invalid-name'],
    ['f($01)', 'invalid-name'],
    ['class a-b { }', 'invalid-name'],
    ['class ::a { }', 'invalid-name'],
    ['class string { }', 'invalid-name'],
    ['define a ($name) { }', 'invalid-name'],
    ['class a ($b, $b) { }', 'invalid-name'],
    ["node 'a b' { }", 'invalid-name'],
    ['if $a { class b { } }', 'misplaced-code'],
    ['class a { f()\n type B = C }', 'misplaced-code'],
    ['node a inherits b { }', 'invalid-expression'],
    ['$a = User <| |>', 'invalid-expression'],
    ['User <| a > 1 |>', 'invalid-expression'],
    ["file { 'a': b +> 1 }", 'invalid-expression'],
    ["file { 'a': * => $b, * => $c }", 'invalid-expression'],
    ["@class { 'a': }", 'invalid-expression'],
    ['f($a ? { default => 1, default => 2 })', 'invalid-expression'],
    ['f() |*$a, $b| { }', 'invalid-expression'],
    ['f(9223372036854775808)', 'invalid-expression'],
    ['f(@(E:json))\n{\nE', 'invalid-expression'],
  ])('refuses %j', (code, expected) => {
    expect(parse(code).diagnostics).toMatchObject([{ severity: 'error', code: expected }]);
  });

  test.each(['$a =~ /b/\nf()', 'function f() { 1 }', 'User <| |> -> Group <| |>', 'f(@(E:yaml))\n{\nE'])(
    'allows %j',
    (code) => expect(parse(code).diagnostics).toEqual([]),
  );

  test('a repeated hash key is a warning in Puppet 7 and an error in 8', () => {
    const severities = [PUPPET_7_GRAMMAR, PUPPET_8_GRAMMAR].map((grammar) =>
      parse("f({ a => 1, 'a' => 2, 1 => 1, 1.0 => 1 })", grammar).diagnostics.map(({ severity }) => severity),
    );
    expect(severities).toEqual([['warning'], ['error']]);
  });
});

describe("a module's file", () => {
  const linesRefused = (code: string, grammar = PUPPET_7_GRAMMAR) =>
    checkAutoloadedManifest(
      parse(code, grammar).program,
      { moduleName: 'a', pathInManifests: 'b.pp' },
      grammar,
    ).map(({ line }) => line);
  const code = 'class a::b { }\ndefine a::b::c { }\nclass a::d { }\ninclude e';

  test('holds only definitions in its own namespace', () =>
    expect(linesRefused(code).sort()).toEqual([3, 4]));
  test('holds anything in Puppet 3', () => expect(linesRefused(code, PUPPET_3_GRAMMAR)).toEqual([]));
});
