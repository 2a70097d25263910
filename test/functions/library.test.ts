import { describe, expect, test } from 'vitest';
import { builtinsOf } from '../../src-main/compiler/functions';
import { parseSignature } from '../../src-main/values/signature';
import { typeToString } from '../../src-main/values/types/type-text';
import { compileFiles } from '../support/compile';
import { firstError, gives, rejects } from '../values/support';

test.each(['3', '7', '8'] as const)('every signature of Puppet %s can be read in full', (puppet) => {
  for (const { signature } of [...builtinsOf({ puppet }).values()].flatMap(({ overloads }) => overloads)) {
    const { parameters } = parseSignature(signature);
    expect(parameters.map(({ name }) => `$${name}`)).toEqual(signature.match(/\$\w+/g) ?? []);
    expect(parameters.map(({ type }) => typeToString(type)).join()).not.toContain('TypeReference');
  }
});

test.each([
  ['keys(1)', "'keys' parameter 'hash' expects a Hash value, got Integer"],
  ['keys()', "'keys' expects 1 argument, got none"],
  ['abs(true)', "'abs' parameter 'value' expects a value of type Numeric or String, got Boolean"],
  ['each([])', "'each' expects a block, such as |$x| { ... }"],
  ['keys({}) |$x| { }', "'keys' does not expect a block"],
  ['[].reduce |$x| { }', "'reduce' expects a block with 2 parameters, got one with 1"],
])('a bad call says what is wrong with it: %s', (call, message) => {
  expect(firstError(`$result = ${call}`)?.message).toBe(message);
});

describe('what depends on the node and the moment', () => {
  test("fqdn_rand draws Ruby's numbers", () => {
    const facts = { networking: { fqdn: 'Web1.example.com' } };
    gives("[fqdn_rand(100), fqdn_rand(100, 'a'), fqdn_rand(100, 'a', true)]", '[45, 17, 69]', { facts });
    gives('fqdn_rand(9999999999999)', '1993805345729', { facts });
  });

  test('the clock is a setting', () => {
    gives("[strftime('%F'), Timestamp() == 86400]", "['1970-01-02', true]", { now: 86_400_000 });
  });
});

describe('messages', () => {
  test('fail joins its arguments', () => {
    expect(firstError("fail('no', 1, [a])")).toMatchObject({ code: 'fail', message: 'no 1 ["a"]' });
  });

  test('a logged warning becomes a problem, and a notice does not', () => {
    const { problems } = compileFiles("notice('hello') warning('old', Sensitive('secret'))");
    expect(problems).toMatchObject([
      { severity: 'warning', message: 'warning(): old Sensitive [value redacted]' },
    ]);
  });
});

describe('dialects', () => {
  test('Puppet 8 splits Sensitive strings and orders versions', () => {
    const newest = "max(SemVer('1.9.0'), SemVer('1.10.0'))";
    gives(`[split(Sensitive('a,b'), ',').unwrap, ${newest}]`, "[['a', 'b'], '1.10.0']", { puppet: '8' });
    gives(newest, "'1.9.0'");
    rejects("split(Sensitive('a,b'), ',')", 'bad-arguments');
  });

  test('Puppet 3 has fewer functions, another digest and another fqdn_rand', () => {
    gives("digest('a')", "'0cc175b9c0f1b6a831c399e269772661'", { puppet: '3' });
    gives('fqdn_rand(100)', "'66'", { puppet: '3' });
    rejects("upcase('a')", 'unknown-function', { puppet: '3' });
  });
});
