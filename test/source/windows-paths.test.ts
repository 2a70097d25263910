import { win32 } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Caches } from '../../src-main/source/caches';
import { ConfinedTree } from '../../src-main/source/confined-tree';
import { Content } from '../../src-main/source/content';
import type { Volume } from '../../src-main/source/volume';
import { filesBelow } from '../../src-main/source/walk';

/** A disk that reads paths by Windows' rules. A text that starts with `->` is a link. */
function windowsDisk(root: string, files: Record<string, string>): Volume {
  const stored = new Map(Object.entries(files).map(([path, text]) => [win32.join(root, path), text]));
  const textAt = (path: string) => stored.get(win32.normalize(path));
  function names(directory: string) {
    const prefix = win32.normalize(`${directory}/`);
    const inside = [...stored.keys()].filter((path) => path.startsWith(prefix));
    return new Set(inside.map((path) => path.slice(prefix.length).split('\\')[0]!));
  }
  return {
    names,
    isExecutable: () => undefined,
    kind(path) {
      if (names(path).size > 0) return 'directory';
      return textAt(path) === undefined ? undefined : textAt(path)!.startsWith('->') ? 'link' : 'file';
    },
    linkTarget: (path) => textAt(path)?.slice(2),
    read: (file) => new Content(Buffer.from(textAt(file)!)),
    knownId: () => undefined,
  };
}

const treeOn = (disk: Volume, root: string, allowed: string[] = []) =>
  new ConfinedTree(disk, root, allowed, new Caches());

const FILES = { 'data/a.yaml': 'a', 'site/link': '->../data/a.yaml' };

describe.each(['C:/code', 'Z:/', '//wsl$/Debian/code', '//server/share/'])('a codebase at %s', (root) => {
  test('is listed with /, and its links are followed', () => {
    const tree = treeOn(windowsDisk(root, FILES), root);
    expect(filesBelow(tree, '').map((path) => [path, tree.readText(path)])).toEqual([
      ['data/a.yaml', 'a'],
      ['site/link', 'a'],
    ]);
  });
});

test.each([
  ['C:/code', 'C:/private'],
  ['C:/code', 'C:/'],
  ['//server/share/code', '//server/share/private'],
])('from %s, the folder beside it is read only once %s is allowed', (root, allowed) => {
  const disk = windowsDisk(root, { ...FILES, '../private/key': 'secret' });
  for (const path of ['../private/key', '../../../../private/key']) {
    expect(treeOn(disk, root).obstacle(path)?.reason).toBe('outside');
    expect(treeOn(disk, root, [allowed]).readText(path)).toBe('secret');
  }
});
