import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Store } from '../../src-main/storage/store';
import { temporaryFolder } from '../support/workbench';

function storeWithOneValue() {
  const store = new Store(temporaryFolder());
  store.set('../key', { text: 'kept' });
  return { store, file: join(store.folder, readdirSync(store.folder)[0]!) };
}

test("two instances keep each other's values", () => {
  const { store } = storeWithOneValue();
  new Store(store.folder).set('other', 2);
  store.set('third', 3);
  expect(store.values()).toEqual(expect.arrayContaining([{ text: 'kept' }, 2, 3]));
});

test.each([
  ['emptied', () => ''],
  ['cut off', (text: string) => text.slice(0, 20)],
  ['altered', (text: string) => text.replace('kept', 'kepp')],
  ['replaced by other JSON', () => 'null'],
])('a file that was %s counts as absent, and is set aside', (_, damage) => {
  const { store, file } = storeWithOneValue();
  const damaged = damage(readFileSync(file, 'utf8'));
  writeFileSync(file, damaged);
  expect(store.get('../key')).toBeUndefined();
  store.set('../key', 1);
  expect([store.values(), readFileSync(`${file}.damaged`, 'utf8')]).toEqual([[1], damaged]);
});

test("a newer Catwalk's file is left as it is", () => {
  const { store, file } = storeWithOneValue();
  writeFileSync(file, '{"format":2}');
  expect(store.get('../key')).toBeUndefined();
  expect(() => store.set('../key', 1)).toThrow('newer Catwalk');
  expect(readFileSync(file, 'utf8')).toBe('{"format":2}');
});
