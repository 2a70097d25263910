// The build rewrites how the interpreter unwinds its stack. Each answer here is native Ruby's.
import { describe, expect, test } from 'vitest';
import { ruby } from './support';

describe('Ruby leaves and resumes its frames', () => {
  test.each([
    ['break from an iterator in C', '{ a: 1, b: 2 }.each { |k, v| break k if v == 2 }', ':b'],
    [
      'return through two iterators',
      'lambda { (1..3).each_with_index { |a| { x: 1 }.each { return a } } }.call',
      '1',
    ],
    ['throw past an inner catch', 'catch(:a) { catch(:b) { { x: 1 }.each { throw :a, 7 } }; 8 }', '7'],
    [
      'a break that a hash must recover from',
      'h = { a: 1 }; h.each { break }; h[:b] = 2; h.keys',
      '[:a, :b]',
    ],
    [
      'ensure on the way out, innermost first',
      'log = []; begin; { a: 1 }.each { begin; [1].find { raise "x" }; ensure; log << 1; end }; rescue; log << 2; ensure; log << 3; end; log',
      '[1, 2, 3]',
    ],
    ['retry', 'n = 0; begin; { a: 1 }.each { raise "x" if (n += 1) < 500 }; n; rescue; retry; end', '500'],
    [
      'an error while a value is inspected',
      'o = Object.new; def o.inspect = raise("no"); a = [o]; 2.times.map { a.inspect rescue $!.message }',
      '["no", "no"]',
    ],
    [
      'a fiber that pauses inside an iterator',
      'e = { a: 1, b: 2 }.each; [e.next, e.next, (e.next rescue :done)]',
      '[[:a, 1], [:b, 2], :done]',
    ],
    [
      'a throw to a catch that was set before its fiber paused',
      'f = Fiber.new { catch(:a) { { x: 1 }.each { Fiber.yield 1; throw :a, 2 } } }; [catch(:a) { f.resume }, catch(:a) { f.resume }]',
      '[1, 2]',
    ],
    [
      'an error out of a fiber',
      'e = Enumerator.new { |y| y << 1; raise "x" }; { a: 1 }.map { [e.next, (e.next rescue $!.message)] }',
      '[[1, "x"]]',
    ],
    [
      'a collection between a catch and its throw',
      'catch(:a) { { x: "k" * 3 }.each { |_, v| w = v + "!"; GC.start; throw :a, w } }',
      '"kkk!"',
    ],
    ['many early exits', '(1..20_000).count { |n| (1..3).find { |m| m == n % 5 } }', '12000'],
    [
      'an error under deep iterators',
      'f = ->(n) { n == 0 ? raise("deep") : { a: 1 }.each { f.(n - 1) } }; f.(25) rescue $!.message',
      '"deep"',
    ],
  ])('%s', (_name, code, expected) => expect(ruby(`begin; ${code}; end`)).toBe(expected));
});
