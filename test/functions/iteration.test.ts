import { describe, test } from 'vitest';
import { gives, rejects } from '../values/support';

describe('iteration', () => {
  test('a lambda of two parameters also gets the index or key', () => {
    gives(
      '[[a, b].map |$i, $x| { [$i, $x] }, {a => 1}.map |$pair| { $pair }, {a => 1, b => 2}.filter |$k, $v| { $v > 1 }]',
      "[[[0, 'a'], [1, 'b']], [['a', 1]], {'b' => 2}]",
    );
  });

  test('integers, ranges, enums and strings are iterable', () => {
    gives(
      "[3, Integer[2, 4], Enum[b, a], 'hé'].map |$items| { $items.map |$x| { $x } }",
      "[[0, 1, 2], [2, 3, 4], ['a', 'b'], ['h', 'é']]",
    );
    rejects('(-1).each |$x| { }', 'bad-arguments');
    rejects('[1].each |$a, $b, $c| { }', 'bad-arguments');
  });

  test('break and next leave early', () => {
    gives(
      '[[1, 2, 3].map |$x| { if $x == 3 { break() } $x }, [1, 2].map |$x| { if $x == 1 { next(0) } $x }, [1, 2, 3].reduce |$sum, $x| { if $x == 3 { break() } $sum + $x }]',
      '[[1, 2], [0, 2], 3]',
    );
  });

  test('searching stops at the first answer', () => {
    gives(
      "[Integer[1, 9999999999].any |$x| { $x == 3 }, [].all |$x| { false }, {a => 1, b => 2}.index(2), 'a😀c'.index(/c/)]",
      "[true, true, 'b', 2]",
    );
  });

  test('elements can be grouped and sliced', () => {
    gives(
      '[[1, 2, 3].group_by |$x| { $x % 2 }, [1, 2, 3].partition |$x| { $x > 1 }, [1, 2, 3].slice(2)]',
      '[{1 => [1, 3], 0 => [2]}, [[2, 3], [1]], [[1, 2], [3]]]',
    );
  });

  test('a lambda that could take one argument or two gets two, except when grouping', () => {
    gives('[[a].map |*$all| { $all }, [a].group_by |*$all| { $all }]', "[[[0, 'a']], {['a'] => ['a']}]");
  });

  test('iterators chain', () => {
    gives('Array([1, 2, 3, 4, 5].reverse_each.step(2))', '[5, 3, 1]');
  });

  test('tree_each goes deep first unless told otherwise', () => {
    gives(
      '[{}, {order => breadth_first}, {include_containers => false}].map |$options| { [[1], 2].tree_each($options).map |$visit| { $visit[0] } }',
      '[[[], [0], [0, 0], [1]], [[], [0], [1], [0, 0]], [[0, 0], [1]]]',
    );
  });
});
