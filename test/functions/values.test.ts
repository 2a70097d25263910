import { describe, test } from 'vitest';
import { gives, rejects } from '../values/support';

describe('collections', () => {
  test('sort and unique mind case, unless a lambda does not', () => {
    gives(
      "[sort([b, 'B', a]), [b, 'B', a].sort |$x, $y| { compare($x, $y) }, unique([a, 'A', a]), unique({a => 1, b => 1})]",
      "[['B', 'a', 'b'], ['a', 'b', 'B'], ['a', 'A'], {['a', 'b'] => [1]}]",
    );
    rejects('sort([1, a])', 'bad-operand');
  });

  test('join goes into nested arrays', () => {
    gives(
      "[join([1, [2, [3]], undef, {a => 1}], '-'), flatten(1, [[2]]), length('😀'), empty(undef), empty(0)]",
      '[\'1-2-3--{"a"=>1}\', [1, 2], 1, true, false]',
    );
  });

  test('min and max compare numeric strings as numbers', () => {
    gives(
      "[max('10', '9'), max(a, 'B'), min([3, 1.5]), max(1, 2) |$a, $b| { compare($b, $a) }]",
      "['10', 'a', 1.5, 1]",
    );
    rejects('max()', 'bad-arguments');
  });

  test('dig and get follow paths', () => {
    gives(
      "[dig({a => [1, 2]}, a, -1), dig({}, a, b), get({a => {'b.c' => 1}}, 'a.\"b.c\"'), get({}, 'a', 5), getvar('facts.os.family'), {a => 1}.get('a.b') |$error| { $error.issue_code }]",
      "[2, undef, 1, 5, 'Debian', 'EXPECTED_COLLECTION']",
    );
    rejects('dig({a => 1}, a, b)', 'bad-index');
  });
});

describe('strings', () => {
  test('changes apply to each string of a collection', () => {
    gives(
      String.raw`[upcase({a => [b, 1]}), capitalize(['éA']), camelcase('foo_bar'), strip([' a ']), chomp("a\r\n"), chop('a😀')]`,
      "[{'A' => ['B', 1]}, ['Éa'], 'FooBar', ['a'], 'a', 'a']",
    );
    rejects('upcase([undef])', 'type-mismatch');
  });

  test('split keeps groups and drops empty fields at the end', () => {
    gives(
      String.raw`[split(',a,,b,,', ','), split('a1b', /(\d)/), split('ab', ''), split('a.b', '.')]`,
      "[['', 'a', '', 'b'], ['a', '1', 'b'], ['a', 'b'], []]",
    );
  });

  test('regsubst takes flags, groups and a hash', () => {
    gives(
      String.raw`[regsubst('a-A', 'a', 'x', 'GI'), regsubst(['ab'], '(a)(b)', '\2\1'), regsubst('abc', /[ab]/, {a => x}, 'G'), regsubst('abc', 'b*', '-', 'G')]`,
      "['x-x', ['ba'], 'xc', '-a--c-']",
    );
  });

  test('shellquote uses the lightest quoting that is safe', () => {
    gives(
      String.raw`shellquote(a, 'b c', '$d', "it's \$e", '')`,
      String.raw`'a "b c" \'$d\' "it\'s \$e" ""'`,
    );
  });

  test('versioncmp compares piece by piece', () => {
    gives(
      "[versioncmp('1.10', '1.9'), versioncmp('1.01', '1.1'), versioncmp('1.0-1', '1.0.1'), versioncmp('1.0', '1', true)]",
      '[1, -1, -1, 0]',
    );
    rejects('versioncmp(1, 2)', 'bad-arguments');
  });
});

describe('numbers and digests', () => {
  test('rounding gives Integers', () => {
    gives("[round(2.5), round(-2.5), ceiling(-0.5), floor('1.9'), abs(-3)]", '[3, -3, 0, 1, 3]');
  });

  test('digests are in hexadecimal', () => {
    gives(
      '[md5(a), sha1(a), digest(a) == sha256(a)]',
      "['0cc175b9c0f1b6a831c399e269772661', '86f7e437faa5a7fce15d1ddcb9eaeaea377667b8', true]",
    );
  });
});

describe('control', () => {
  test('then, lest and with pass values to lambdas', () => {
    gives(
      '[undef.then |$x| { 1 }, undef.lest || { 2 }, with(1, 2) |$a, $b| { $a + $b }, Sensitive(1).unwrap |$x| { $x + 1 }]',
      '[undef, 2, 3, 2]',
    );
  });

  test('call takes a name or a Deferred', () => {
    gives(
      "[call('map', [1]) |$x| { $x + 1 }, Deferred('join', [[Deferred('upcase', [a]), b]]).call]",
      "[[2], 'Ab']",
    );
  });

  test('assert_type fails, or asks its lambda', () => {
    gives('assert_type(Integer, a) |$expected, $actual| { "${expected} ${actual}" }', "'Integer String'");
    rejects("assert_type('Array[String]', [1])", 'type-mismatch');
  });
});
