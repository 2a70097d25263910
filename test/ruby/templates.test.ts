import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { firstError, render, resultOf, ruby, templated, withModule } from './support';

describe('ERB syntax', () => {
  test.each([
    ['a <%= 1 + 1 %> b\n', 'a 2 b\n'],
    ['<% if true -%>\nyes\n<% end -%>\n', 'yes\n'],
    ['  <%- x = 1 -%>\r\n<%= x %>', '1'],
    ['a  <%- x = 1 %>b', 'a  b'],
    ['<%= 1 -%> \nkept', '1 \nkept'],
    ['<%# note -%>\n<%# note %>\n', '\n'],
    ['<%% literal %> 100%', '<% literal %> 100%'],
    ['<%= "%%>" %>', '%>'],
    ['#{not} "ruby" \\n é\t<%= 1 %>', '#{not} "ruby" \\n é\t1'],
  ])('%j gives %j', (template, expected) => expect(render(template)).toBe(expected));

  test("any mixture of tags and text renders as it does with Ruby's own ERB", () => {
    const piece = fc.constantFrom(
      ...['a', ' ', '\t', '\n', '\r\n', '%', '-', '>', '%>', '-%>', '%%>', '<%%', '"', '#{', '\\'],
      ...['<%= 1 %>', '<%= 2 -%>', '<% 3 %>', '<%- 4 %>', '<%- 5 -%>', '<%# c %>', '<%# c\n -%>'],
    );
    const templates = fc.sample(fc.string({ unit: piece, maxLength: 10 }), { seed: 1, numRuns: 400 });
    const manifest = `$result = $facts['templates'].map |$text| { [inline_template($text), m::erb($text)] }`;
    const reference = `Puppet::Functions.create_function(:'m::erb') { def erb(text) = ERB.new(text, trim_mode: '-').result }`;
    const codebase = withModule(manifest, { 'lib/puppet/functions/m/erb.rb': reference });
    const pairs = resultOf(codebase, { facts: { templates } }) as [string, string][];
    expect(templates.map((text, index) => [text, pairs[index]![0]])).toEqual(
      templates.map((text, index) => [text, pairs[index]![1]]),
    );
  });
});

describe('variables', () => {
  test('values keep their types', () => {
    const prelude = `$v = [1, 1.0, 9223372036854775807, -300, 'é', true, undef, default, /a/, { 1 => [] }]`;
    expect(render('<%= @v.inspect %>', prelude)).toBe(
      '[1, 1.0, 9223372036854775807, -300, "é", true, nil, :default, /a/, {1=>[]}]',
    );
  });

  test('an undef variable is not defined', () => {
    expect(render('<%= [defined?(@x), has_variable?("x"), scope.exist?("x")].inspect %>', '$x = undef')).toBe(
      '[nil, false, true]',
    );
  });

  test('a variable can be reached by a computed name', () => {
    expect(render('<%= instance_variable_get("@" + "po" + "rt") %>', '$port = 80')).toBe('80');
  });

  test('the scope gives qualified variables and calls functions', () => {
    const template = `<%= scope['a::x'] %> <%= scope.call_function('map', [[1]]) { |n| n + 1 } %> <%= scope.function_versioncmp(%w[2 10]) %>`;
    expect(render(template, 'class a { $x = 7 } include a')).toBe('7 [2] -1');
  });

  test('a change to an array lasts, but not in a resource that already has it', () => {
    const manifest = `$list = ['b', 'a'] notify { 'before': message => $list }
      $text = inline_template('<% @list.sort! %>') $result = [$list, Notify['before']['message']]`;
    expect(resultOf(manifest)).toEqual([
      ['a', 'b'],
      ['b', 'a'],
    ]);
  });

  test('an object that one template assigns is the same object in another', () => {
    const outer = `<% scope.setvar('shared', {}); scope['shared'][:item] = 1 %><%= scope.function_template(['m/inner.erb']) %>`;
    expect(resultOf(templated(outer, '', { 'templates/inner.erb': `<%= scope['shared'][:item] %>` }))).toBe(
      '1',
    );
  });

  test('facts are frozen', () => {
    expect(firstError(templated(`<% @facts['os']['name'] << 'x' %>`))).toMatch(
      /t\.erb:1 ruby-error: .*frozen/,
    );
  });

  test('an unset variable is nil in Puppet 7 and an error in Puppet 8', () => {
    expect(ruby(`scope['absent']`)).toBe('nil');
    expect(firstError(templated(`<%= scope['absent'] %>`), { puppet: '8' })).toMatch(/unknown-variable/);
  });
});

describe('errors', () => {
  test('name the line of the template', () => {
    const template = 'one\n<%# two\nthree -%>\n<% x = 1 -%>\n<%= nil.upcase %>';
    expect(firstError(templated(template))).toMatch(/^modules\/m\/templates\/t\.erb:5 ruby-error: .*upcase/);
  });

  test('a syntax error has its line', () => {
    expect(firstError(templated('one\n<%= 1 + ) %>'))).toMatch(/t\.erb:2 ruby-syntax/);
  });

  test('a bare name says which Puppet allowed it', () => {
    expect(firstError(templated('<%= port %>', '$port = 80'))).toMatch(/Write @port: only Puppet 3/);
  });
});

describe('Puppet 3', () => {
  const old = { puppet: '3' } as const;

  test('a bare name is a variable', () => {
    expect(render('<%= port %> <%= uid %>', '$port = 80 $uid = 7', old)).toBe('80 7');
    expect(firstError(templated('<%= port %>'), old)).toMatch(/Could not find value for 'port'/);
  });

  test('a variable set to undef is :undef through the scope, and unset as @name', () => {
    expect(render(`<%= [scope.lookupvar('x'), @x].inspect %>`, '$x = undef', old)).toBe('[:undef, nil]');
  });

  test('`when` may end with a colon, as in Ruby 1.8', () => {
    expect(render(`<% case @x\nwhen 'a', 'b': y = 1\nend %><%= y %>`, '$x = b', old)).toBe('1');
  });

  test('a string can be looped over, as in Ruby 1.8, and still stays whole in Array()', () => {
    const template = `<% @s.each { |line| %>[<%= line %>]<% } %> <%= @s.to_a.size %> <%= Array(@s).size %>`;
    expect(render(template, '$s = "a\\nb"', old)).toBe('[a\n][b] 2 1');
  });
});

test('sorting keeps ties in order, as on a Linux server', () => {
  expect(ruby('(0...40).sort_by { _1 % 3 }.first(4)')).toBe('[0, 3, 6, 9]');
  expect(ruby('(0...40).to_a.sort { |a, b| b % 2 <=> a % 2 }.first(3)')).toBe('[1, 3, 5]');
});

test('YAML has an anchor where Puppet has one object in two places', () => {
  const yaml = `inline_template('<%= [@a, @b].to_yaml %>')`;
  const [shared, apart] = ['---\n- &1\n  - x\n  - 1.5\n- *1\n', '---\n- - x\n  - 1.5\n- - x\n  - 1.5\n'];
  expect(resultOf(`$a = [x, 1.5] $b = [x, 1.5] $result = ${yaml}`)).toBe(apart);
  expect(resultOf(`$a = [x, 1.5] $b = $a $result = ${yaml}`)).toBe(shared);
  const passed = `class c ($a, $b) { $text = ${yaml} } $v = [x, 1.5] class { c: a => $v, b => $v }`;
  expect(resultOf(`${passed} $result = $c::text`)).toBe(apart);
});

describe('rescue Exception around a call into Puppet code', () => {
  const rescuing = (body: string) =>
    templated("<%= begin; scope.call_function('m::f', []); rescue Exception; 'rescued'; end %>", '', {
      'functions/f.pp': `function m::f() { ${body} }`,
    });

  test('hides what a server would raise too', () => {
    expect(resultOf(rescuing("fail('no')"))).toBe('rescued');
  });

  test("does not hide one of Catwalk's own limits", () => {
    expect(firstError(rescuing('Integer[1, 3000000].map |$n| { $n }'))).toMatch(
      /^modules\/m\/functions\/f.pp:1 limit: /,
    );
  });
});
