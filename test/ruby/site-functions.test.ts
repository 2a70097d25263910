import { describe, expect, test } from 'vitest';
import { toCatalog, variableValueIn } from '../../src-main/compiler';
import { compileFiles, errorsIn, type Options } from '../support/compile';

const withFunction = (body: string, site = '$result = f()', options?: Options) =>
  compileFiles(
    {
      'manifests/site.pp': site,
      'modules/m/lib/puppet/parser/functions/f.rb': `Puppet::Parser::Functions.newfunction(:f, type: :rvalue) do |args|\n${body}\nend`,
    },
    options,
  );

function resultOf(body: string) {
  const compilation = withFunction(`(${body}).inspect`);
  expect(compilation.problems.map(({ message }) => message)).toEqual([]);
  return variableValueIn(compilation, 'result');
}

describe('the scratch folder', () => {
  test.each([
    [
      `Dir.mktmpdir { |d| File.write("#{d}/f", 'ab'); File.write("#{d}/f", 'c', mode: 'a'); File.read("#{d}/f") }`,
      '"abc"',
    ],
    [
      `File.exist?(Dir.mktmpdir { |d| FileUtils.mkdir_p("#{d}/a/b"); FileUtils.touch("#{d}/a/b/f"); d })`,
      'false',
    ],
    [
      `t = Tempfile.new('a'); t.write('abc'); t.close; File.chmod(0o600, t.path); [File.size(t.path), File.read(t.path)]`,
      '[3, "abc"]',
    ],
    [`t = Tempfile.new; t.unlink; t.write('abc'); t.truncate(2); t.rewind; t.read`, '"ab"'],
    [
      `Dir.mktmpdir { |d| Dir.mkdir("#{d}/a"); File.write("#{d}/a/f", ''); File.rename("#{d}/a", "#{d}/b"); Dir.glob('**/*', base: d) }`,
      '["b", "b/f"]',
    ],
    [
      `d = Dir.mktmpdir; Tempfile.create { |t| t.puts('a'); t.flush; FileUtils.cp(t.path, "#{d}/b") }; File.read("#{d}/b")`,
      '"a\\n"',
    ],
  ])('%s', (body, expected) => expect(resultOf(body)).toBe(expected));

  test('is empty again in the next compile', () => {
    const body = `Dir.mkdir('/tmp/mine')`;
    expect([resultOf(body), resultOf(body)]).toEqual(['0', '0']);
  });

  test('has a limit', () => {
    const compilation = withFunction(`File.open('/tmp/a', 'w') { |f| f.truncate(2**30) }`);
    expect(errorsIn(compilation).map(({ code }) => code)).toEqual(['ruby-limit']);
  });
});

test.each([
  `require 'vault'`,
  `File.write('/var/lib/keys/a', 'b')`,
  `begin; Dir.mkdir('/var/lib/keys'); rescue => e; raise Puppet::ParseError, 'no key'; end`,
  `Thread.new { 1 }.value`,
  `TCPSocket.new('vault.example.com', 8200)`,
])('what the sandbox cannot do is an unknown that a stub answers: %s', (body) => {
  const compilation = withFunction(body);
  expect(errorsIn(compilation)).toEqual([]);
  expect(compilation.unknowns.map(({ key }) => key)).toContain('f()');
  expect(variableValueIn(withFunction(body, undefined, { stubs: { 'f()': 'a' } }), 'result')).toBe('a');
});

test('a function can make a class, put a resource in it and require it, however often it is called', () => {
  const body = `
    name = "holder::#{args[0]}"
    top = compiler.topscope
    holder = top.find_hostclass(name) || environment.known_resource_types.add_hostclass(Puppet::Resource::Type.new(:hostclass, name))
    unless catalog.resource('class', name)
      declared = Puppet::Parser::Resource.new('class', name, scope: top)
      catalog.add_resource(declared)
      holder.evaluate_code(declared)
    end
    begin
      top.class_scope(holder).call_function('create_resources', ['package', { args[0] => { 'ensure' => 'present' } }])
    rescue Puppet::Resource::Catalog::DuplicateResourceError
    end
    call_function('require', [name])
    is_nodescope?`;
  const compilation = withFunction(body, `class a { $x = f('git') } class b { $x = f('git') } include a, b`);
  expect(compilation.problems.map(({ message }) => message)).toEqual([]);
  const { edges, resources } = toCatalog(compilation);
  expect(edges).toContainEqual({ source: 'Class[Holder::Git]', target: 'Package[git]' });
  expect(resources.find(({ title }) => title === 'B')?.parameters).toEqual({
    require: ['Class[Holder::Git]'],
  });
});
