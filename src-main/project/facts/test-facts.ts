/** A codebase's tests need its site's own facts too, so its authors have often made up values for them already. */
import { FailureError } from '../../../src-shared/failure';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { isLegacyFact } from '../../compiler';
import { savedText, type SourceTree } from '../../source';
import type { Program } from '../../language/ast';
import { filesIn, foldersIn } from '../discovery/folders';
import { assignedName, syntaxIn } from '../discovery/parsed';
import { parseSaved } from './parse-saved';

/** As rspec-puppet-facts and Vox Pupuli's test helpers name them. */
const FILE_NAME = /^default_(module_)?facts\.ya?ml$/;

export const testFactsFiles = (tree: SourceTree, root: string): string[] =>
  foldersIn(tree, root).flatMap((folder) => filesIn(tree, folder, FILE_NAME));

/**
 * Without Facter's legacy facts, which the preset gives only where the agent would, and without the variables
 * that the main manifests set, for which tests of single classes have to use facts.
 */
export function testFacts(
  tree: SourceTree,
  files: readonly string[],
  mainCode: readonly Program[],
): JsonObject {
  const assigned = new Set(mainCode.flatMap(syntaxIn).map(assignedName));
  const entries = files.flatMap((file) => Object.entries(factsIn(tree, file)));
  return Object.fromEntries(entries.filter(([name]) => !assigned.has(name) && !isLegacyFact(name)));
}

/** A damaged file is the tests' affair, and must not stop a compile. */
function factsIn(tree: SourceTree, file: string): JsonObject {
  try {
    const data = parseSaved(file, savedText(tree.readBytes(file)), 'bad-facts');
    return isObject(data) ? data : {};
  } catch (error) {
    if (error instanceof FailureError) return {};
    throw error;
  }
}
