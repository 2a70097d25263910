import { describe, expect, test } from 'vitest';
import { firstError, gives } from './support';

describe('aliases', () => {
  test('an alias may mention itself', () => {
    const tree = 'type Tree = Variant[Integer, Array[Tree]] type Other = Variant[Integer, Array[Other]]';
    gives(
      '[[1, [2]] =~ Tree, [a] =~ Tree, Tree == Other, Tree < Data]',
      '[true, false, true, true]',
      {},
      tree,
    );
  });

  test('an alias of nothing but itself is an error', () => {
    expect(firstError('type A = Variant[A] $x = 1 =~ A')?.code).toBe('bad-type');
  });

  test('a definition is simplified, and shown when the alias is interpolated', () => {
    const alias = 'type A = Variant[Integer[1, 2], Integer[3, 4], Undef]';
    gives('"${A}"', "'A = Optional[Integer[1, 4]]'", {}, alias);
  });

  test('as in Puppet, an alias of an array of Any forgets its size', () => {
    gives('[[] =~ A, [] =~ B]', '[true, false]', {}, 'type A = Array[Any, 1] type B = Array[Data, 1]');
  });
});

describe('objects', () => {
  const types = `
    type Point = Object[{attributes => {x => Integer, y => {type => Integer, value => 0}}}]
    type Named = Object[{parent => Point, attributes => {name => Optional[String]}}]`;

  test('attributes go by position or by name, and have defaults', () => {
    gives(
      '[Point(1).y, Point({x => 1}) == Point(1, 0), Point(1, 2)]',
      "[0, true, Point({'x' => 1, 'y' => 2})]",
      {},
      types,
    );
    expect(firstError(`${types} $x = Point(a)`)?.message).toContain("parameter 'x' expects an Integer value");
  });

  test('an instance is also one of its parent type', () => {
    gives('[Named(1) =~ Point, Point(1) =~ Named]', '[true, false]', {}, types);
  });

  test('an Error type can ask for a kind', () => {
    gives(
      "[Error('bad', 'io') =~ Error['io'], Error('bad') =~ Error['io'], Error('bad').message]",
      "[true, false, 'bad']",
    );
  });

  test('an annotation stays with the value it was put on', () => {
    const note = `${types} type Note = Object[{parent => Annotation, attributes => {text => String}}]
      $point = Point(1) annotate(Note, $point, {text => kept})`;
    gives('[annotate(Note, $point).text, annotate(Note, Point(1))]', "['kept', undef]", {}, note);
  });
});

test.each([
  ['String, 1', 'expects a String value, got Integer'],
  ["Enum[a, b], 'c'", "expects a match for Enum['a', 'b'], got 'c'"],
  ['Integer[1, 5], 7', 'expects an Integer[1, 5] value, got 7'],
  ['Array[Integer, 1], []', 'expects size to be at least 1, got 0'],
  [
    'Optional[Hash[String, Array[Integer]]], {a => [1, x]}',
    "entry 'a' index 1 expects an Integer value, got String",
  ],
  ['Struct[{port => Integer}], {prot => 1}', "has an unrecognized key 'prot'"],
  ["Sensitive[Integer], Sensitive('secret')", 'expects a Sensitive[Integer] value, got Sensitive[String]'],
])('a mismatch leads to the part that is wrong: %s', (args, message) => {
  expect(firstError(`assert_type(${args})`)?.message).toBe(`assert_type(): ${message}`);
});
