import { describe, expect, test } from 'vitest';
import { firstError, templated, withModule } from '../support';
import { legacy, modern, outcomeOf } from './support';

describe('a function that looks at the catalog and adds to it needs no CRuby', () => {
  const files = {
    ...legacy(
      'declare_once',
      `kind, titles, wanted = args
      [titles].flatten.map do |title|
        name, title = Puppet::Resource.type_and_title("#{kind}[#{title}]", nil)
        type = Puppet::Pops::Evaluator::Runtime3ResourceSupport.find_resource_type_or_class(find_global_scope, name.downcase)
        found = findresource(type, title)
        Puppet.debug("#{found} should have #{wanted}")
        next found.to_s if found && wanted.all? { |key, value| found[key] == value }
        function_create_resources([kind, { title => wanted }])
        'made'
      end`,
    ),
    ...legacy(
      'describe',
      `args.map { |each| [each.is_a?(Puppet::Resource), each.type, each.title, each, catalog.resource(each.ref)&.title] } +
        [resource.to_s, catalog.resources.map(&:ref).last]`,
    ),
    'lib/puppet/type/thing.rb': 'Puppet::Type.newtype(:thing) { newparam(:name) }',
    'manifests/part.pp': 'define m::part($size = 1) {}',
  };

  test.each([
    ['notify', `{ message => 'é' }`, 'Notify[a]'],
    ['notify', `{ message => Sensitive('x'), before => [Notify[z], Class['m::none']] }`, 'Notify[a]'],
    ['notify', '{ message => [Integer[1], undef] }', 'Notify[a]'],
    ['M::part', '{ size => 2 }', 'M::Part[a]'],
    ['thing', '{}', 'Thing[a]'],
  ])('%s with %s', (type, parameters, reference) => {
    const manifest = `class m::none {} include m::none notify { z: }
      $result = declare_once('${type}', [a, b, a], ${parameters})`;
    const { result, errors, requests } = outcomeOf(withModule(manifest, files));
    expect([result, errors]).toEqual([['made', 'made', reference], []]);
    expect(requests).toEqual(type === 'thing' ? ['describe-type'] : []);
  });

  test('other parameters are a duplicate', () => {
    const manifest = `notify { a: before => Notify[x] } $x = declare_once(notify, a, { before => Notify[y] })`;
    const { errors, requests } = outcomeOf(withModule(manifest, files));
    expect([errors[0], requests]).toEqual([expect.stringMatching(/already declared/), []]);
  });

  test('a reference is a Puppet::Resource', () => {
    const manifest = `notify { 'a[1]': } $result = String(describe(Notify['a[1]'], Class['::m::x_y']))`;
    const { result, requests } = outcomeOf(withModule(manifest, files));
    expect(result).toMatch(/^\[\[true, 'Notify', 'a\[1]', .*'a\[1]'], \[true, 'Class', 'M::X_y', .*undef]/);
    expect(requests).toEqual([]);
  });
});

describe('a template that changes the manifest', () => {
  const after = (template: string, prelude: string, expression: string, files = {}) =>
    outcomeOf(
      withModule(`${prelude} $text = template('m/t.erb') $result = [$text, ${expression}]`, {
        'templates/t.erb': template,
        ...files,
      }),
    );

  test('does so for each variable that holds the value', () => {
    const template = `<%= scope['h'].delete('a') %><% @h['list'] << :word %><%= @list.last.inspect %>`;
    expect(
      after(template, '$list = [1] $h = { a => 2, list => $list } $all = [$h]', '$list, $all'),
    ).toMatchObject({
      result: ['2:word', [1, 'word'], [{ list: [1, 'word'] }]],
      requests: [],
    });
  });

  const sharing = `<% scope.setvar('shared', {}); @items.each do |item| scope['shared'][:item] = item -%>
<%= scope.function_template(['m/inner.erb']) %><% end %>`;
  const inner = (code: string) => ({ 'templates/inner.erb': `<%= scope['shared'][:item]${code} %>` });

  test('shares a variable that it sets with the templates that it renders', () => {
    const { result, requests, compilation } = after(sharing, '$items = [a, b]', '$shared', inner(''));
    expect([result, requests]).toEqual([['ab', { item: 'b' }], []]);
    expect(compilation.history.renderings).toHaveLength(3);
  });

  test('is taken back whole if one of those needs CRuby', () => {
    const { result, errors, compilation } = after(sharing, `$items = [a, 'é']`, '$shared', inner('.upcase'));
    expect([result, errors]).toEqual([['AÉ', { item: 'é' }], []]);
    expect(compilation.history.renderings).toHaveLength(3);
  });

  test('leaves its own object to a later template', () =>
    expect(after(sharing, '$items = [a]', `template('m/inner.erb')`, inner('')).result).toEqual(['a', 'a']));

  test('lets Puppet code that it calls see the change', () => {
    const template = `<% @a << 2 %><%= scope.call_function('inline_epp', ['<' + '%= $a %' + '>']) %>`;
    expect(after(template, '$a = [1]', '$a').result).toEqual(['[1, 2]', [1, 2]]);
  });

  test('is followed by a function that has kept the value', () => {
    const files = modern('keep', 'def keep(value) = (@kept ||= value).size');
    expect(after('<% @a << 2 %>', '$a = [1] keep($a)', 'keep([])', files).result).toEqual(['', 2]);
  });

  test('cannot change the facts', () =>
    expect(after(`<% @facts['new'] = 1 %>`, '', '1').errors).toEqual([expect.stringMatching(/frozen/)]));

  test('can change a clone, unless it is of a fact', () => {
    expect(after('<%= @a.clone << 2 %>', '$a = [1]', '$a')).toMatchObject({
      result: ['[1, 2]', [1]],
      requests: [],
    });
    const error = firstError(templated(`<%= @facts['disks'].clone << 2 %>`), { facts: { disks: [1] } });
    expect(error).toMatch(/frozen/);
  });
});

test.each([
  [`Puppet::Pops::Types::TypeParser.new.parse('Array[String]', scope).to_s`, 'Array[String]'],
  [
    `['/a', 'a', 'c:/a', '//a/b'].map { |path| Puppet::Util.absolute_path?(path, :windows) }`,
    '[false, false, true, true]',
  ],
  [`['/a', 'c:/a'].map { |path| Puppet::Util.absolute_path?(path, :posix) }`, '[true, false]'],
  [`Puppet::Util.respond_to?(:absolute_path?)`, 'true'],
  [`scope.to_hash.key?('facts')`, 'true'],
  [`Puppet.warn_once('kind', 'key', 'message')`, ''],
])("Puppet's own %s", (expression, result) =>
  expect(outcomeOf(templated(`<%= ${expression} %>`))).toMatchObject({ result, requests: [] }),
);
