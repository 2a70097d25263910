/** Seeded codebases, compiled for several nodes and edits in turn. Each hit is held against a compile with no shortcut. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Caches } from '../../../src-main/source/caches';
import { legacy, modern } from '../../ruby/direct/support';
import { compared } from './support';

const LEAVES =
  `1 'a' "b" [] {} undef true $p $q $top $::top $f $facts['f'] $facts['h']['k'] $h $a::x $title $unset $1
  defined(Notify['n1']) defined('$x') Notify['n1'] m::f() same($p) old($q) template('m/t') epp('m/e') fqdn_rand(9)`.split(
    /\s+/,
  );

const { expression } = fc.letrec<{ expression: string }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    { weight: 3, arbitrary: fc.constantFrom(...LEAVES) },
    fc
      .tuple(tie('expression'), tie('expression'), fc.nat(7))
      .map(
        ([one, other, form]) =>
          [
            `[${one}, ${other}]`,
            `{ k => ${one} }`,
            `(${one} == ${other})`,
            `"<\${[${one}]}>"`,
            `[${one}].map |$p| { [$p, ${other}] }`,
            `(if String(${one}) =~ /(\\w)/ { [$1, ${other}] })`,
            `(${one}).then |$v| { ${other} }`,
            `Sensitive(${one})`,
          ][form]!,
      ),
  ),
}));

const { statements } = fc.letrec<{ statements: string; statement: string }>((tie) => ({
  statements: fc.array(tie('statement'), { minLength: 1, maxLength: 5 }).map((all) => all.join('\n')),
  statement: fc.oneof(
    { maxDepth: 2 },
    {
      weight: 5,
      arbitrary: fc
        .tuple(expression, fc.nat(30), fc.nat(9))
        .map(
          ([value, n, form]) =>
            [
              `$v${n} = ${value}`,
              `$v${n} = ${value} $x = [$v${n}]`,
              `notify { "n${n}": message => ${value} }`,
              `notify { "\${title}${n}": message => ${value} }`,
              `create_resources(notify, { "c${n}" => { message => ${value} } })`,
              `m::d { "\${title}${n}": p => ${value} }`,
              `warning(${value})`,
              `include ${n % 2 ? 'a' : 'b'}`,
              `Notify { withpath => ${value} }`,
              `notice(inline_template('<% @p << 1 if @p.is_a?(Array) %>'))`,
            ][form]!,
        ),
    },
    fc.tuple(expression, tie('statements')).map(([test, body]) => `if [${test}][0] { ${body} }`),
  ),
}));

const node = fc.record({
  f: fc.constantFrom('a', 'b', ['a']),
  k: fc.nat(1),
  edit: fc.nat(2),
  site: fc.nat(4),
});

const SITES = [
  'include a, b',
  'node default { include b, a }',
  `node /(w)/ { $top = 2 class { 'a': p => $f } include b }`,
  `[[1]].each |$top| { class { 'b': p => $top } } include a`,
  `notify { n1: } include a`,
];

/** For a longer search, set `SEEDS` to how many to try. */
const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, index) => index + 1);

test.each(SEEDS)('whatever is reused is what evaluating would give, with the seed %i', (seed) => {
  let reused = 0;
  const property = fc.property(
    statements,
    statements,
    expression,
    fc.array(node, { minLength: 3, maxLength: 5 }),
    (a, b, d, nodes) => {
      const caches = new Caches();
      for (const { f, k, edit, site } of nodes) {
        const inModule = {
          'manifests/d.pp': `define m::d ($p = 1, $q = [$p]) { notify { "d\${title}": message => ${d} } }`,
          'functions/f.pp': `function m::f() { [$top, ${Number(edit === 1)}] }`,
          'templates/t': `<%= @p %> <%= scope['f'] %> ${edit === 2}`,
          'templates/e.epp': '<%= $top %>',
          ...modern('same', 'def same(value) = value'),
          ...legacy('old', 'args'),
        };
        const files = {
          'manifests/site.pp': `$top = [1] ${SITES[site]}`,
          'modules/a/manifests/init.pp': `class a ($p = [1], $q = $p) { ${a} }`,
          'modules/b/manifests/init.pp': `class b ($p = $h, $q = 'q') { ${b} }`,
          ...Object.fromEntries(Object.entries(inModule).map(([path, text]) => [`modules/m/${path}`, text])),
        };
        const { compilation, reused: hits } = compared(files, {
          facts: { f, h: { k, other: edit } },
          caches,
        });
        expect(compilation.problems.filter(({ code }) => code === 'syntax')).toEqual([]);
        reused += hits;
      }
    },
  );
  fc.assert(property, { seed, numRuns: 60 });
  expect(reused).toBeGreaterThan(300);
});
