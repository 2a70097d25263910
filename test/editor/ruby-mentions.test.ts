import { expect, test } from 'vitest';
import { type Mention, Mentions } from '../../src-main/analysis/editor/mentions/mention';
import { addErbVariables, mentionsInErb, mentionsInRuby } from '../../src-main/analysis/editor/mentions/ruby';
import { DIALECTS } from '../../src-main/compiler/settings';
import { SourceFile, textOf } from '../../src-main/language/span';

const shown = (mentions: Mention[]) => mentions.map(({ target, span }) => `${target.kind} ${textOf(span)}`);
const inErb = (text: string) => shown(mentionsInErb(new SourceFile('a.erb', text), DIALECTS[7]));
const inRuby = (text: string) => shown(mentionsInRuby(new SourceFile('a.rb', text)));

test.each([
  ['<%= @a %> @text <%# @comment %> <%% @escaped %>', ['a']],
  ['<%= \'@quoted\' + "#{@a} @quoted #@b" # @comment %><%= @c %>', ['a', 'b', 'c']],
  ['é 😀 <%= "é😀" + @a -%>\n<%- if @b -%>x<% end %>', ['a', 'b']],
  ['<% case @a %><% when 1 %><%= scope [ 1 ] %><% end %><%= scope[\n"b"\n] %>', ['a', 'b']],
  ["<%= instance_variable_get('@a') %><%= scope.lookupvar('::b') %><%= other['c'] %>", ['a', 'b']],
  ['<% if @a %><%= @b', ['a', 'b']],
])('the variables of the template %j are %j', (template, names) => {
  expect(inErb(template)).toEqual(names.map((name) => `variable ${name}`));
});

test.each([String.raw`"\"<%= scope[\"a\"] + @b %>"`, String.raw`'\\<%= scope[\'a\'] + @b %>'`])(
  "the escapes of the manifest's string %s are no part of its Ruby",
  (text) => {
    const source = new SourceFile('a.pp', text);
    const mentions = new Mentions(source);
    addErbVariables(mentions, { source, start: 0, end: text.length }, undefined, DIALECTS[7]);
    expect(shown(mentions.found).sort()).toEqual(['variable a', 'variable b']);
  },
);

test('a function names itself, and the functions, keys and templates that it uses', () => {
  const ruby = `# call_function('remarked')
    Puppet::Functions.create_function(
      :'m::f'
    ) do
      def f = call_function(:lookup, 'port') + function_template(['m/a.erb']) + call_function("x#{1}")
    end`;
  expect(inRuby(ruby)).toEqual([
    'function lookup',
    'key port',
    'function template',
    'file m/a.erb',
    'function m::f',
  ]);
});

test.each([
  'Puppet::Type.newtype(:job) { ensurable; newparam(:at, options: { type: 1 }); desc "newparam(:no)" }',
  "Puppet::ResourceApi.register_type(docs: '', name: 'job', attributes: { ensure: {}, :at => { default: 1 } })",
])('a type names itself and its attributes: %s', (ruby) => {
  const names = mentionsInRuby(new SourceFile('a.rb', ruby)).map(
    ({ target }) => `${target.kind} ${target.name}`,
  );
  expect(names).toEqual(['type job', 'attribute ensure', 'attribute at']);
});
