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
      "notify { 'n': <attribute> } @notify { 'v': tag => 't' } @d { 'v': }",
      '<statement>',
      '<statement>',
      '<end>',
    ].join('\n'),
  ],
  parent: ['', 'inherits a', 'inherits a'],
  body: ['<statement>', '<statement>\n<statement>'],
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
    "Notify['n'] Notify['n'] Notify['n'] Notify['v'] D['v'] Class['a'] Class['b'] Notify['n','v'] Notify['x']",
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
  arrow: words('-> ~> <- ->'),
  inDefine: [
    '',
    '',
    'include <class>',
    'Notify { withpath => true }',
    'tag(<tag>)',
    "realize(Notify['v'])",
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
    notify { <title>: message => [tagged('a'), tagged('t'), defined(<reference>), defined('$v'), Notify['n']['message']] }
    if !defined(Notify['x']) { notify { 'x': message => $name } }`),
};
