import { describe, expect, test } from 'vitest';
import { compileFiles, errorsOf } from '../support/compile';

describe('after an error', () => {
  test('later statements still run, and their errors are reported too', () => {
    const code = `include nope\nnotify { 'kept': }\nfail('stop')`;
    expect(errorsOf(code).map((error) => error[0])).toEqual(['1', '3']);
    expect(compileFiles(code).find('Notify', 'kept')).toBeDefined();
  });

  test('what follows only from that error is not reported', () => {
    const code = `$a = 1 / 0\nnotify { $a: }\nNotify['x'] -> Notify['y']\nrealize User['u']`;
    expect(errorsOf(code, { puppet: '8' }).map((error) => error[0])).toEqual(['1']);
  });
});

describe('runaway code ends with the place', () => {
  test.each([
    ['a function', 'function f() {\n f() }\nf()'],
    ['a define', `define d {\n d { "\${title}x": } }\nd { 'x': }`],
    ['a string', `$a = Integer[1, 40].reduce('x') |$text, $n| {\n "\${text}\${text}" }`],
  ])('%s', (_, code) => expect(errorsOf(code)).toEqual([expect.stringMatching(/^[12]: limit$/)]));
});

describe('what cannot be known offline', () => {
  const code = `notify { 'n': message => generate('/bin/id') }`;
  const messageOf = (compilation) => compilation.find('Notify', 'n').parameters.get('message').value;

  test('gives a visible placeholder', () => {
    const compilation = compileFiles(code);
    expect(messageOf(compilation)).toBe('<unknown: the output of /bin/id>');
    expect(compilation.unknowns).toMatchObject([{ key: "generate('/bin/id')", stubbed: false }]);
  });

  test('a question to PuppetDB finds nothing, and says so', () => {
    const compilation = compileFiles(`notify { 'n': message => puppetdb_query('nodes {}') }`);
    expect(messageOf(compilation)).toEqual([]);
    expect(compilation.unknowns).toMatchObject([{ kind: 'puppetdb', key: "puppetdb_query('nodes {}')" }]);
  });

  test('any function can be given a stub', () => {
    const compilation = compileFiles(`notify { 'n': message => secret('db') }`, {
      stubs: { 'secret()': 'x' },
    });
    expect([messageOf(compilation), compilation.problems]).toEqual(['x', []]);
  });

  test("or the user's stub, with no warning", () => {
    const compilation = compileFiles(code, { stubs: { "generate('/bin/id')": 'uid=0' } });
    expect([messageOf(compilation), compilation.problems]).toEqual(['uid=0', []]);
  });
});

test('a value leads back through variables and conditions to the fact behind it', () => {
  const compilation = compileFiles(`
    $owner = $osfamily ? { 'Debian' => 'www-data', default => 'apache' }
    file { '/a': owner => $owner }`);
  const chain = [];
  for (
    let origin = compilation.find('File', '/a')!.parameters.get('owner');
    origin;
    origin = origin.inputs[0]
  ) {
    chain.push(`${origin.origin} ${origin.name ?? origin.value}`);
  }
  expect(chain).toEqual(['assignment owner', 'variable owner', 'branch Debian', 'variable osfamily']);
});
