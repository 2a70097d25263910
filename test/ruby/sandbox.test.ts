import fc from 'fast-check';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { variableValueIn } from '../../src-main/compiler';
import { SandboxFault } from '../../src-main/ruby/sandbox/errors';
import { evaluatePuppetfile } from '../../src-main/ruby/puppetfile';
import { IDLE_HOST, sandboxOf } from '../../src-main/ruby/sandbox/sandbox';
import { OutOfWork, WorkMeter } from '../../src-main/values/work';
import { readMarshal } from '../../src-main/ruby/sandbox/wire/marshal-reader';
import { Caches } from '../../src-main/source/caches';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { PuppetHash } from '../../src-main/values/value';
import { compileFiles, errorsIn } from '../support/compile';
import { render, resultOf, ruby, templated } from './support';

describe('files', () => {
  test('Ruby reads the codebase, and the reads are recorded', () => {
    const template = `<%= File.read(File.join(File.dirname(file), 'a.txt')) %> <%= Dir.children(File.dirname(file)).sort %>`;
    const compilation = compileFiles(templated(template, '', { 'templates/a.txt': 'text' }));
    expect(variableValueIn(compilation, 'result')).toBe('text ["a.txt", "t.erb"]');
    expect(compilation.readSet.files.has('modules/m/templates/a.txt')).toBe(true);
    expect(compilation.readSet.listings.has('modules/m/templates')).toBe(true);
  });

  test("the host's files can be neither read nor written", () => {
    const folder = mkdtempSync(join(tmpdir(), 'catwalk-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'private.txt').replaceAll('\\', '/');
    writeFileSync(path, 'private');
    expect(ruby(`File.read('${path}') rescue $!.class`)).toBe('Errno::ENOENT');
    expect(ruby(`File.read(File.dirname(file) + '/..' * 20 + '${path}') rescue $!.class`)).toBe(
      'Errno::ENOENT',
    );
    expect(ruby(`File.write('${path}', 'changed') rescue $!.class`)).toBe('Errno::EROFS');
    expect(readFileSync(path, 'utf8')).toBe('private');
  });

  test('the codebase is read-only', () => {
    expect(ruby('File.delete(file) rescue $!.class')).toBe('Errno::EROFS');
  });
});

test("the host's environment is not passed on, and the clock and chance are inputs", () => {
  expect(ruby('[ENV.keys, Time.now.to_i]', { now: 86_400_000 })).toBe('[["PATH"], 86400]');
  const draw = (seed: number) => ruby('[rand(2**40), SecureRandom.hex]', { seed });
  expect(draw(1)).toBe(draw(1));
  expect(draw(1)).not.toBe(draw(2));
});

describe('one compile does not affect the next', () => {
  test('globals and patches are gone, however often the code has been seen', () => {
    const template = `<% $count = ($count || 0) + 1 %><%= $count %> <%= ''.respond_to?(:x) %><% String.define_method(:x) {} %>`;
    expect([1, 2, 3, 4].map(() => render(template))).toEqual(Array(4).fill('1 false'));
  });

  test('a library that was compiled before is read again, and an edit to it is seen', () => {
    const codebase = (value: number) =>
      templated(`<% require 'puppet_x/a' %><%= A %>`, '', { 'lib/puppet_x/a.rb': `A = ${value}` });
    for (const value of [1, 1, 1, 2]) {
      const compilation = compileFiles(codebase(value));
      expect(variableValueIn(compilation, 'result')).toBe(String(value));
      expect(compilation.readSet.files.has('modules/m/lib/puppet_x/a.rb')).toBe(true);
    }
  });
});

describe('runaway and broken code', () => {
  test.each([
    [`'x' * 1_000_000_000`, /ruby-limit: .*more memory/],
    [`def again = again; again`, /ruby-limit: .*recurses/],
    [`again = -> { [1].each { again.call } }; again.call`, /ruby-limit: .*recurses/],
    [`scope.function_template(['m/t.erb'])`, /ruby-limit: .*(call each other|recurses)/],
    [`list = []; list << list; scope.call_function('size', [list])`, /ruby-error: .*contains itself/],
    [`exit`, /ruby-error: exit/],
    [`exit!`, /ended its interpreter/],
    [`JS.eval('1 + 1')`, /does not understand/],
    [`JS.global`, /outside its sandbox/],
    [`Catwalk::Host.ask('constructor')`, /does not understand/],
  ])('%s is an error, and the next template still renders', (code, expected) => {
    const manifest = `class bad { $x = template('m/t.erb') }\ninclude bad\n$after = inline_template('<%= 1 + 1 %>')`;
    const compilation = compileFiles({ ...templated(`<% ${code} %>`), 'manifests/site.pp': manifest });
    expect(errorsIn(compilation).map(({ code, message }) => `${code}: ${message}`)).toEqual([
      expect.stringMatching(expected),
    ]);
    expect(variableValueIn(compilation, 'after')).toBe('2');
  });

  test('an endless loop is stopped, and Ruby can be used again', () => {
    const session = sandboxOf(new Caches()).open({ ...IDLE_HOST, work: new WorkMeter(0.2) });
    expect(() => session.request(['puppetfile', '/Puppetfile', 'loop {}'])).toThrow(OutOfWork);
    expect(ruby('1 + 1')).toBe('2');
  });

  test('much garbage is collected', () => {
    expect(ruby(`1000.times.sum { ('x' * 1_000_000).size }`)).toBe('1000000000');
  });

  test('a missing gem makes the text unknown, and is named', () => {
    expect(compileFiles(templated(`<% require 'vault' %>`)).problems).toMatchObject([
      { severity: 'warning', key: "template('m/t.erb')", message: expect.stringContaining("'vault'") },
    ]);
  });

  test('any bytes from Ruby are read as a message or refused', () => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('[{"Iiu:;@lf0T\x06\x07\x00')));
    const property = fc.property(fc.array(byte), (bytes) => {
      try {
        expect(readMarshal(Buffer.from([4, 8, 91, ...bytes]), () => null)).toBeInstanceOf(Array);
      } catch (error) {
        expect(error).toBeInstanceOf(SandboxFault);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

test('numbers and text survive the trip to Ruby and back', () => {
  const numbers =
    '0, -1, 122, 123, -124, 256, -257, 1073741824, -1073741825, -9223372036854775807, 0.1, 1e20, -0.0';
  const manifest = `$sent = [${numbers}, '', "\\u{1F600}\\u0000", { [1] => { 1.0 => undef } }]
    function same($back) { if $back == $sent and String($back) == String($sent) { 'same' } else { $back } }
    $result = inline_template('<%= scope.call_function("same", [@sent]) %>')`;
  expect(resultOf(manifest)).toBe('same');
});

describe('a Puppetfile that is real Ruby', () => {
  const run = (Puppetfile: string) =>
    evaluatePuppetfile(new MemoryTree({ Puppetfile, list: 'a b' }), 'Puppetfile');

  test('gives its calls', () => {
    const text = `moduledir 'vendor'\nFile.read(File.join(__dir__, 'list')).split.each { |name| mod name, git: "/git/#{name}" }`;
    expect(run(text)).toEqual({
      calls: [
        { name: 'moduledir', args: ['vendor'], line: 1 },
        { name: 'mod', args: ['a', PuppetHash.of({ git: '/git/a' })], line: 2 },
        { name: 'mod', args: ['b', PuppetHash.of({ git: '/git/b' })], line: 2 },
      ],
    });
  });

  test('reports an error with its line, and runs no command', () => {
    expect(run(`\nraise 'no'`)).toEqual({ error: 'no', line: 2, failsAnywhere: false });
    expect(run('mod `hostname`')).toMatchObject({ error: expect.stringContaining('cannot run commands') });
  });
});
