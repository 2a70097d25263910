/** Types and signatures are kept from one compile to the next, and must follow the code all the same. */
import { expect, test } from 'vitest';
import { compileFiles, errorsOf } from '../support/compile';

const withInner = (site: string, inner: string | undefined) => ({
  'manifests/site.pp': site,
  'modules/m/types/outer.pp': 'type M::Outer = Optional[M::Inner]',
  'modules/m/lib/puppet/functions/m/f.rb': `Puppet::Functions.create_function(:'m::f') do
    dispatch(:f) { param 'Array[M::Inner]', :list }
    def f(_list) = nil
  end`,
  ...(inner && { 'modules/m/types/inner.pp': `type M::Inner = ${inner}` }),
});

test.each([
  ["a parameter's type", 'class c (Array[M::Inner] $x = [1]) { } include c', '1: type-mismatch'],
  ['an alias of an alias', 'class c (M::Outer $x = 1) { } include c', '1: type-mismatch'],
  ['a type in an expression', 'unless [1] =~ Array[M::Outer] { fail(no) }', '1: fail'],
  ["a Ruby function's signature", 'm::f([1])', '1: bad-arguments'],
])('%s follows a change to an alias that it names', (_what, site, error) => {
  const errors = ['Integer', 'String', 'Integer'].map((inner) => errorsOf(withInner(site, inner)));
  expect(errors).toEqual([[], [error], []]);
});

test('a type that was kept still counts its files as read, and misses one that is gone', () => {
  const site = 'notice(1 =~ Array[M::Outer])\nnotice(Array[M::Inner])';
  const [first, second] = [1, 2].map(() => compileFiles(withInner(site, 'Integer')).readSet);
  expect(second).toEqual(first);
  expect([...second!.files.keys()]).toContain('modules/m/types/inner.pp');
  expect(errorsOf(withInner(site, undefined))).toEqual(['2: unknown-type']);
});

test('an alias may come to name the one that names it', () => {
  const site = 'unless [[1]] =~ M::Outer { fail(no) }';
  const errors = ['Integer', 'Variant[Integer, Array[M::Outer]]'].map((inner) =>
    errorsOf(withInner(site, inner)),
  );
  expect(errors).toEqual([['1: fail'], []]);
});
