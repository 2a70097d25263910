import { describe, expect, test } from 'vitest';
import { matchesShortcut, spellShortcut } from '../../src-renderer/commands/shortcut';
import { catalogTree, containersOf } from '../../src-renderer/sidebar/catalog-tree';
import { fuzzyFilter } from '../../src-shared/fuzzy';
import { proseParts } from '../../src-renderer/ui/prose-parts';
import { splitRef } from '../../src-shared/catalog';
import { editedText } from '../../src-shared/edits';

describe('finding by a few letters', () => {
  const files = [
    'modules/webserver/manifests/init.pp',
    'site/profile/manifests/cobweb.pp',
    'site/profile/manifests/web.pp',
    'data/common.yaml',
  ];
  const find = (query: string) => fuzzyFilter(files, query, (file) => file);

  test('the start of a file name beats a folder, and a folder beats the middle of a word', () => {
    expect(find('web')).toEqual([files[2], files[0], files[1]]);
  });

  test('words match in any order, and letters may be left out', () => {
    expect(find('YAML cmmn')).toEqual(['data/common.yaml']);
    expect(find('yaml web')).toEqual([]);
  });
});

describe('shortcuts', () => {
  const press = (key: string, code: string, held = {}) => ({
    key,
    code,
    ctrlKey: false,
    metaKey: false,
    shiftKey: false,
    altKey: false,
    ...held,
  });

  test('Mod is Command on a Mac and Control elsewhere', () => {
    expect(matchesShortcut(press('p', 'KeyP', { metaKey: true }), 'Mod+P', true)).toBe(true);
    expect(matchesShortcut(press('p', 'KeyP', { ctrlKey: true }), 'Mod+P', true)).toBe(false);
    expect(matchesShortcut(press('p', 'KeyP', { ctrlKey: true }), 'Mod+P', false)).toBe(true);
    expect([true, false].map((isMac) => spellShortcut('Mod+Shift+P', isMac))).toEqual([
      '⌘⇧P',
      'Ctrl+Shift+P',
    ]);
  });

  test('a further modifier makes it another shortcut', () => {
    expect(matchesShortcut(press('P', 'KeyP', { ctrlKey: true, shiftKey: true }), 'Mod+P', false)).toBe(
      false,
    );
  });

  test('the letter counts on Dvorak, and the position on a Cyrillic layout', () => {
    expect(matchesShortcut(press('p', 'KeyR', { ctrlKey: true }), 'Mod+P', false)).toBe(true);
    expect(matchesShortcut(press('з', 'KeyP', { ctrlKey: true }), 'Mod+P', false)).toBe(true);
  });
});

describe('the catalog as a tree', () => {
  const treeOf = (refs: string[], edges: [string, string][]) =>
    catalogTree({
      resources: refs.map((ref) => ({ ...splitRef(ref), tags: [], exported: false })),
      edges: edges.map(([source, target]) => ({ source, target })),
    });

  test('a contained class is listed inside its container, not its stage', () => {
    const tree = treeOf(
      ['Stage[main]', 'Class[A]', 'Class[B]'],
      [
        ['Stage[main]', 'Class[A]'],
        ['Stage[main]', 'Class[B]'],
        ['Class[A]', 'Class[B]'],
      ],
    );
    expect(containersOf(tree, 'Class[B]')).toEqual(['Class[A]', 'Stage[main]']);
    expect(tree.children.get('Stage[main]')).toEqual(['Class[A]']);
  });

  test('classes that contain each other are each listed once', () => {
    const tree = treeOf(
      ['Class[A]', 'Class[B]'],
      [
        ['Class[A]', 'Class[B]'],
        ['Class[B]', 'Class[A]'],
      ],
    );
    expect(tree.roots).toEqual(['Class[A]']);
    expect([...tree.children]).toEqual([['Class[A]', ['Class[B]']]]);
  });
});

test('a message is split into text, code, references and places', () => {
  expect(proseParts("Foo::Bar[a[1]] has `require => File['x']` (a.pp:3).")).toEqual([
    { kind: 'ref', text: 'Foo::Bar[a[1]]' },
    { kind: 'text', text: ' has ' },
    { kind: 'code', text: "require => File['x']" },
    { kind: 'text', text: ' ' },
    { kind: 'place', text: 'a.pp:3' },
    { kind: 'text', text: '.' },
  ]);
});

test('edits apply by their places in the original text, whatever their order', () => {
  const edit = (line: number, column: number, endColumn: number, text: string) => ({
    file: 'a.pp',
    start: { line, column },
    end: { line, column: endColumn },
    text,
  });
  const edits = [edit(2, 1, 8, 'contain'), edit(1, 9, 10, 'alpha'), edit(2, 1, 1, '  ')];
  expect(editedText('include a\r\ninclude b\r\n', edits)).toBe('include alpha\r\n  contain b\r\n');
});
