import { StringNode } from '@ruby/prism/src/nodes.js';
import { expect, test } from 'vitest';
import { nodesBelow, parseRuby } from '../../src-main/ruby/parse/prism';

test('strings are told from comments, also after text that is nested too deeply', () => {
  parseRuby('['.repeat(200_000));
  const { program, isWhole } = parseRuby("# require 'no'\nrequire 'é'\nputs(%q(b)")!;
  expect(isWhole).toBe(false);
  const strings = [...nodesBelow(program)].filter((node) => node instanceof StringNode);
  expect(strings.map(({ unescaped }) => unescaped.value)).toEqual(['é', 'b']);
});
