import { expect, test } from 'vitest';
import { PuppetHash } from '../../src-main/values';
import { fromJson, toJson } from '../../src-main/values/json';
import { maskSensitive, readJson, readOrderedJson, writeJson, writeOrderedJson } from '../../src-shared/json';
import { evaluate } from '../support/compile';

const jsonOf = (expression: string) => toJson(evaluate(expression) ?? null);

test('numbers are read and written exactly', () => {
  const text = '{"float":1.0,"big":9223372036854775807,"plain":[1,1.5],"text":"1.0 \\" 2.0"}';
  expect(writeJson(readJson(text))).toBe(text);
  expect(readJson('[1, 1.0]')).toEqual([1, { __number: '1.0' }]);
});

test('text that is not JSON is rejected', () => {
  expect(() => readJson('[01.0]')).toThrow(SyntaxError);
});

test.each([
  ['[1, 1.0, undef]', '[1,1.0,null]'],
  ["[File['/a'], Class['a::b']]", '["File[/a]","Class[A::B]"]'],
  ['{1 => default}', '{"__ptype":"Hash","__pvalue":[1,{"__ptype":"Default"}]}'],
  ["{'__number' => '1'}", '{"__ptype":"Hash","__pvalue":["__number","1"]}'],
  ['/a/', '{"__ptype":"Regexp","__pvalue":"a"}'],
  ["Deferred('f', [1])", '{"__ptype":"Deferred","name":"f","arguments":[1]}'],
  [
    'Array[Integer[1]]',
    '{"__ptype":"Pcore::ArrayType","element_type":{"__ptype":"Pcore::IntegerType","from":1}}',
  ],
])('a catalog holds %s as rich data', (expression, text) => {
  expect(writeJson(jsonOf(expression))).toBe(text);
});

test('masking reaches Sensitive values at any depth', () => {
  const text = writeJson(maskSensitive(jsonOf("{a => [Deferred('f', [Sensitive('secret'), 1.0])]}")));
  expect(text).not.toContain('secret');
  expect(text).toContain('"Sensitive [value redacted]"},1.0]');
});

test('keys that look like numbers keep their order', () => {
  const text = '{"b":{"443":1.0,"80":["\\"1\\":",{"x":1,"2":2}]},"__proto__":{"1":true}}';
  expect(writeOrderedJson(readOrderedJson(text))).toBe(text);
  expect(readOrderedJson(writeJson(readOrderedJson(text)))).toEqual(readOrderedJson(text));
  expect(writeOrderedJson(jsonOf("{2 => a, '1' => b}"))).toBe(
    '{"__ptype":"Hash","__pvalue":[2,"a","1","b"]}',
  );
});

test.each([
  { __ptype: 'Timestamp', __pvalue: 'never' },
  { __ptype: 'Deferred' },
  { __ptype: 'Hash', __pvalue: 'x' },
  { __ptype: 'Regexp', __pvalue: '(' },
  { __ptype: 'Nothing' },
])('%j only looks like rich data, and stays a hash', (json) => {
  expect(fromJson(json)).toEqual(PuppetHash.of(json));
});
