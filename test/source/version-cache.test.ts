import { expect, test } from 'vitest';
import { VersionCache } from '../../src-main/source/version-cache';

test('editing one file pushes out its own old versions, but not one that is still in use, nor other files', () => {
  const cache = new VersionCache<number>(1000);
  cache.add('other.pp', 'saved', -1, 10);
  cache.add('edited.pp', 'saved', -2, 10);
  for (let edit = 0; edit < 500; edit++) {
    cache.add('edited.pp', `edit ${edit}`, edit, 10);
    expect(cache.get('edited.pp', 'saved')).toBe(-2);
  }
  expect([490, 499].map((edit) => cache.get('edited.pp', `edit ${edit}`))).toEqual([undefined, 499]);
  expect(cache.get('other.pp', 'saved')).toBe(-1);
});

test('the file that was used longest ago gives way to the limit', () => {
  const cache = new VersionCache<string>(25);
  for (const file of ['a', 'b', 'c']) cache.add(file, 'id', file, 10);
  expect(['a', 'b', 'c'].map((file) => cache.get(file, 'id'))).toEqual([undefined, 'b', 'c']);
});
