import { lines, words, type Grammar } from './random';

/** A few names are used over and over, so that statements meet each other. */
export const CATALOG_GRAMMAR: Grammar = {
  program: [
    [
      "class a ($p = 'a') { $v = 'in a' <body> }",
      'class b <parent> { <body> }',
      'class a::c ($p = $a::p) { <statement> }',
      'define d ($p = "d-${title}", $q = undef) { notify { "d-${title}": message => [$p, $q, $v] } <inDefine> }',
      'define e ($p = \'e\') { d { "e-${title}": p => $p, <meta> } <inDefine> }',
      "$v = 'top' stage { 'pre': before => Stage['main'] }",
      "exec { 'job': command => '/bin/true', alias => 'run' } file { 'conf': path => '/tmp/conf' }",
      "notify { 'n': <attribute> } @notify { 'v': tag => 't' } @d { 'v': } <realized>",
      '<statement>',
      '<statement>',
      '<end>',
    ].join('\n'),
  ],
  parent: ['', 'inherits a', 'inherits a'],
  body: [
    '<statement>',
    "notify { 'own': <attribute> }",
    "Notify['own'] { <change> }",
    '<statement>\n<statement>',
  ],
  end: [
    'include a, b',
    'include b',
    'include a <statement>',
    "node default { $v = 'node' include a <statement> }",
    'node /web/ { include b }',
  ],
  class: words('a b a::c ::a'),
  title: words("'k' 'l' 'm' 'o' 'r' 's' 'w' 'x' 'y' 'z' ['f','g']"),
  value: [
    "'one'",
    "'two'",
    "['one', 'two']",
    'undef',
    '$v',
    '$a::v',
    '$title',
    '3',
    "{'k' => undef}",
    'true',
  ],
  tag: words("'t' 'u' 'a' 'T::w' ['t','u']"),
  reference: words(
    "Notify['n'] Notify['n'] Notify['n'] Notify['v'] D['v'] Class['a'] Class['b'] Notify['n'] Class['a'] Exec['run'] Notify['n','v']",
  ),
  meta: [
    '',
    '',
    'tag => <tag>',
    'require => <reference>',
    'before => [<reference>]',
    'noop => true',
    "loglevel => 'info'",
    'notify => <reference>',
  ],
  attribute: ['message => <value>', 'message => <value>, <meta>', '<meta>', 'withpath => true'],
  change: [
    'message => <value>',
    'message +> <value>',
    'tag +> <tag>',
    'require +> <reference>',
    'withpath => false',
    'noop => undef',
  ],
  query: [
    '',
    'tag == t',
    'tag != u',
    "title == 'v'",
    "message == 'one'",
    "message != 'two' and tag == a",
    "title == 'n' or tag == u",
  ],
  operand: [
    '<reference>',
    '<reference>',
    'Notify <| <query> |>',
    'D <| |>',
    'notify { <title>: }',
    '[<reference>, <reference>]',
    '[]',
  ],
  provider: words("'apt' 'gem' undef"),
  byName: words("Exec['run'] Exec['job'] File['/tmp/conf'] File['/tmp/conf/'] File['conf'] 'Notify[n]'"),
  realized: ['', "realize(Notify['v'], D['v'])", 'Notify <| |> D <| |>'],
  arrow: words('-> ~> <- ->'),
  inDefine: [
    '',
    '',
    'include <class>',
    'Notify { withpath => true }',
    'tag(<tag>)',
    "realize(Notify['v'])",
    'Notify["d-${title}"] { withpath => true }',
    'Notify <| |> { <change> }',
    'require <class>',
    'contain a::c',
  ],
  statement: lines(`
    notify { <title>: <attribute> }
    notify { <title>: <attribute> }
    notify { default: <attribute>; <title>: <attribute> }
    @notify { <title>: <attribute> }
    d { <title>: p => <value>, <meta> }
    e { <title>: <meta> }
    @e { <title>: p => <value> }
    file { '/tmp/f/': mode => '0644', <meta> }
    create_resources('d', { 'made' => { 'p' => <value> } }, { 'q' => <value> })
    include <class>
    contain <class>
    require <class>
    class { 'a::c': p => <value>, <meta> }
    class { 'a::c': stage => 'pre' }
    Notify { <attribute> }
    D { q => <value>, <meta> }
    Notify['n'] { <change> }
    D['v'] { q => <value> }
    Notify <| <query> |>
    Notify <| <query> |> { <change> }
    D <| |> { p => <value> }
    E <| p == 'one' |>
    realize(Notify['v'], D['v'])
    if true { <operand> <arrow> <operand> }
    if true { <operand> <arrow> <operand> <arrow> <operand> }
    tag(<tag>)
    exec { <title>: command => '/bin/true', <meta> }
    file { <title>: path => '/tmp/g', <meta> }
    package { <title>: name => 'pkg', provider => <provider> }
    notify { <title>: name => 'named', require => <byName> }
    notify { <title>: * => { 'message' => <value>, 'tag' => <tag> } }
    Resource['d'] { <title>: q => <value> }
    d { <title>: name => 'other', q => Sensitive(<value>) }
    class { 'b': <meta> }
    create_resources('@notify', { 'later' => { 'tag' => <tag> } })
    create_resources('class', { 'a::c' => { 'p' => <value> } })
    $w = <value> notify { <title>: message => [$w, $::v, $name, $module_name, $1] }
    ['i', 'j'].each |$each| { $v = $each Notify { message => $v } d { $each: } include <class> }
    case $v { /^(t)op/: { include <class> } 'in a', 'node': { Notify { <attribute> } } default: { tag('other') } }
    notify { <title>: message => inline_epp('<%= [$v, $title] %>') }
    Notify['v'] { <change> }
    D['v'] { p +> <value> }
    E { p => <value>, <meta> }
    E <| |> { <meta> }
    notify { <title>: message => [tagged('a'), tagged('t'), defined(<reference>), defined('$v'), Notify['n']['message']] }
    if !defined(Notify['x']) { notify { 'x': message => $name } }`),
};
