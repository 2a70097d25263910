import { describe, expect, test } from 'vitest';
import { variableValueIn } from '../../src-main/compiler';
import { PuppetHash, Sensitive } from '../../src-main/values/value';
import { compileFiles, resourcesOf } from '../support/compile';
import { firstError, resultOf, withModule } from './support';

const modern = (manifest: string, body: string, base = '', files = {}) =>
  withModule(manifest, {
    'lib/puppet/functions/m/f.rb': `Puppet::Functions.create_function(:'m::f'${base}) do\n${body}\nend`,
    ...files,
  });

const legacy = (manifest: string, options: string, body: string) =>
  withModule(manifest, {
    'lib/puppet/parser/functions/f.rb': `module Puppet::Parser::Functions\nnewfunction(:f, ${options}) do |args|\n${body}\nend\nend`,
  });

describe('4.x functions', () => {
  const overloaded = `
    local_types { type 'Tree = Array[Variant[Integer, Tree]]' }
    dispatch(:tree) { param 'Tree', :tree; return_type 'Array[Integer[0]]' }
    dispatch(:text) { param 'String', :text; optional_param 'Integer', :times }
    def tree(tree) = tree.flatten
    def text(text, times = 2) = text * times`;

  test('the first dispatch that fits is called', () => {
    const manifest = `$result = [m::f([1, [2]]), m::f('a'), m::f('a', 3)]`;
    expect(resultOf(modern(manifest, overloaded))).toEqual([[1n, 2n], 'aa', 'aaa']);
  });

  test('arguments and results are checked', () => {
    expect(firstError(modern(`m::f('a', 'b')`, overloaded))).toMatch(
      /site\.pp:1 .*'times' expects an Integer/,
    );
    expect(firstError(modern('m::f([-1])', overloaded))).toMatch(/site\.pp:1 .*returned/);
  });

  test('without a dispatch, the method of its name is called', () => {
    expect(resultOf(modern('$result = m::f(1, 2, 3)', 'def f(first, *rest) = rest'))).toEqual([2n, 3n]);
  });

  test('a function may override `call` to add an argument before dispatch', () => {
    const body = `dispatch(:f) { param 'Any', :scope; param 'String', :name }
      def call(scope, *args) = self.class.dispatcher.dispatch(self, scope, [scope, *args])
      def f(scope, name) = scope[name]`;
    expect(resultOf(modern(`$x = 1 $result = m::f('x')`, body))).toBe(1n);
  });

  const walk = `
    dispatch(:walk) { param 'Array', :items; block_param }
    def walk(items, &block) = items.map { |item| block.arity == 2 ? yield(item, 0) : yield(item) }`;

  test('a lambda is the block, and knows its arity', () => {
    const manifest = '$result = [m::f([1]) |$n| { $n + 1 }, m::f([1]) |$n, $zero| { $zero }]';
    expect(resultOf(modern(manifest, walk))).toEqual([[2n], [0n]]);
  });

  test('return() passes through Ruby that rescues errors', () => {
    const body = 'def f\n yield\nrescue StandardError\n "rescued"\nend';
    const manifest = `function g() { m::f() || { return('left') } 'stayed' }
      $result = [g(), m::f() || { fail('no') }]`;
    expect(resultOf(modern(manifest, body))).toEqual(['left', 'rescued']);
  });

  test("an internal function works in its caller's scope", () => {
    const body = `
      dispatch(:f) { scope_param; param 'String', :name }
      def f(scope, name) = call_function_with_scope(scope, 'create_resources', 'notify',
        scope.resource.ref => { 'message' => [scope[name], closure_scope[name]] })`;
    const manifest = `$x = 'top' class a { $x = 'own' m::f('x') } include a`;
    expect(resourcesOf(modern(manifest, body, ', Puppet::Functions::InternalFunction'))).toMatchObject({
      'Notify[Class[A]]': { message: ['own', 'top'] },
    });
  });

  test('rich values go in and come out', () => {
    const body = `def f(secret, type, ref, version)
      [secret.class.new(secret.unwrap.reverse), "#{secret}", type.instance?(9), ref.title, version.minor, { a: :b }]
    end`;
    const manifest = `$result = m::f(Sensitive('ab'), Integer[1, 5], File['/x'], SemVer('1.2.3'))`;
    expect(resultOf(modern(manifest, body))).toEqual([
      new Sensitive('ba'),
      'Sensitive [value redacted]',
      false,
      '/x',
      2n,
      PuppetHash.of({ a: 'b' }),
    ]);
  });

  test("a module's libraries can be required", () => {
    const files = {
      'lib/puppet_x/a.rb': `require_relative 'b'\nmodule PuppetX; A = B + 1; end`,
      'lib/puppet_x/b.rb': `require 'rexml/document'\nmodule PuppetX; B = REXML::Document.new('<n>4</n>').root.text.to_i; end`,
    };
    const codebase = modern('$result = m::f()', `require 'puppet_x/a'\ndef f = PuppetX::A`, '', files);
    expect(resultOf(codebase)).toBe(5n);
  });

  test('an error is shown at the call, with the line that raised it', () => {
    const [problem] = compileFiles(modern('\nm::f()', 'def f\n raise "refused"\nend')).problems;
    expect(problem).toMatchObject({
      message: 'refused',
      place: { file: 'manifests/site.pp', line: 2 },
      related: [{ file: 'modules/m/lib/puppet/functions/m/f.rb', line: 3 }],
    });
  });

  const unknownsOf = (body: string) => compileFiles(modern('m::f()', body)).unknowns;

  test("a part of Puppet's API that is missing leaves the result unknown, even under a rescue", () => {
    expect(unknownsOf('def f\n Puppet::Network::HttpPool\nrescue StandardError\n nil\nend')).toMatchObject([
      { key: 'm::f()', message: expect.stringContaining('Catwalk has no stand-in for Puppet::Network.') },
    ]);
  });

  test.each([
    ["Puppet::Util::Checksums.sha512_file('a')", 'Puppet::Util::Checksums.sha512_file'],
    ["Object.new.extend(Puppet::Util::Diff).lcs_diff('a', 'b')", 'Object#lcs_diff'],
  ])("a missing helper is not taken for the module's mistake: %s", (call, name) => {
    expect(firstError(modern('m::f()', `def f = ${call}`))).toBeUndefined();
    expect(unknownsOf(`def f = ${call}`)[0]?.message).toContain(`Catwalk has no stand-in for ${name}.`);
  });

  test('a message that Puppet would log once does no harm', () => {
    expect(resultOf(modern('$result = m::f()', "def f = Puppet::Util::Warnings.debug_once('a') || 1"))).toBe(
      1n,
    );
  });
});

describe('3.x functions', () => {
  test('undef is an empty string only as a whole argument', () => {
    const codebase = legacy(`$result = f(undef, [undef], /a/, File['/x'])`, 'type: :rvalue', 'args.inspect');
    expect(resultOf(codebase)).toBe('["", [nil], "/a/", File[/x]]');
  });

  test('arity is checked', () => {
    expect(firstError(legacy('f(1)', 'arity: -3', 'nil'))).toMatch(/\(1 for minimum 2\)/);
  });

  test('a file may define a second function for the first to call', () => {
    const body = `call_function('m::second', [1]) end\nnewfunction(:'m::second', type: :rvalue) do |args| args[0] + 1`;
    expect(resultOf(legacy('$result = f()', 'type: :rvalue', body))).toBe(2n);
  });

  test('self is the scope', () => {
    const body = `function_create_resources(['file', { args[0] => { 'mode' => lookupvar('mode') } }])
      setvar('result', findresource("File[#{args[0]}]")[:mode])`;
    expect(resultOf(legacy(`$mode = '0600' f('/a')`, 'arity: 1', body))).toBe('0600');
  });
});

describe('what cannot be known offline', () => {
  const lookUp = legacy(`$result = f('db')`, 'type: :rvalue', `require 'resolv'; Resolv.getaddress(args[0])`);

  test('a name gets a placeholder, and marks the result', () => {
    const compilation = compileFiles(lookUp);
    expect(variableValueIn(compilation, 'result')).toBe('192.0.2.1');
    expect(compilation.unknowns).toMatchObject([{ kind: 'dns', key: 'address(db)', stubbed: false }]);
  });

  test("the user's stub is used", () => {
    expect(resultOf(lookUp, { stubs: { 'address(db)': '10.0.0.5' } })).toBe('10.0.0.5');
  });

  test.each([
    '`uname -a`',
    `system('uname', '-a')`,
    `IO.popen('uname -a').read`,
    `Puppet::Util::Execution.execute(%w[uname -a])`,
    `Open3.capture2('uname -a')`,
  ])('%s runs nothing', (code) => {
    const { unknowns } = compileFiles(legacy('f()', 'arity: 0', code));
    expect(unknowns).toMatchObject([{ kind: 'command', key: '`uname -a`' }]);
  });
});

test('a data type written in Ruby has instances on both sides', () => {
  const point = `Puppet::DataTypes.create_type('M::Point') do
    interface 'attributes => { x => Integer }'
    implementation_class(Struct.new(:x) { def moved = self.class.new(x + 1) })
  end`;
  const codebase = modern('$result = m::f(M::Point(1)).x', 'def f(point) = point.moved', '', {
    'lib/puppet/datatypes/m/point.rb': point,
  });
  expect(resultOf(codebase)).toBe(2n);
});

test('a Hiera backend talks to its context', () => {
  const body = `
    dispatch(:f) { param 'String', :key; param 'Hash', :options; param 'Puppet::LookupContext', :context }
    def f(key, options, context)
      context.not_found unless key == 'greeting'
      context.cache(:client, Struct.new(:word).new(options['word'])) unless context.cache_has_key(:client)
      context.interpolate("#{context.cached_value(:client).word} %{facts.kernel}")
    end`;
  const codebase = {
    ...modern(`$result = [lookup('greeting'), lookup('other', undef, undef, 'none')]`, body),
    'hiera.yaml': 'version: 5\nhierarchy:\n- { name: own, lookup_key: "m::f", options: { word: hello } }',
  };
  expect(resultOf(codebase)).toEqual(['hello Linux', 'none']);
});
