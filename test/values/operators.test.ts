import { describe, test } from 'vitest';
import { gives, rejects } from './support';

describe('arithmetic', () => {
  test('integers divide towards negative infinity', () => {
    gives('[7 / 2, -7 / 2, -7 % 2, 7 % -2]', '[3, -4, 1, -1]');
  });

  test('integers have 64 bits', () => {
    gives(
      '[9223372036854775807 - 1, 1 << 62, -1 << 63, -5 >> 100]',
      '[9223372036854775806, 4611686018427387904, -9223372036854775808, -1]',
    );
    rejects('9223372036854775807 + 1', 'overflow');
    rejects('1 << 64', 'overflow');
  });

  test('strings that look like numbers are converted', () => {
    gives("['0x10' + 1, '010' + 1, '1.5' * 2]", '[17, 9, 3.0]');
    rejects("'08' + 1", 'bad-operand');
  });

  test('floats print as Ruby prints them', () => {
    gives(
      '[1.0 / 3, 1e14, 1e15, 0.0001, 0.00001, -0.0]',
      '[0.3333333333333333, 100000000000000.0, 1.0e+15, 0.0001, 1.0e-05, -0.0]',
    );
    rejects('1.5 % 1', 'bad-operand');
    rejects('1 / 0', 'division-by-zero');
    rejects('1.0 / 0', 'division-by-zero');
  });

  test('collections add and subtract', () => {
    gives(
      "[[1] + [2] + 3, [1] << [2], [1, 1.0, 'a', 'A'] - [1, 'a'], [1] + {a => 2}]",
      "[[1, 2, 3], [1, [2]], ['A'], [1, ['a', 2]]]",
    );
    gives(
      '[{a => 1, b => 2} + {a => 3}, {a => 1} + [[b, 2]], {a => 1} + [b, 2], {a => 1, b => 2} - a]',
      "[{'a' => 3, 'b' => 2}, {'a' => 1, 'b' => 2}, {'a' => 1, 'b' => 2}, {'b' => 2}]",
    );
    rejects('{a => 1} + [b]', 'bad-conversion');
  });
});

describe('comparison', () => {
  test('equality ignores the case of A to Z only', () => {
    gives(
      "['abc' == 'ABC', 'é' == 'É', 1 == 1.0, '1' == 1, [a] == ['A'], {a => 1} == {'A' => 1}]",
      '[true, false, true, false, true, false]',
    );
  });

  test('strings, versions and times have an order', () => {
    gives("['a' < 'B', SemVer('1.0.0-rc1') < SemVer('1.0.0'), Timespan(90) > 60]", '[true, true, true]');
    rejects("'1' < 2", 'bad-operand');
  });

  test('in looks for text, elements and keys', () => {
    gives(
      "['ELL' in 'hello', /^a/ in [b, ab], a in {'A' => 1}, Integer in [a, 1], 1 in '1']",
      '[true, true, true, true, false]',
    );
  });

  test('a selector matches by structure', () => {
    gives('[1, abc] ? { [Integer, /a(b)/] => $1, default => no }', "'b'");
    gives('Hash({a => 1, b => 2}) ? { {a => default} => yes, default => no }', "'yes'");
  });
});

describe('indexing', () => {
  test('arrays and strings take a start and a count', () => {
    gives(
      "[[1, 2, 3][-1], [1, 2, 3][1, -1], [1, 2, 3][-5, 3], [1, 2, 3][7], 'a😀bc'[1, 2], 'abc'[9]]",
      "[3, [2, 3], [1], undef, '😀b', '']",
    );
    rejects('[1][1.0]', 'bad-index');
    rejects('undef[0]', 'bad-operand');
  });

  test('hash keys are exact and may be anything', () => {
    gives(
      "[{1 => a}[1.0], {[1] => a}[[1]], {a => 1}['A'], {a => 1, b => 2}[a, z, b]]",
      "[undef, 'a', undef, [1, 2]]",
    );
  });

  test('references take one title or several', () => {
    gives(
      "[File['/a'], File['/a', ['/b']], Class['::Apache::mod'], Resource['notify', 'x']]",
      "[File['/a'], [File['/a'], File['/b']], Class[apache::mod], Notify['x']]",
    );
    rejects('File[1]', 'bad-reference');
    rejects("Class['a b']", 'bad-reference');
  });
});
