import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { MountedTree } from '../../src-main/source/mounted-tree';
import { OverlayTree } from '../../src-main/source/overlay-tree';
import { joinPath, pathWithin } from '../../src-main/source/paths';
import { RecordingTree, stillValid } from '../../src-main/source/recording-tree';
import type { SourceTree } from '../../src-main/source/source-tree';
import { filesBelow } from '../../src-main/source/walk';

function recorded(tree: SourceTree, work: (tree: SourceTree) => unknown) {
  const recorder = new RecordingTree(tree);
  work(recorder);
  return recorder;
}

const contentsOf = (tree: SourceTree) =>
  Object.fromEntries(filesBelow(tree, '').map((path) => [path, tree.readText(path)]));

test('paths have one normal form', () => {
  expect([joinPath('a/', './b', '../c/'), joinPath('.'), joinPath('a', '../..')]).toEqual(['a/c', '', '..']);
  expect([pathWithin('a', 'a/b'), pathWithin('a', 'ab'), pathWithin('', '../x')]).toEqual([
    'b',
    undefined,
    undefined,
  ]);
});

test("a content id is git's id for the same bytes", () => {
  expect(new MemoryTree({ a: 'hello\n' }).contentId('a')).toBe('ce013625030ba8dba906f756967f9e9ca394464a');
});

test('an overlay shows the same files as a tree that was changed for real', () => {
  const path = fc
    .tuple(fc.constantFrom('', 'd/', 'd/e/'), fc.constantFrom('a', 'b'))
    .map((parts) => parts.join(''));
  const changes = fc.dictionary(path, fc.option(fc.string()));
  fc.assert(
    fc.property(fc.dictionary(path, fc.string()), changes, (files, overlay) => {
      const expected = Object.entries({ ...files, ...overlay }).filter(([, text]) => text !== null);
      expect(contentsOf(new OverlayTree(new MemoryTree(files), overlay))).toEqual(
        Object.fromEntries(expected),
      );
    }),
    { seed: 1 },
  );
});

test('a mount replaces a directory, and makes the directories above it', () => {
  const base = new MemoryTree({ 'modules/ntp/old': '1', 'modules/own/a': '2' });
  const mounts = new Map([
    ['modules/ntp', new MemoryTree({ new: '3' })],
    ['vendor/deep/apt', new MemoryTree({ b: '4' })],
  ]);
  expect(contentsOf(new MountedTree(base, mounts))).toEqual({
    'modules/ntp/new': '3',
    'modules/own/a': '2',
    'vendor/deep/apt/b': '4',
  });
});

describe('a read set', () => {
  const base = new MemoryTree({ 'read.pp': 'a', 'seen.pp': 'b', 'listed/x': 'c', 'other.pp': 'd' });
  const { readSet } = recorded(base, (tree) => [
    tree.readText('read.pp'),
    tree.readText('absent.pp'),
    tree.kind('seen.pp'),
    tree.list('listed'),
  ]);

  test.each([
    ['a file that was read changes', { 'read.pp': 'z' }, false],
    ['a file that was looked for appears', { 'absent.pp': '' }, false],
    ['a file that was seen goes', { 'seen.pp': null }, false],
    ['a listed directory gains a file', { 'listed/y': '' }, false],
    ['a file that was only seen changes', { 'seen.pp': 'z' }, true],
    ['a file that was only listed changes', { 'listed/x': 'z' }, true],
    ['another file changes', { 'other.pp': 'z' }, true],
  ])('when %s', (_, overlay, valid) => {
    expect(stillValid(structuredClone(readSet), new OverlayTree(base, overlay))).toBe(valid);
  });

  test('is replayed by checking it against a recorder', () => {
    expect(recorded(base, (tree) => stillValid(readSet, tree)).readSet).toEqual(readSet);
  });

  test('lets its recorder move only to a tree that agrees with it', () => {
    const recorder = new RecordingTree(base);
    recorder.readText('read.pp');
    expect(recorder.moveTo(new OverlayTree(base, { 'read.pp': 'z' }))).toBe(false);
    expect(recorder.moveTo(new OverlayTree(base, { 'other.pp': 'new' }))).toBe(true);
    expect(recorder.readText('other.pp')).toBe('new');
  });
});
