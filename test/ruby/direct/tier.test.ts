import { describe, expect, test, vi } from 'vitest';
import { variableValueIn } from '../../../src-main/compiler';
import { Loans } from '../../../src-main/compiler/ruby/loans';
import { Output } from '../../../src-main/ruby/direct/methods/stand-in';
import { compileFiles, errorsIn } from '../../support/compile';
import { templated, withModule } from '../support';
import { legacy, modern, outcomeOf } from './support';

describe('CRuby is not started', () => {
  test('for an everyday template', () => {
    const template = `<% @h.sort.each do |k, v| -%>
<%= k %>=<%= Array(v).join(',') %><% if scope.function_versioncmp([scope['::v'], '2.4']) >= 0 %>!<% end %>
<% end -%>`;
    expect(outcomeOf(templated(template, `$v = '2.10' $h = { b => [1, 2], a => x }`))).toMatchObject({
      result: 'a=x!\nb=1,2!\n',
      requests: [],
    });
  });

  test('for integers of any size and base', () => {
    const written = '[0xFFFFFFFF, 3_000_000_000, -2147483649, 0x1_8000_0000, 0_644, 0O17, -0b11, 0d09, +0]';
    expect(outcomeOf(templated(`<%= ${written} %>`))).toMatchObject({
      result: '[4294967295, 3000000000, -2147483649, 6442450944, 420, 15, -3, 9, 0]',
      requests: [],
    });
  });

  test('for functions of both APIs that call each other', () => {
    const files = {
      ...legacy('first', `args.delete(''); return args[0]`),
      ...modern(
        'twice',
        `dispatch(:twice) { param 'Any', :scope; repeated_param 'Any', :args }
        def call(scope, *args) = self.class.dispatcher.dispatch(self, scope, [scope] + args)
        def twice(scope, *args) = [scope.send('function_first', args), call_function('first', *args), :word]`,
      ),
    };
    expect(outcomeOf(withModule(`$result = [first(undef, a), twice('', b)]`, files))).toMatchObject({
      result: ['a', ['b', 'b', 'word']],
      requests: [],
    });
  });

  test('for what the libraries make of a text, none of which is binary', () => {
    const made = `[Digest::MD5.hexdigest(text), Digest::SHA1.hexdigest(Digest::SHA1.digest(text)).upcase,
      ERB::Util.url_encode(text), File.basename(text), text.to_json, nil.to_json, JSON.generate([text])]`;
    expect(outcomeOf(withModule(`$result = f('a/b c')`, modern('f', `def f(text) = ${made}`)))).toMatchObject(
      {
        result: [
          expect.stringMatching(/^[\da-f]{32}$/),
          expect.stringMatching(/^[\dA-F]{40}$/),
          'a%2Fb%20c',
          'b c',
          '"a/b c"',
          'null',
          '["a/b c"]',
        ],
        requests: [],
      },
    );
    const inCRuby = modern('f', `def f(text) = ${made}.any? { |each| each.encoding == Encoding::BINARY }`);
    expect(outcomeOf(withModule(`$result = f('a/b c')`, inCRuby)).result).toBe(false);
  });

  test('to refuse arguments, or to pass on an error of the compiler', () => {
    const files = modern('f', `dispatch(:f) { param 'String', :s }\ndef f(s) = call_function('fail', s)`);
    const { errors, requests } = outcomeOf(withModule('f(1) f(no)', files));
    expect([errors, requests]).toEqual([[expect.stringMatching(/expects a String/), 'no'], []]);
  });
});

describe('what is declined goes to CRuby, with no effect lost or repeated', () => {
  const declare = `scope.call_function('create_resources', ['notify', { 'made' => {} }])`;

  test.each([
    ['an unknown method', `<% ${declare} %><%= @a.rotate.first %>`],
    ['a change to a variable, met after an effect', `<% ${declare}; @a << 2 %><%= @a.last %>`],
    ['an error that is rescued', `<% ${declare}; begin; scope.function_fail(['x']); rescue %>2<% end %>`],
  ])('%s', (_, template) => {
    const { result, errors, compilation } = outcomeOf(templated(template, '$a = [1, 2]'));
    expect([result, errors]).toEqual(['2', []]);
    expect(compilation.resources.filter(({ type }) => type === 'Notify')).toHaveLength(1);
  });

  test('after a warning and a read, which are taken back', () => {
    const template = `<% scope.function_warning(['once']) %><%= scope['a'].upcase %>`;
    const { result, compilation } = outcomeOf(templated(template, `$a = 'é'`));
    expect([result, compilation.problems.map(({ message }) => message)]).toEqual(['É', ['warning(): once']]);
  });

  test('when a template further in changes what this one holds', () => {
    const outer = `<%= scope.function_template(['m/inner.erb']) %><%= @a.size %>`;
    expect(outcomeOf(templated(outer, '$a = [1]', { 'templates/inner.erb': '<% @a << 2 %>' })).result).toBe(
      '2',
    );
  });

  test.each(['<%= 1 if false && /(/ %>', '<% break if false; def f = next %>', '<%= 1 / 0 %>'])(
    'an error is worded by Ruby: %s',
    (template) => expect(outcomeOf(templated(template)).errors).toHaveLength(1),
  );

  test('a variable that Ruby has set is still its own object', () => {
    const manifest = `inline_template('<% scope.setvar("v", :word) %>')`;
    expect(outcomeOf(templated(`<%= scope['v'].inspect %>`, manifest)).result).toBe(':word');
  });

  test('CRuby knows of a function that it has not loaded', () => {
    const template = `<%= scope.respond_to?(:function_first) %>`;
    expect(outcomeOf(templated(template, '$x = first(1)', legacy('first', 'args[0]'))).result).toBe('true');
  });
});

describe('a patch to what the tier takes for granted turns it off', () => {
  const patched = (patch: string, template: string) =>
    outcomeOf(
      templated(template, `$x = first(1) inline_template('<% require "patch" %>')`, {
        'lib/patch.rb': patch,
        ...legacy('first', 'args[0]'),
      }),
    );

  test.each([
    [`class String; def upcase = 'patched'; end`, `'a'.upcase`],
    [`Array.prepend(Module.new { def join(*) = 'patched' })`, '[1].join'],
    [`module Late; end; Hash.prepend(Late); module Late; def size = 'patched'; end`, '({}).size'],
    [`class Integer; def to_ary = ['patched']; end`, '[1].flatten.first'],
    [`def File.dirname(_) = 'patched'`, `File.dirname('/a')`],
    [`module Kernel; def String(_) = 'patched'; end`, 'String(1)'],
    [`Puppet::Parser::TemplateWrapper::Hash = 'patched'`, 'Hash'],
    [`def JSON.generate(_) = 'patched'`, 'JSON.generate([])'],
    [`class Digest::MD5; def self.hexdigest(_) = 'patched'; end`, `Digest::MD5.hexdigest('')`],
    [`class IPAddr; def ipv4? = 'patched'; end`, `IPAddr.new('10.0.0.1').ipv4?`],
    [`$, = 'atche'`, `['p', 'd'].join`],
    [`Puppet[:strict] = 'patched'`, 'Puppet[:strict]'],
    [`ENV['STDLIB_LOG_DEPRECATIONS'] = 'patched'`, `ENV['STDLIB_LOG_DEPRECATIONS']`],
    [
      `Puppet::Parser::Functions.newfunction(:first, type: :rvalue) { |_| 'patched' }`,
      'scope.function_first([1])',
    ],
  ])('%s', (patch, expression) => expect(patched(patch, `<%= ${expression} %>`).result).toBe('patched'));

  test('also in the middle of a template', () => {
    const files = modern('patch', `def patch = String.define_method(:upcase) { 'patched' }`);
    const template = `<% scope.call_function('patch', []) %><%= 'a'.upcase %>`;
    expect(outcomeOf(templated(template, '', files)).result).toBe('patched');
  });

  test.each(['class String; def shout = upcase; end', 'module Util; end'])('but not %s', (patch) => {
    const { result, requests } = patched(patch, `<%= 'a'.upcase %>`);
    expect([result, requests]).toEqual(['A', ['render']]);
  });
});

test.each([
  ['is sent only what it names', `<% def f(x) = x + @b.succ.succ.chop + @b %><%= f(@a) %>`, '12'],
  [
    'has every variable if it calls too early',
    `<%= instance_variables.include?(:@b) %><% def instance_variables = [] %>`,
    'true',
  ],
  ['or renames one', `<% def f = 1; alias f instance_variable_get %><%= f('@' + 'b') %>`, '2'],
])('a template with a method of its own %s', (what, template, result) => {
  const lent = vi.spyOn(Loans.prototype, 'lend');
  const compilation = compileFiles(templated(template, `$a = '1' $b = '2' $unnamed = 'idle'`));
  const hasAll = lent.mock.calls.some(([value]) => value === 'idle');
  lent.mockRestore();
  expect([variableValueIn(compilation, 'result'), hasAll]).toEqual([result, !what.includes('only')]);
});

test("a signature follows each compile's own meaning of a type", () => {
  const files = modern('f', `dispatch(:f) { param 'Array[M::Size]', :sizes }\ndef f(sizes) = sizes`);
  const errorsWith = (type: string) =>
    outcomeOf(withModule('f([1])', { ...files, 'types/size.pp': `type M::Size = ${type}` })).errors.length;
  expect(['Integer', 'String', 'Integer'].map(errorsWith)).toEqual([0, 1, 0]);
});

test('the comparison reports a difference, and names no value', () => {
  const fault = vi.spyOn(Output.prototype, 'write').mockImplementation(function (this: Output) {
    this.text = 'hunter2';
  });
  const [error] = errorsIn(compileFiles(templated('<%= 1 %>'), { shortcuts: 'compare' }));
  fault.mockRestore();
  expect(error).toMatchObject({ code: 'internal', place: { file: 'modules/m/templates/t.erb' } });
  expect(error?.message).not.toContain('hunter2');
});
