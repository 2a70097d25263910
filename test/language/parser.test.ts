import { describe, expect, test } from 'vitest';
import { PUPPET_7_GRAMMAR } from '../../src-main/language/grammar';
import { parseExpression } from '../../src-main/language/parse';
import { placeOf, SourceFile, textOf } from '../../src-main/language/span';
import { parse, parseTemplate, shapeOf, show } from './support';

describe('expressions', () => {
  test.each([
    ['1 + 2 * 3 - 4', '(- (+ 1 (* 2 3)) 4)'],
    ['$a or $b and $c', '(or $a (and $b $c))'],
    ['1 < 2 == true', '(< 1 (== 2 true))'],
    ['!$a in $b', '(in (! $a) $b)'],
    ['$a =~ $b in $c', '(=~ $a (in $b $c))'],
    ['-$a[0].abs', '(- (method-call (access $a 0)))'],
    ['$a == 1 ? { true => 2 }', '(selector (== $a 1) true 2)'],
    ['$a and $b ? { true => 2 }', '(and $a (selector $b true 2))'],
    ['$a = $b = A[1] -> B[2] ~> C[3]', '(= $a (= $b (~> (-> (access A 1) (access B 2)) (access C 3))))'],
    ['$a / 2 / 3', '(/ (/ $a 2) 3)'],
    ['f(1, a => 2, b => 3, 4)', '(call f 1 (hash a 2 b 3) 4)'],
    ['{ type => [function] }', '(hash "type" (array "function"))'],
    ['[a::b, a-b, _a]', '(array a::b "a-b" "_a")'],
  ])('%s', (code, shape) => expect(shapeOf(parse(code))).toBe(shape));

  test('a space before [ and a line break before ( start something new', () => {
    expect(shapeOf(parse('$a = $b [1].f'))).toBe('(= $a $b) (method-call (array 1))');
    expect(shapeOf(parse('$a = f\n($b).g'))).toBe('(= $a f) (method-call (parenthesized $b))');
    expect(shapeOf(parse('f ($b)'))).toBe('(call f $b)');
  });

  test('numbers keep their exact value and their text', () => {
    const [list] = parse('[0644, 0x1F, 9223372036854775807, 1.5e3]').program.body.statements;
    expect(list).toMatchObject({
      elements: [
        { value: 420n, text: '0644' },
        { value: 31n },
        { value: 2n ** 63n - 1n },
        { kind: 'float', value: 1500 },
      ],
    });
  });

  test('a regular expression loses only the backslash before a slash', () => {
    expect(parse(String.raw`/a\/b\d\\/`).program.body.statements).toMatchObject([
      { pattern: String.raw`a/b\d\\` },
    ]);
  });

  test('parseExpression takes exactly one expression', () => {
    const read = (text: string) => parseExpression(new SourceFile('', text), PUPPET_7_GRAMMAR);
    expect(show(read('Array[String, 1]').expression)).toBe('(access Array String 1)');
    expect([read(''), read('A B')].map(({ diagnostics }) => diagnostics[0]?.code)).toEqual([
      'syntax',
      'syntax',
    ]);
  });
});

describe('statements', () => {
  test.each([
    ['include a, b\nnotice 1', '(call include a b) (call notice 1)'],
    ['notice { a => 1 }', '(call notice (hash "a" 1))'],
    [
      "file { 'a': mode => 1; default: * => $h; }",
      '(resource file "a" (mode 1) default (attribute-splat $h))',
    ],
    ['File { unless => 1 }', '(resource-defaults File (unless 1))'],
    ['Resource[file] { a => 1 }', '(resource-defaults (access Resource file) (a 1))'],
    ["File['a'] { a +> 1 }", '(resource-override (access File "a") (a 1))'],
    ['User <<| a == 1 |>> { b => 2 }', '(collector User (== a 1) (b 2))'],
    ['if $a { f() } elsif $b { } else { g() }', '(if $a (block (call f)) (if $b { } (block (call g))))'],
    ['type A = B { c => 1 }', '(type-alias (access Object (hash c 1 "parent" B)))'],
    ['node a.b.1, /c/, default { }', '(node "a.b.1" /c/ default { })'],
  ])('%s', (code, shape) => expect(shapeOf(parse(code))).toBe(shape));

  test('nested definitions are qualified, and listed as they end', () => {
    const { definitions } = parse('class a { class b { define c { } } }\nfunction f() { }').program;
    expect(definitions.map((each) => 'name' in each && each.name)).toEqual(['a::b::c', 'a::b', 'a', 'f']);
  });

  test('a resource begins at its @, and columns count UTF-16 units', () => {
    const [, resource] = parse("$a = '😀'; @@user {\r\n 'a': }").program.body.statements;
    expect(resource).toMatchObject({ form: 'exported' });
    expect(placeOf(resource!)).toEqual({ file: 'site.pp', line: 1, column: 12, endLine: 2, endColumn: 8 });
  });

  test('comments are kept for tools', () => {
    expect(parse("# a\r\n$a = '#' /* b */").program.comments.map(textOf)).toEqual(['# a', '/* b */']);
  });
});

describe('strings', () => {
  test.each([
    [String.raw`'a\'b\\c\n'`, String.raw`"a'b\\c\\n"`],
    [String.raw`"\s\t\$\q\u00e9\u{1F600}$ "`, String.raw`" \t$\\qé😀$ "`],
    ['"a\\\r\nb\r\n"', String.raw`"ab\r\n"`],
    ['"$a::b-$1${c}"', '(interpolation $a::b "-" $1 $c)'],
    ['"${a[0]}${b.f}${if}"', '(interpolation (access $a 0) (method-call $b) $if)'],
    ['"${a + 1}${f(1)}"', '(interpolation (+ a 1) (call f 1))'],
    ['"${{ a => "${b}}" }}"', '(interpolation (hash a (interpolation $b "}")))'],
  ])('%s', (code, shape) => expect(shapeOf(parse(code))).toBe(shape));

  test.each([
    ['@(E)\n  a\\n$b\n  E', String.raw`(heredoc "  a\\n$b\n")`],
    ['@(E)\n   a\n  b\n c\n  |- E', String.raw`(heredoc " a\nb\n c")`],
    ['@("E"/L$)\n  a\\\n  ${b}\n  \\$c\n  | E', String.raw`(heredoc (interpolation "a" $b "\n$c\n"))`],
    ['@("E")\n\\$a\nE', String.raw`(heredoc (interpolation "\\" $a "\n"))`],
    ['@(E)\r\n  a\r\n  b\r\n  |-E\r\n', String.raw`(heredoc "a\r\nb")`],
    ['f(@(A), @(B)) # c\na\nA\nb\nB\ng()', String.raw`(call f (heredoc "a\n") (heredoc "b\n")) (call g)`],
  ])('heredoc %j', (code, shape) => expect(shapeOf(parse(code))).toBe(shape));
});

describe('templates', () => {
  test.each([
    ['a <%= $b %> c', '"a " (render-expression $b) " c"'],
    ['a\n  <%- f() -%>  \nb', String.raw`"a\n" (call f) "b"`],
    ['<%% a %%> <%# b -%>\nc', '"<% a %> c"'],
    ['<% if $a { %>b<% } %>', '(if $a (block "b"))'],
  ])('%j', (code, shape) => expect(shapeOf(parseTemplate(code))).toBe(shape));

  test('declaring no parameters differs from declaring none', () => {
    const parameters = ['a', '<% || %>', '<%# c -%>\n<%- | String $a = 1 | -%>'].map((text) =>
      parseTemplate(text).program.parameters?.map(({ name }) => name.text),
    );
    expect(parameters).toEqual([undefined, [], ['a']]);
  });
});
