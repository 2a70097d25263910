import { describe, expect, test } from 'vitest';
import { compileFiles, errorsIn } from '../support/compile';
import { analyse } from '../../src-main/analysis/analyse';
import { render, resultOf, templated, withModule } from './support';

const modern = (body: string) => `Puppet::Functions.create_function(:'m::f') do\n${body}\nend`;
const calling = (manifest: string, body: string, files = {}) =>
  withModule(manifest, { 'lib/puppet/functions/m/f.rb': modern(body), ...files });

describe('an earlier result is not used', () => {
  test('when a variable differs, if only in the order of a hash or the kind of a number', () => {
    const values = ['{ a => 1, b => 2 }', '{ b => 2, a => 1 }', '1', '1.0', `'1'`];
    expect(values.map((value) => render(`<%= scope['x'].inspect %>`, `$x = ${value}`))).toEqual([
      '{"a"=>1, "b"=>2}',
      '{"b"=>2, "a"=>1}',
      '1',
      '1.0',
      '"1"',
    ]);
  });

  test('when a later answer differs, and the effects before it happen once', () => {
    const body = `def f\n call_function('create_resources', 'notify', 'made' => {})\n closure_scope['x']\nend`;
    expect([1, 2].map((x) => resultOf(calling(`$x = ${x} $result = m::f()`, body)))).toEqual([1n, 2n]);
  });

  test('when a file that was read, or a library that another function loaded, has changed', () => {
    const read = (text: string) =>
      resultOf(templated(`<%= File.read(file + '.txt') %>`, '', { 'templates/t.erb.txt': text }));
    expect(['a', 'b'].map(read)).toEqual(['a', 'b']);
    const viaOther = (value: number) =>
      resultOf(
        calling(`m::f() $result = inline_template('<%= VALUE %>')`, `require 'puppet_x/v'\ndef f = nil`, {
          'lib/puppet_x/v.rb': `VALUE = ${value}`,
        }),
      );
    expect([1, 2].map(viaOther)).toEqual(['1', '2']);
  });

  test('when a function has changed, and after that only its library', () => {
    const run = ([comment, value]: readonly [string, number]) =>
      resultOf(
        calling('$result = m::f()', `# ${comment}\nrequire 'puppet_x/v'\ndef f = VALUE`, {
          'lib/puppet_x/v.rb': `VALUE = ${value}`,
        }),
      );
    expect(
      (
        [
          ['old', 1],
          ['new', 1],
          ['new', 2],
        ] as const
      ).map(run),
    ).toEqual([1n, 1n, 2n]);
  });

  test('when a fact or the clock differs', () => {
    const kernel = (name: string) => render('<%= Facter.value(:kernel) %>', '', { facts: { kernel: name } });
    expect(['Linux', 'SunOS'].map(kernel)).toEqual(['Linux', 'SunOS']);
    expect([1000, 2000].map((now) => render('<%= Time.now.to_i %>', '', { now }))).toEqual(['1', '2']);
  });

  test.each([
    '@count = (@count || 0) + 1',
    '$count = ($count || 0) + 1',
    '(SEEN << 1).size',
    'Thread.current[:count] = Thread.current[:count].to_i + 1',
  ])('for code that counts with %s', (code) => {
    const codebase = calling('$result = [m::f(), m::f(), m::f()]', `SEEN = []\ndef f\n ${code}\nend`);
    expect([resultOf(codebase), resultOf(codebase)]).toEqual(Array(2).fill([1n, 2n, 3n]));
  });

  test('for random numbers', () => {
    const draws = resultOf(`$result = [1, 2, 3].map |$n| { inline_template('<%= rand(2**40) %>') }`);
    expect(new Set(draws as string[]).size).toBe(3);
  });

  test('when another type has added to a type', () => {
    const errors = (manifest: string) =>
      errorsIn(
        compileFiles(
          withModule(`${manifest} plain { 'a': colour => red }`, {
            'lib/puppet/type/plain.rb': 'Puppet::Type.newtype(:plain) { newparam(:name) }',
            'lib/puppet/type/paint.rb':
              'Puppet::Type.newtype(:paint) { newparam(:name) }\nPuppet::Type.type(:plain).newparam(:colour)',
          }),
        ),
      ).map(({ code }) => code);
    expect(['', `paint { 'p': }`, ''].map(errors)).toEqual([
      ['unknown-parameter'],
      [],
      ['unknown-parameter'],
    ]);
  });

  test('when a type looks at another resource that differs', () => {
    const type = `Puppet::Type.newtype(:job) do newparam(:name)
      validate { raise 'no file' if catalog.resources.select { _1.type == :file && _1[:owner] == name }.empty? }
    end`;
    const errors = (owner: string) =>
      analyse(
        compileFiles(
          withModule(`file { '/f': owner => ${owner} } job { 'ann': }`, { 'lib/puppet/type/job.rb': type }),
        ),
      ).diagnostics.filter(({ severity }) => severity === 'error').length;
    expect(['ann', 'bob', 'ann'].map(errors)).toEqual([0, 1, 0]);
  });
});

test('what a function loaded is there for a template', () => {
  const codebase = (n: number) =>
    calling(
      `m::f() $n = ${n} $result = inline_template('<%= Helper.twice(@n) %>')`,
      `require 'puppet_x/h'\ndef f = nil`,
      {
        'lib/puppet_x/h.rb': 'module Helper\n def self.twice(n) = n * 2\nend',
      },
    );
  expect([1, 2].map((n) => resultOf(codebase(n)))).toEqual(['2', '4']);
});

test('a type that is passed to Ruby is told from another of the same name', () => {
  const accepts = (definition: string) =>
    resultOf(
      calling('$result = m::f(M::T)', 'def f(type) = type.instance?(1)', {
        'types/t.pp': `type M::T = ${definition}`,
      }),
    );
  expect(['Integer', 'String', 'Integer'].map(accepts)).toEqual([true, false, true]);
});
