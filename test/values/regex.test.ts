import { describe, test } from 'vitest';
import { gives, rejects } from './support';

describe("Ruby's regular expressions", () => {
  test('anchors work by line, except the escaped ones', () => {
    gives(
      String.raw`[match("a\nb", /^b$/), match("a\nb", /\Ab/), match("a\n", /a\Z/), match("a\n", /a\z/), match("a\n", /^$/)]`,
      "[['b'], undef, ['a'], undef, undef]",
    );
  });

  test('options may cover part of a pattern', () => {
    gives(
      String.raw`[match('aB', /a(?i)b/), match('AB', /a(?i:b)/), match("a\nb", /(?m)a.b/), match('ab', /(?x) a b # note/)]`,
      String.raw`[['aB'], undef, ["a\nb"], ['ab']]`,
    );
  });

  test('shorthands are ASCII and POSIX classes are Unicode', () => {
    gives(
      String.raw`[match('é', /\w/), match('é', /[[:alpha:]]/), match('xfA', /\h+/), match('abc', /[a-c&&[^b]]+/), match('aÉ', /\p{Upper}/)]`,
      "[undef, ['é'], ['fA'], ['a'], ['É']]",
    );
  });

  test('atomic groups and possessive quantifiers give nothing back', () => {
    gives("[match('aa', /(?>a+)a/), match('aa', /a++a/), match('aaa', /a{,2}/)]", "[undef, undef, ['aa']]");
  });

  test('a capture survives later rounds of a loop', () => {
    gives("match('ab', /(?:(a)|(b))+/)", "['ab', 'a', 'b']");
  });

  test('named groups switch off the numbered ones, and can be called', () => {
    gives(
      String.raw`[match('ab', /(?<x>a)(b)/), match('(a(b))', /(?<p>\((?:[^()]|\g<p>)*\))/)]`,
      "[['ab', 'a'], ['(a(b))', '(a(b))']]",
    );
  });

  test('a reference to a group that took no part fails', () => {
    gives(
      String.raw`[match('a', /(x)?\1a/), match('aa', /(a)\1/), match('ab', /a\Kb/), match('b', /(a)?(?(1)a|b)/)]`,
      "[undef, ['aa', 'a'], ['b'], ['b', undef]]",
    );
  });

  test('what Ruby rejects is rejected', () => {
    rejects("match('a', '[')", 'bad-regex');
    rejects("match('a', '*a')", 'bad-regex');
    rejects("match('a', '(?<=a+)b')", 'bad-regex');
    rejects(String.raw`match('a', '[\w-.]')`, 'bad-regex');
    rejects(String.raw`match('a', '\2')`, 'bad-regex');
  });
});
