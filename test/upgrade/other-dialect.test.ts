import { expect, test } from 'vitest';
import { withDialectHint } from '../../src-main/analysis/other-dialect';
import { compileFiles } from '../support/compile';

const hintsFor = (code, puppet) =>
  withDialectHint(compileFiles(code, { puppet }))
    .problems.filter((problem) => problem.code === 'other-dialect')
    .map(({ message }) => /--puppet (\d)/.exec(message)![1]);

test.each([
  ['node base { } node default inherits base { }', '7', ['3']],
  ['[1].each |$x| { notice($x) }', '3', ['7']],
  ['notice($unset)', '8', ['7']],
  ['nagios_host { a: }', '7', ['5']],
  ["notice(Deferred('f'))", '5', ['6']],
  ['include nowhere', '7', []],
  ["notice('fine')", '7', []],
])('%s as Puppet %s points to %j', (code, puppet, others) => expect(hintsFor(code, puppet)).toEqual(others));

test('a fault in Hiera 5 data does not point to Puppet 3, which would not read it', () => {
  const codebase = {
    'manifests/site.pp': 'class c ($x = 1) { } include c',
    'hiera.yaml': 'version: 5\nhierarchy: [{ name: common, path: common.yaml }]',
    'data/common.yaml': 'c::x: [',
  };
  expect(compileFiles(codebase).problems).toMatchObject([{ place: { file: 'data/common.yaml' } }]);
  expect(hintsFor(codebase, '7')).toEqual([]);
});
