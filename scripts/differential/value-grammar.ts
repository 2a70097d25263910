import { lines, words, type Grammar } from './random';

const LITERALS: Grammar = {
  int0: words('0 1 2 3 5 -1 -2 -7 10 42 255 0x1F 010 1000000 9223372036854775807'),
  small: words('0 1 2 3 4 -1 -2 -3 -6'),
  count: words('1 2 3'),
  float0: words('0.0 1.0 0.5 1.5 2.5 -2.5 0.1 3.14159 1e3 1.0e16 1.5e-5 123456.789 -0.004 99.995'),
  str0: [
    ...words(
      String.raw`'' 'a' 'A' 'abc' 'ABC' 'b' 'a,b,,c,,' 'foo_bar' 'a::b' 'é' 'Éß' '😀x' '1' '10' '010' '0x1f' '1.5'`,
    ),
    ...words(
      String.raw`'-3' '1e2' 'true' 'no' "a\nb\n" "\ta\r\n" 'it\'s' 'a\\b' '"$x"' '1.2.3' '1.10-rc1' 'aXbxc'`,
    ),
    "' a b '",
  ],
  regex0: words(
    String.raw`/a/ /^a/ /b$/ /(a)(x)?/ /\d+/ /(?i)abc/ /,/ // /\s*/ /\A\w+\z/ /(.)(.)/ /[^a-c]/ /a\/b/ /(?<n>b)|(c)/`,
  ),
  bool0: words('true false'),
  array0: [
    '[]',
    '[1, 2, 3]',
    "['b', 'a', 'B']",
    "[1, 'a', undef]",
    '[[1, 2], [3, 4]]',
    '[1, 1.0, 1]',
    "['a', ['b', []]]",
  ],
  hash0: [
    '{}',
    "{'a' => 1}",
    "{'b' => 2, 'a' => 'x'}",
    "{1 => 'a', 'A' => undef}",
    "{'a' => {'b' => [1, 2]}}",
  ],
  any0: words('<int0> <int0> <float0> <str0> <str0> <bool0> <array0> <hash0> undef'),
  version: words("'1.2.3' '1.0.0' '2.0.0' '1.2.3-rc1' '0.1.0' '1.3.0+b7' '1.2.3-2'"),
  range: [
    "'1.x'",
    "'>=1.2.3'",
    "'>1.0.0 <2.0.0'",
    "'~1.2'",
    "'^0.1.0'",
    "'1.0.0 - 1.2.3'",
    "'<1 || >=2'",
    "'*'",
    "'>=1.2.3-rc0'",
  ],
  time: lines(`
    Timespan(<small>)
    Timespan(<float0>)
    Timespan('1-02:03:04.05')
    Timestamp(1700000000)
    Timestamp('2024-02-29T23:59:58.25 +01:00')
    Timestamp('2021-01-03')`),
  rich: lines(`
    default
    <regex0>
    <time>
    SemVer(<version>)
    SemVerRange(<range>)
    Binary(<str0>, '%s')
    URI('https://u@example.com:8443/a/b?q=1#f')
    Sensitive(<any0>)
    Deferred('f', <array0>)
    Error('bad', 'k')
    File['/a']
    Class['a::b']`),
};

const TYPES: Grammar = {
  size: ['0', '1', '2', '0, 1', '1, 2', '2, 2', '0, 0', '1, default', 'default, 3'],
  type0: words(`
    Any Undef Default Scalar ScalarData Data RichData Numeric Integer Float String Boolean Array Hash Collection
    Tuple Struct Enum Pattern Regexp Variant Optional NotUndef Type Iterable Sensitive Timespan SemVer Binary File
    Integer Integer String String Integer[<size>] Float[<size>] String[<size>] Boolean[<bool0>] Enum[<str0>,<str0>]
    Enum['a','B',true] Pattern[<regex0>] Collection[<size>] Optional['a'] CatalogEntry Error SemVer[<range>]`),
  key: words("'a' 'b' Optional['a'] NotUndef['a'] Optional['b']"),
  type: lines(`
    <type0>
    Array[<type>]
    Array[<type>, <size>]
    Hash[<type>, <type>]
    Hash[String, <type>, <size>]
    Tuple[<type>, <type>]
    Tuple[<type>, <size>]
    Struct[{<key> => <type>}]
    Struct[{'b' => <type>, Optional['a'] => <type>}]
    Variant[<type>, <type>]
    Variant[<type>, <type>, <type>]
    Optional[<type>]
    NotUndef[<type>]
    Type[<type>]
    Iterable[<type>]
    Sensitive[<type>]`),
  typeQuestion: lines(`
    "\${[<type>]}"
    [<any> =~ <type>, <any0> =~ <type>, <any0> =~ <type>, <any0> =~ <type>]
    with(<type>, <type>) |$a, $b| { [$a <= $b, $a >= $b, $a == $b, $a < $b] }
    with(<type>) |$a| { [$a <= <type0>, $a >= <type0>, $a <= <type0>, $a >= <type0>, $a >= type(<any0>)] }
    with(<any>) |$a| { "\${[type($a), type($a, 'reduced'), type($a, 'generalized')]}" }
    <type>`),
};

const FORMATS: Grammar = {
  flags: ['', '', '', '-', '+', '0', '#', ' ', '#0', '+0'],
  width: ['', '', '5', '12', '.0', '.2', '8.3'],
  numberFormat: [...'dxXobBeEfgGasp'].map((letter) => `%<flags><width>${letter}`),
  textFormat: [...'sspcCudt'].map((letter) => `%<flags><width>${letter}`),
  otherFormat: words('%s %p %#s %#p %10s %a %#a %h %#h %(a %#10a %y %T %d %n %u %b'),
  clock: words('%F %T %j %U %V %G %a %b %e %I%p %-m %y %s %L %3N %z %:z %Z %c %^B %_H %10A %%'),
  atom: words(String.raw`a b c . \d \w \s \W [ab] [^a] [[:alpha:]] \b ^ $ \A \z \Z , \h \n X \.`),
  pattern0: words('<atom> <atom><atom> <atom>+ <atom>* <atom>?'),
  pattern: words(String.raw`
    <pattern><pattern> <pattern><pattern> (<pattern>) (<pattern>|<pattern>) (?:<pattern>)* (<pattern>)+ (<pattern>)*?
    (?i:<pattern>) (?m)<pattern> (?=<pattern>) (?!<pattern>) (?<=<atom>)<pattern> (?><pattern>) (<pattern>)\1
    (?:<pattern>){1,2} <atom>++ <pattern>|<pattern>`),
  regex: words('<regex0> /<pattern>/'),
};

const EXPRESSIONS: Grammar = {
  any: words('<int> <float> <str> <str> <bool> <array> <array> <hash> <rich> <any0>'),
  number: words('<int> <int> <float>'),
  order: words('< <= > >= == !='),
  sum: words('+ - * /'),
  int: lines(`
    (<int> <sum> <int>)
    (<int> % <int>)
    (<int> << <small>)
    (<int> >> <small>)
    (<str0> + <int>)
    length(<str>)
    size(<array>)
    abs(<int>)
    ceiling(<number>)
    floor(<number>)
    round(<number>)
    Integer(<any0>)
    compare(<str>, <str>)
    versioncmp(<str>, <str>)
    versioncmp(<version>, <version>, <bool0>)
    fqdn_rand(<int0>, <any0>)`),
  float: lines(`
    (<float> <sum> <number>)
    (<int> <sum> <float>)
    Float(<any0>)
    Numeric(<any0>)
    max(<number>, <number>)
    min(<number>, <float>)`),
  stringChange: words(
    'upcase downcase capitalize camelcase strip lstrip rstrip chomp chop sort unique md5 sha256 shellquote',
  ),
  str: lines(String.raw`
    "<${'$'}{[<any>]}>"
    <str>[<small>]
    <str>[<small>, <small>]
    <stringChange>(<str>)
    <stringChange>(<str>)
    join(<array>, <str0>)
    String(<any>)
    String(<number>, '<numberFormat>')
    String(<str>, '<textFormat>')
    String(<any>, '<otherFormat>')
    sprintf('<numberFormat>|%s', <number>, <any>)
    sprintf('%<flags><width>s', <any>)
    regsubst(<str>, <regex>, '[\0\1]', 'G')
    regsubst(<str>, <regex>, <str0>)
    strftime(Timestamp(<int0> % 99999 * 86399), '<clock> <clock>')`),
  bool: lines(`
    (<any> == <any>)
    (<str> <order> <str>)
    (<number> <order> <number>)
    (<time> <order> <time>)
    (SemVer(<version>) <order> SemVer(<version>))
    (<version> =~ SemVerRange(<range>))
    (<any> in <array>)
    (<any0> in <any>)
    (<str> =~ <regex>)
    (<any> and !<any>)
    (<any> ? { <any0> => true, <type0> => true, <regex0> => true, default => false })
    empty(<any>)
    Boolean(<any0>)
    <iterable>.any |$x| { $x =~ <type0> }
    <iterable>.all |$k, $v| { $v != <any0> }`),
  iterable: words(
    '<array> <array> <hash> <str0> (<count>) Integer[<size>] <array>.reverse_each <array>.step(<count>)',
  ),
  array: lines(`
    [<any>, <any>]
    [<any>, *<any>]
    (<array> + <any>)
    (<array> - <any>)
    (<array> << <any>)
    <array>[<small>, <small>]
    [<array>[<small>], <hash>[<any0>]]
    flatten(<any>, <array>)
    sort(<array>)
    unique(<array>)
    keys(<hash>)
    values(<hash>)
    split(<str>, <regex>)
    [match(<str>, <regex>)]
    scanf(<str>, '%d%s')
    Array(<iterable>)
    [<time> <sum> <time>]
    [<time> <sum> <number>]
    [max(<array>), min(<any0>, <any0>)]
    [dig(<hash>, 'a', <any0>)]
    [get(<hash>, 'a.b.1', <any0>)]
    [<iterable>.index(<any0>)]
    <stringChange>(<array>)
    <iterable>.map |$x| { [$x] }
    <iterable>.map |$k, $v| { if $v == <any0> { break() } $k }
    <iterable>.slice(<count>)
    <array>.filter |$x| { $x =~ <type0> }
    <array>.partition |$x| { $x == <any0> }
    [<iterable>.reduce |$memo, $x| { [$x, $memo] }]
    Array(<array>.tree_each)`),
  hash: lines(`
    Hash({<any0> => <any>, <str> => <any>})
    (<hash> + <hash>)
    (<hash> + <array>)
    (<hash> - <any>)
    Hash(<array>)
    <hash>.filter |$k, $v| { $v =~ <type0> }
    <array>.group_by |$x| { $x =~ <type0> }
    unique(<hash>)
    upcase(<hash>)`),
};

/** Calls with no regard for signatures, to see that both sides accept the same arguments. */
const CALLS: Grammar = {
  function: words(`
    abs all any assert_type camelcase capitalize ceiling chomp chop compare convert_to dig downcase each empty filter
    flatten floor fqdn_rand get group_by index join keys length lest lstrip map match max md5 min partition reduce
    regsubst round scanf shellquote size slice sort split sprintf strip then unique unwrap upcase values versioncmp with
    Array Hash Integer Float Numeric Boolean String Binary Regexp SemVer SemVerRange Timespan URI Sensitive Deferred`),
  argument: words(
    '<small> <float0> <str0> <str0> <str0> <array0> <array0> <hash0> <bool0> undef <rich> Integer[1,3] String',
  ),
  lambda: ['|$x| { $x }', '|$x, $y| { $y }', '|$x, $y = 1| { [$x, $y] }', '|*$all| { $all }', '|| { 1 }'],
  call: lines(`
    <function>(<argument>)
    <function>(<argument>)
    <function>(<argument>, <argument>)
    <function>(<str0>, <argument>)
    <function>(<str0>, <str0>, <argument>)
    <function>(<argument>) <lambda>
    <function>(<array0>, <argument>) <lambda>`),
};

export const VALUE_GRAMMAR: Grammar = { ...LITERALS, ...TYPES, ...FORMATS, ...EXPRESSIONS, ...CALLS };
