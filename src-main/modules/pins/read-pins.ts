import { childOf, type SourceTree } from '../../source';
import type { Pins } from '../pin';
import { readFixtures } from './fixtures';
import { puppetfileIn, readPuppetfile } from './puppetfile';

/** Where modules lie; a Puppetfile in there is a module's own affair. */
const MODULE_FOLDER = /^(\..*|modules|site|site-modules|vendor|spec|manifests|node_modules)$/;

function foldersIn(tree: SourceTree, parent: string): string[] {
  const entries = tree.list(parent) ?? [];
  return entries
    .filter(({ name, kind }) => kind === 'directory' && !MODULE_FOLDER.test(name))
    .map(({ name }) => childOf(parent, name));
}

/** At the top and in each environment; or else the same, one folder down in a larger repository. */
export function findPuppetfiles(tree: SourceTree): string[] {
  const under = (root: string): string[] =>
    [root, ...foldersIn(tree, childOf(root, 'environments'))]
      .map(puppetfileIn)
      .filter((file) => tree.kind(file) === 'file');
  const atTop = under('');
  return atTop.length > 0 || tree.kind('manifests') ? atTop : foldersIn(tree, '').flatMap(under);
}

/** Every module that a codebase asks for. `controlBranch` is called only if a pin follows it. */
export function readPins(tree: SourceTree, controlBranch: () => string | null): Pins {
  const files = findPuppetfiles(tree).map((file) => readPuppetfile(tree, file, controlBranch));
  if (files.length === 0) return readFixtures(tree);
  return { pins: files.flatMap(({ pins }) => pins), problems: files.flatMap(({ problems }) => problems) };
}
