import { expect, test } from 'vitest';
import { byContent } from '../../src-main/source/by-content';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { RecordingTree } from '../../src-main/source/recording-tree';

test('a result is shared by equal files, and reusing it still counts as a read', () => {
  const texts: string[] = [];
  const lengthOf = byContent((text) => (texts.push(text), text.length));
  const tree = new MemoryTree({ a: 'one', b: 'one', c: 'three' });
  expect(['a', 'b', 'c', 'absent'].map((path) => lengthOf(tree, path))).toEqual([3, 3, 5, 0]);
  expect(texts).toEqual(['one', 'three', '']);

  const recorder = new RecordingTree(tree);
  lengthOf(recorder, 'a');
  expect(recorder.moveTo(new MemoryTree({ a: 'two' }))).toBe(false);
  expect(recorder.moveTo(new MemoryTree({ a: 'one' }))).toBe(true);
});
