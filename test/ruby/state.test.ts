import { describe, expect, test } from 'vitest';
import { originsOf } from '../../src-main/analysis/explain/sources';
import { toJson } from '../../src-main/values/json';
import { compileFiles, errorsOf, resourcesOf } from '../support/compile';
import { firstError, render, resultOf, withModule } from './support';

const RENDER = `$text = template('m/t.erb')`;

const codebase = (manifest: string, template: string, body = 'def f = nil', files = {}) =>
  withModule(manifest, {
    'templates/t.erb': template,
    'lib/puppet/functions/m/f.rb': `Puppet::Functions.create_function(:'m::f') do\n${body}\nend`,
    ...files,
  });

const jsonOf = (...args: Parameters<typeof codebase>) => toJson(resultOf(codebase(...args)) ?? null);

// The expected values are Puppet 7's.
describe('what Ruby changes in place lasts', () => {
  test.each([
    ['@a.sort!', [1, 2]],
    ['@a.method(:push).call(3)', [2, 1, 3]],
    ['Helper.add(@a)', [2, 1, 9]],
    ["scope['a'] << 3", [2, 1, 3]],
    ["@h['k'].sort!", [1, 2]],
    ['@a[0] = 2.0', [{ __number: '2.0' }, 1]],
    ['@a = [7]', [2, 1]],
  ])('in every variable that holds the value: %s', (code, after) => {
    const manifest = `$a = [2, 1] $b = $a $h = { k => $a } $other = [2, 1] m::f() ${RENDER} $result = [$a, $b, $h, $other]`;
    const helper = 'module ::Helper; def self.add(list) = list << 9; end\ndef f = nil';
    expect(jsonOf(manifest, `<% ${code} %>`, helper)).toEqual([after, after, { k: after }, [2, 1]]);
  });

  test('in a string, and in the order of a hash', () => {
    const manifest = `$n = 1 $s = "a$n" $h = { a => 1, b => 2 } ${RENDER} $result = [$s, $h.keys]`;
    expect(jsonOf(manifest, `<% @s.upcase!; @h['a'] = @h.delete('a') %>`)).toEqual(['A1', ['b', 'a']]);
  });

  test("in a function's argument", () => {
    const manifest = `$h = { k => [1, 2, 3] } $result = [m::f($h['k']), m::f($h['k']), $h]`;
    expect(jsonOf(manifest, '', 'def f(list) = list.shift')).toEqual([1, 2, { k: [3] }]);
  });

  test('between a template and those that it renders', () => {
    const outer = `<% @a << 2 %><%= scope.function_template(['m/inner.erb']) %><%= @a.size %>`;
    const files = { 'templates/inner.erb': '<%= @a.size %><% @a << 3 %>' };
    expect(jsonOf(`$a = [1] ${RENDER} $result = [$a, $text]`, outer, undefined, files)).toEqual([
      [1, 2, 3],
      '23',
    ]);
  });

  test('in a variable that Ruby assigned', () => {
    expect(jsonOf(`${RENDER} $result = $made`, `<% l = [1]; scope.setvar('made', l); l << 2 %>`)).toEqual([
      1, 2,
    ]);
  });

  test('among the titles of one declaration', () => {
    const manifest = `define d ($l) { notify { $title: message => template('m/t.erb') } } d { [x, y]: l => [1, 2] }`;
    expect(resourcesOf(codebase(manifest, '<%= @l.shift %>'))).toMatchObject({
      'Notify[x]': { message: '1' },
      'Notify[y]': { message: '2' },
    });
  });

  test('but not in facts, which are frozen', () => {
    expect(firstError(codebase(RENDER, `<% @os['name'] = 'x' %>`))).toMatch(/ruby-error: .*frozen/);
  });
});

describe('a template has every variable, and its origins are those that were read', () => {
  const helpers = `
    module ::Greeting; def greet = @who; end
    module ::Outside; def self.ask(template) = template.instance_eval { @who }; end
    def f = nil`;

  function variablesBehind(name: string, template: string) {
    const manifest = `$who = 'world' $password = 'x' $list = [] m::f() ${RENDER} notify { 'n': message => $${name} }`;
    const compilation = compileFiles(
      codebase(manifest, template, helpers, { 'lib/late.rb': 'def late = @who' }),
    );
    const message = compilation.resources.find(({ type }) => type === 'Notify')!.parameters.get('message')!;
    const names = originsOf([message]).flatMap((each) => (each.origin === 'variable' ? each.name : []));
    return { value: message.value, names: [...new Set(names)].filter((each) => each !== name) };
  }

  test.each([
    '<%= @who # not @password \n%>',
    `<%= "#@who" if 'root@password' %>`,
    '<% extend Greeting %><%= greet %>',
    '<%= Outside.ask(self) %>',
    `<% require 'late' %><%= late %>`,
    '<% singleton_class.attr_reader :who %><%= who %>',
    `<%= instance_variable_get('@w' + 'ho') %>`,
    `<%= Kernel.binding.eval('@w' + 'ho') %>`,
    `<%= ERB.new('<' + '%= @who %' + '>', eoutvar: 'out').result(binding) %>`,
  ])('%j', (template) =>
    expect(variablesBehind('text', template)).toEqual({ value: 'world', names: ['who'] }),
  );

  test('a changed variable comes from all that the template read', () => {
    expect(variablesBehind('list', '<% @list << @password %>')).toEqual({
      value: ['x'],
      names: ['password'],
    });
  });

  test("a block's binding has them too", () => {
    const helper = `module ::Helper; def self.peek(&block) = block.binding.eval('@who'); end\ndef f = nil`;
    expect(jsonOf(`$who = w m::f() $result = template('m/t.erb')`, '<%= Helper.peek { } %>', helper)).toBe(
      'w',
    );
  });

  test('a hyphen in the name of a fact is an underscore', () => {
    expect(render('<%= @disk_count %>', '', { facts: { 'disk-count': 2 } })).toBe('2');
  });
});

test('what is shared stays shared on its way through Ruby', () => {
  const manifest = `$a = [1] $b = m::f([$a, $a]) $result = template('m/t.erb')`;
  expect(jsonOf(manifest, '<%= @b.to_yaml %>', 'def f(lists) = lists.reverse')).toBe(
    '---\n- &1\n  - 1\n- *1\n',
  );
});

test('a short reply cannot stand for a vast value', () => {
  const body = 'def f = 60.times.reduce([1]) { |list, _| [list, list] }';
  expect(errorsOf(codebase('m::f()', '', body))).toEqual(['1: ruby-limit']);
});

test("a provider's helper can add an attribute to its type", () => {
  const files = {
    'lib/puppet/type/thing.rb': 'Puppet::Type.newtype(:thing) { newparam(:name) }',
    'lib/puppet/provider/thing/p.rb': `require 'paint'\nPuppet::Type.type(:thing).provide(:p) { paint(resource_type) }`,
    'lib/paint.rb': 'def paint(type) = type.newparam(:colour)',
  };
  expect(errorsOf(withModule('thing { a: colour => red }', files))).toEqual([]);
});
