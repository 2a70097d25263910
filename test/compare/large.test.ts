import { expect, test } from 'vitest';
import { editedRuns } from '../../src-main/analysis/diff/line-diff';
import { diffOf, HIERA, SITE } from './support';

const COUNT = 1500;
const each = (line: (index: number) => string) =>
  Array.from({ length: COUNT }, (_, index) => line(index)).join('\n');

test('each of very many edits is the cause of its own change', () => {
  const site = (word: string) => each((index) => `notify { 'n${index}':\n  message => '${word}${index}',\n}`);
  const lines = diffOf(site('old'), site('new')).findings.map(({ causes }) => causes.map(({ line }) => line));
  expect(lines).toEqual(Array.from({ length: COUNT }, (_, index) => [3 * index + 2]));
});

test('very many edits behind very many changes are named as one', () => {
  const data = (word: string) => `all:\n${each((index) => `  n${index}:\n    message: ${word}${index}`)}\n`;
  const from = {
    ...HIERA,
    [SITE]: "create_resources(notify, lookup('all'))",
    'data/common.yaml': data('old'),
  };
  const { findings } = diffOf(from, { 'data/common.yaml': data('new') });
  expect(findings.flatMap(({ causes }) => causes)).toEqual(
    Array(COUNT).fill({ file: 'data/common.yaml', line: 3, endLine: 2 * COUNT + 1 }),
  );
});

test('edited runs turn any short text into any other', () => {
  const texts = Array.from({ length: 81 }, (_, number) => [...number.toString(3)]);
  for (const from of [[], ...texts]) {
    for (const to of [[], ...texts]) {
      const patched = [...from];
      for (const run of editedRuns({ from, to }).reverse())
        patched.splice(
          run.from.start - 1,
          run.from.count,
          ...to.slice(run.to.start - 1).slice(0, run.to.count),
        );
      expect(patched).toEqual(to);
    }
  }
});
