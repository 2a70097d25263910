import { StringNode } from '@ruby/prism/src/nodes.js';
import { expect, test } from 'vitest';
import { loadRubyParser, nodesBelow } from '../../src-main/ruby/parse/prism';

test('strings are told from comments, also after text that is nested too deeply', async () => {
  const parse = await loadRubyParser();
  parse('['.repeat(200_000));
  const program = parse("# require 'no'\nrequire 'é'\nputs(%q(b)");
  const strings = [...nodesBelow(program!)].filter((node) => node instanceof StringNode);
  expect(strings.map(({ unescaped }) => unescaped.value)).toEqual(['é', 'b']);
});
