import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis/analyse';
import { catalogOf, relationshipsOf } from '../../src-main/analysis/report';
import { Caches } from '../../src-main/source/caches';
import { compileFiles } from '../support/compile';
import { withModule } from './support';

/** Every piece of Ruby here keeps state or changes what it is given, and the nodes use each differently. */
const CODEBASE = {
  ...withModule(
    `class web (Array[M::Port] $ports, Array[String] $names = [b, a]) {
       notify { 'text': message => [template('m/t.erb'), $ports, $names, lookup('web::ports')] }
     }
     include web
     Integer[1, $facts['count']].each |$n| {
       listener { "l$n": port => 80 + $n % 2 }
       notify { "n$n": message => [m::port(), counted(), m::pop($web::ports)] }
     }
     file { '/etc/listeners': }`,
    {
      'types/port.pp': 'type M::Port = Integer[1, 65535]',
      'templates/t.erb': `<% @ports << @count; @names.sort!; $renders = $renders.to_i + 1
        class ::String; def shout = upcase; end if @count.odd? %><%= $renders %> <%= ''.respond_to?(:shout) %> <%= rand(1000) %>`,
      'lib/puppet/functions/m/port.rb': `PORTS = (8000..8010).to_a
        Puppet::Functions.create_function(:'m::port') { def port = PORTS.shift }`,
      'lib/puppet/functions/m/pop.rb': `Puppet::Functions.create_function(:'m::pop') { def pop(list) = list.pop }`,
      'lib/puppet/parser/functions/counted.rb': `n = 0
        Puppet::Parser::Functions.newfunction(:counted, type: :rvalue) { |_| n += 1 }`,
      'lib/puppet/type/listener.rb': `Puppet::Type.newtype(:listener) do
        newparam(:name)
        newparam(:port)
        autorequire(:file) { '/etc/listeners' }
        validate { raise 'taken' if (($taken ||= {})[self[:port]] ||= self[:name]) != self[:name] }
      end`,
    },
  ),
  'hiera.yaml': `version: 5\nhierarchy: [{ name: all, paths: ['%{facts.count}.yaml', common.yaml] }]`,
  'data/common.yaml': 'web::ports: [443, 80]',
  'data/2.yaml': 'web::ports: [22]',
};

const COUNTS = [1, 2, 3, 4];

const optionsFor = (count: number) => ({ node: `n${count}.example.com`, facts: { count }, seed: 1, now: 0 });

function resultFor(count: number, caches: Caches) {
  const analysis = analyse(compileFiles(CODEBASE, { ...optionsFor(count), caches }));
  return {
    catalog: catalogOf(analysis),
    relationships: relationshipsOf(analysis),
    problems: analysis.diagnostics.map(({ message }) => message),
    filesRead: [...analysis.compilation.readSet.files.keys()].sort(),
  };
}

test('a node alone equals that node in a shuffled batch', () => {
  const caches = new Caches();
  const batch = fc
    .sample(fc.shuffledSubarray(COUNTS, { minLength: COUNTS.length }), { seed: 1, numRuns: 3 })
    .flat();
  const inBatch = batch.map((count) => ({
    count,
    catalog: catalogOf(analyse(compileFiles(CODEBASE, { ...optionsFor(count), caches }))),
  }));
  for (const count of [2, 3]) {
    const alone = catalogOf(analyse(compileFiles(CODEBASE, optionsFor(count))));
    const others = inBatch.filter((each) => each.count === count).map(({ catalog }) => catalog.resources);
    expect(others).toEqual(Array(3).fill(alone.resources));
  }
}, 120_000);

test('every cache off equals every cache on, in any order of nodes', () => {
  const off = new Caches({ off: true });
  const expected = new Map(COUNTS.map((count) => [count, resultFor(count, off)]));
  expect(expected.get(3)?.problems.join()).toMatch(/taken/);
  expect(JSON.stringify(expected.get(2)?.catalog)).toContain('[8001,2,22]');

  const on = new Caches();
  for (const count of fc.sample(fc.constantFrom(...COUNTS), { seed: 2, numRuns: 16 }))
    expect(resultFor(count, on)).toEqual(expected.get(count));
}, 120_000);
