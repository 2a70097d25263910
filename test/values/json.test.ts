import { expect, test } from 'vitest';
import { toJson } from '../../src-main/values/json';
import { maskSensitive, readJson, writeJson } from '../../src-shared/json';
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
