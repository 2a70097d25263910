import { expect, test } from 'vitest';
import { firstError, gives } from './support';

const doubled = (start: string, step: string) => `100.reduce(${start}) |$x, $_| { ${step} }`;

test.each([
  ['a doubling string', doubled("'x'", '"${x}${x}"')],
  ['a doubling array', doubled('[1]', '$x + $x')],
  ['a string doubled by join', doubled("'x'", 'join([$x, $x])')],
  ['flattening a shared array', `flatten(${doubled('[]', '[$x, $x]')})`],
  ['printing a shared array', `"\${[${doubled("sprintf('%9999s', x)", '[$x, $x]')}]}"`],
  ['a shared array in a resource', `notify { a: message => ${doubled('[]', '[$x, $x]')} }`],
  ['a huge range', 'Array(Integer[1, 9999999999])'],
  ['a huge width', "sprintf('%9999999999d', 1)"],
  ['a huge precision', "String(1.5, '%.9999999999f')"],
  ['a regular expression that backtracks without end', String.raw`'${'a'.repeat(60)}!' =~ /^(a+)+\1$/`],
])('%s ends in an error with its place', { timeout: 60_000 }, (_, code) => {
  expect(firstError(`\n$result = ${code}`)).toMatchObject({ code: 'limit', place: { line: 2 } });
});

test('nested quantifiers alone do not make a match run away', () => {
  gives(`'${'a'.repeat(200)}!' =~ /^(a+)+$/`, 'false');
});
