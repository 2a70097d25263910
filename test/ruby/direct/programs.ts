/** Ruby expressions for the direct tier: calls of each row of its table, and those inside its other constructs. */
import { expand, type Grammar, lines, type Random, words } from '../../../scripts/differential/random';
import { EXCEPTIONS } from '../../../src-main/ruby/direct/exceptions';
import type { Method } from '../../../src-main/ruby/direct/methods/declare';
import { PRELOADED } from '../../../src-main/ruby/direct/methods/libraries';
import { allMethods } from '../../../src-main/ruby/direct/methods/table';
import { SENSITIVE } from '../../../src-main/ruby/direct/objects';

export const VARIABLES = `
  $text = 'b a  c' $count = 3 $list = ['b', 'a', undef, ['c', 1], 'a'] $names = [web, db, 'Web'] $secret = Sensitive('x')
  $map = { b => 1, a => [2], c => undef } $type = Integer[1] $mixed = [$secret, $type, 1.0, 1]`;

/** For what is counted through. */
const SMALL = words('0 1 2 3 (-1) (-2) (-7) 5 10 @count');

const GRAMMAR: Grammar = {
  String: [
    ...words(
      String.raw`'' 'a' 'ab' 'a,b,,c,,' ',' '12' '-7x' '007' '1_0' '0d9' '1.50' '1.2.3' '1e3' 'aXb' 'É' '😀a'`,
    ),
    ...words(
      String.raw`"a\nb\n" "x\r\n" "\ta\0" '#{a}"' '\\1-\\0' '\\\\' '\\&' '/a/b' 'a/' '.' 'each' 'empty?' @text`,
    ),
    ...words(String.raw`'a/b.tar.gz' '.gz' 'a.gz' '*' '10.0.0.1' '10.0.0.0/8' '1.2.3.256' 'a~+b'`),
    ...[`' '`, `' a b '`, '"<#{<Any>}>"'],
  ],
  Symbol: words(`:a :undef :each :unwrap :'a-b'`),
  Small: SMALL,
  Integer: [...SMALL, '2147483647', '4294967295', '4294967296'],
  Float: words('0.0 1.0 (-1.5) 2.25 1e15 1e-5 0.1'),
  TrueClass: ['true'],
  FalseClass: ['false'],
  NilClass: ['nil', '@unset'],
  Array: lines(`[]
    [<Any>]
    [<Any>, <Any>, <Any>]
    [<String>, <String>, <String>]
    [3, 1, 2, 1]
    [['b', 1], ['a', 2], ['b', 0]]
    [[], [1, [nil]], 'x']
    [*@names, <Any>]
    @list.dup
    @names.dup
    @mixed.dup`),
  Array0: ['[]', '[2, 1]', `['a', 'b']`],
  Hash: lines(`({})
    ({ 'b' => <Any>, 'a' => <Any> })
    ({ 2 => 'x', 1 => nil })
    ({ a: 1, 'a' => 2, nil => false })
    @map.dup`),
  Hash0: ['({})', `({ 'a' => 1 })`],
  Range: ['(<Small>..<Small>)', '(<Small>...<Small>)', '(1..-1)', '(0..2)'],
  Regexp: words(
    String.raw`/<pattern>/ /<pattern>/ /<pattern>/i /<pattern>/m /a/ /,/ /\s+/ /(a)|(b)/ /#{@count}|a/`,
  ),
  pattern: words('<piece> <piece><piece> <piece><piece><piece> <piece>|<piece>'),
  piece: words(String.raw`<atom> <atom> <atom>* <atom>+ <atom>? <atom>*? <atom>{1,2} ^ $ \A \z \Z \b`),
  atom: words(String.raw`<atom0> <atom0> <atom0> (<pattern>) (?:<pattern>)`),
  atom0: words(String.raw`a b X . , \d \w \W \s \S \. \/ \n [a-c] [^a] [^\d,] [\w-] [-a]`),
  MatchData: [`'ab'.match(/(a)(x)?(b)/)`],
  Type: ['@type'],
  Bytes: ['Digest::SHA1.digest(<String>)'],
  IPAddr: [`IPAddr.new('10.0.0.1')`],
  Proc: ['proc <block>'],
  Feature: PRELOADED.map((feature) => `'${feature}'`),
  Exception: [...EXCEPTIONS.keys()].filter((name) => name !== 'Exception'),
  Sensitive: ['@secret'],
  Class: words('String Symbol Integer Float Numeric Array Hash NilClass TrueClass Regexp'),
  Any: words(
    '<String> <String> <Integer> <Array> <Hash> <Symbol> <Float> <Class> nil true false @secret @type',
  ),
  Any0: words(`'a' 'b' 1 1.0 nil false :a`),
  block: lines(`{ |x| x }
    { |x| seen << x; x.to_s }
    { |x, y| seen << [x, y]; y }
    { |(x, y), z| seen << [x, y, z]; x == 'a' }
    { |x| next 1 if x == 'a'; seen << x; nil }
    { |x| break x if seen.size > 0; seen << x }
    { seen << _1; _1.to_s.size }
    { seen << _2; _1 }
    { <Any> }`),
  construct: lines(`(<call> ? 'yes' : 'no')
    (<call> && <call>)
    (<call> || <Any>)
    (<Any> unless <call>)
    (case <call> when <Any>, <Any> then 1 when <Regexp> then [2, $1] when <Class> then 3 else 4 end)
    (case when <call> then 1 end)
    (a, b = <call>; [b, a])
    (a = <call>; a ||= <Any>; a += a; a)
    (a = <Hash>; a[<Any>] ||= <Any>; a)
    (for a, b in <call> do seen << b << a end)
    (@own = <call>; [defined?(@own), defined?(@none), @own])
    (<String> =~ <Regexp>; <call>; [$1, $2])
    <call>&.to_s
    (a = { 'k' => <Any> }; a['k'] += <Any>; a)
    (def own(a, b = <Any>, *c); return [a, c] if b; [b, @text]; end; [own(<call>), own(1, nil), own(1, 2, 3)])
    (f = proc { |n, m| next m if n < 1; seen << n; f.call(n - 1, <Any>) }; f.call(<Small>))
    (begin; seen << 1; raise <Exception>, 'x'; rescue <Exception>, <Exception> => e; 2; rescue <Exception>; 3; end)
    (begin; IPAddr.new(<String>).ipv4?; rescue ArgumentError; 'no'; end)
    <Array>.sort { |a, b| a.to_s.size <=> b.to_s.size }
    <Hash>.sort { |a, b| [b[1].to_s, a[0].to_s] <=> [a[1].to_s, b[0].to_s] }
    [3, 1, 2, 1, 5].sort { |a, b| (a * <Small> + b) % 3 - 1 }
    Hash[*<Array>]
    JSON.pretty_generate([[], {}, { 'a' => [[]], 'b' => {} }, <Any>])
    (f = ->(a, b) { seen << [a, b]; next a if b; <Any> }; [f.call(<Any>, <Any>), f.call(*<Array0>)])
    (JSON.pretty_generate(<Hash>) << <String>)
    Puppet.debug("#{seen << <call>}")
    (<Any> == <Bytes>)
    <Array>.map(&:to_s)
    <Hash>.sort_by(&:first)
    "#{<call>} and #{<call>}"`),
};

const ruleOf = (rubyClass: string): string => (rubyClass === SENSITIVE ? 'Sensitive' : rubyClass);

const FIRST_ARGUMENTS: Readonly<Record<string, string>> = {
  'is_a?': 'Class',
  'kind_of?': 'Class',
  'instance_of?': 'Class',
  'String#*': 'Small',
  'Integer#<<': 'Small',
  'Array.#new': 'Small',
  require: 'Feature',
  raise: 'Exception',
};

/** Undefined for a method of Puppet's API, which has tests of its own. */
function callOf(
  { parameters, takesRest, takesBlock }: Method,
  rubyClass: string,
  name: string,
): string | undefined {
  const isCoreClass = rubyClass.endsWith('.') && !/^(?:Puppet|ENV)/.test(rubyClass);
  if (!isCoreClass && rubyClass !== 'Kernel' && !GRAMMAR[ruleOf(rubyClass)]) return undefined;
  // A proc shows its address, so it is only called.
  if (name === 'proc') return undefined;
  const rule = name === 'times' ? 'Small' : ruleOf(rubyClass);
  const receiver = rubyClass === 'Kernel' ? '' : isCoreClass ? rubyClass : `<${rule}>.`;
  const args = parameters.map((classes, index) => {
    const special =
      index === 0 ? (FIRST_ARGUMENTS[`${rubyClass}#${name}`] ?? FIRST_ARGUMENTS[name]) : undefined;
    return `<${special ?? classes?.join('_') ?? 'Any'}>`;
  });
  if (takesRest) args.push('<Any0>', '<Any>');
  return `${receiver}${name}(${args.join(', ')})${takesBlock ? ' <block>' : ''}`;
}

const methods = allMethods();
const calls = methods.flatMap((method) =>
  method.classes.flatMap((rubyClass) =>
    method.names.flatMap((name) => callOf(method, rubyClass, name) ?? []),
  ),
);
const unions = methods.flatMap(({ parameters }) =>
  parameters.filter((classes) => classes && classes.length > 1),
);

const grammar: Grammar = {
  ...GRAMMAR,
  ...Object.fromEntries(
    unions.map((classes = []) => [classes.join('_'), classes.map((each) => `<${each}>`)]),
  ),
  call: calls.map((call) => `(${call})`),
};

const written = (shape: string, random: Random): string =>
  expand({ ...grammar, shape: [shape] }, 'shape', random, -2);

const PATTERN_USES = lines(`<String>.match(<Regexp>)&.captures
  <String>.gsub(<Regexp>, '[\\\\0]')
  <String>.scan(<Regexp>)
  <String>.split(<Regexp>)`);

/** One of each call, and as many again of other constructs and of patterns. */
export const expressions = (random: Random): string[] =>
  calls.flatMap((call, index) => [
    written(call, random),
    written(index % 2 === 0 ? '<construct>' : random.pick(PATTERN_USES), random),
  ]);
