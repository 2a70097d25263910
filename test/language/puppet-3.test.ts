import { expect, test } from 'vitest';
import { PUPPET_3_GRAMMAR } from '../../src-main/language/grammar';
import { parse, shapeOf } from './support';

const parseOld = (code: string) => parse(code, PUPPET_3_GRAMMAR);

test.each([
  ['$a = $b == $c ? { 1 => 2 }', '(= $a (== $b (selector $c 1 2)))'],
  ['$a = $b [1]', '(= $a (access $b 1))'],
  ['$a = [089, 10g, 0644, type]', '(= $a (array 089 10g 0644 type))'],
  ['$a = "${b + 1}"', '(= $a (interpolation (+ $b 1)))'],
  [String.raw`$a = ['\\', "\u00e9"]`, String.raw`(= $a (array "\\\\" "\\u00e9"))`],
  ['$a += [1]\n$b[1] = 2', '(+= $a (array 1)) (= (access $b 1) 2)'],
  ['anything 1, 2\ninclude [a]', '(call anything 1 2) (call include (array a))'],
  ['f(a => 1)', '(call f a 1)'],
  ['U <| a == 1 or b == 2 and c == 3 |>', '(collector U (and (or (== a 1) (== b 2)) (== c 3)))'],
  ['node a-1 inherits default { }', '(node "a-1" default { })'],
  ['class a-b { }', '(class { })'],
])('reads %j', (code, shape) => expect(shapeOf(parseOld(code))).toBe(shape));

test('a reference may be in lower case', () => {
  expect(parseOld("a::b['c'] -> file['d']").program.body.statements).toMatchObject([
    { left: { target: { kind: 'type-name', name: 'A::B' } }, right: { target: { name: 'File' } } },
  ]);
});

test('imports are listed wherever they stand', () => {
  const { imports } = parseOld("import 'a.pp', 'b/*'\nclass c { import 'd' }").program;
  expect(imports.map(({ patterns }) => patterns.map(({ value }) => value))).toEqual([['a.pp', 'b/*'], ['d']]);
});

test.each([
  ['each($a) |$b| { }', 'no lambdas'],
  ['$a = $b.size', "calls written with '.'"],
  ['$a = @(E)\nE', 'no heredocs'],
  ['class a (String $b) { }', 'no types for parameters'],
  ["file { 'a': * => $b }", "no '* =>'"],
  ['unless $a { } else { }', "no 'else'"],
  ['$a = if $b { }', 'as a value'],
  ['$a = { $b => 1 }', 'as a hash key'],
  ['$a = $b ? { 1 => {} }', "as a selector's result"],
  ["$a = $b =~ 'c'", "after '=~'"],
  ['$a = $b[1, 2]', 'no slices'],
  ['$a = f(1,)', 'no comma at the end'],
  ['$a[1][2] = 3', 'can assign only'],
])('names what it lacks in %j', (code, lack) => {
  expect(parseOld(code).diagnostics[0]).toMatchObject({
    code: 'syntax',
    message: expect.stringContaining(lack),
  });
});
