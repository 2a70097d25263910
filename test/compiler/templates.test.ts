import { expect, test } from 'vitest';
import { variableValueIn } from '../../src-main/compiler';
import { Sensitive } from '../../src-main/values/value';
import { compileFiles, errorsIn, evaluate } from '../support/compile';

const render = (template, call, prelude = '') =>
  compileFiles({
    'manifests/site.pp': `${prelude}\n$result = ${call}`,
    'modules/m/templates/t.epp': template,
  });

test('an EPP file takes typed parameters with defaults', () => {
  const compilation = render(
    '<%- | String $a, $b = "${a}!" | -%>\n<%= $a %> <%= $b %>',
    `epp('m/t', { a => 'x' })`,
  );
  expect(variableValueIn(compilation, 'result')).toBe('x x!');
});

test("a file sees global variables only, and inline text sees the caller's", () => {
  const code = `class c { $v = 'class' $out = [epp('m/t.epp'), inline_epp('<%= $v %>')] } $v = 'top' include c`;
  expect(variableValueIn(render('<%= $v %>', '$c::out', code), 'result')).toEqual(['top', 'class']);
});

test('rendering a Sensitive value makes the whole text Sensitive', () => {
  expect(evaluate(`inline_epp('a<%= Sensitive(1) %>')`)).toEqual(new Sensitive('a1'));
});

test('an error in a template points at its line, and at the call', () => {
  expect(errorsIn(render('\n\n<%= 1 / 0 %>', `epp('m/t')`))).toMatchObject([
    {
      place: { file: 'modules/m/templates/t.epp', line: 3 },
      related: [{ file: 'manifests/site.pp', line: 2 }],
    },
  ]);
});

test('an ERB template at top scope can ask for its tags', () => {
  expect(evaluate(`inline_template('<%= tags.to_a.join %>')`, { puppet: '3' })).toBe('class');
});

test('a missing template suggests a near one', () => {
  expect(errorsIn(render('', `epp('m/tt')`))[0].message).toBe(
    "Could not find template 'm/tt.epp'. Did you mean 'm/t.epp'?",
  );
});
