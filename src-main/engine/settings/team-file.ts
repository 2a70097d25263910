import type { TeamFile } from '../../../src-shared/api/settings';
import { FailureError } from '../../../src-shared/failure';
import { readJson, writeJson } from '../../../src-shared/json';
import { TEAM_SETTINGS_FILE, type SettingPath } from '../../../src-shared/settings';
import { readUserFile } from '../../project';
import { contentIdOf, pathWithin, savedText, type SourceTree } from '../../source';
import { treeOf } from '../compile/trees';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

/** Not `facts/`: a folder of that name would become the list of all nodes. */
const COPIES_FOLDER = 'catwalk-facts';

export interface PlannedFile {
  path: string;
  text: string;
  /** Of the file that it replaces, if there is one. */
  baseId: string | null;
}

export interface SharingPlan extends TeamFile {
  files: PlannedFile[];
}

export function planned(tree: SourceTree, path: string, text: string): PlannedFile {
  const bytes = tree.readBytes(path);
  return { path, text, baseId: bytes ? contentIdOf(bytes) : null };
}

export function textOf(tree: SourceTree, path: string): string | undefined {
  const bytes = tree.readBytes(path);
  return bytes && savedText(bytes);
}

export function savedTree({ tree }: Snapshot, context: TaskContext): SourceTree {
  if (!Object.hasOwn(tree.overlay, TEAM_SETTINGS_FILE)) return treeOf(tree, context);
  throw new FailureError('not-editable', `Save or discard your edits to ${TEAM_SETTINGS_FILE} first.`);
}

/** What sharing the user's settings would write. Imported facts are the files in `importFolder`. */
export async function planSharing(
  input: Snapshot & { importFolder: string; copyFacts: boolean },
  context: TaskContext,
): Promise<SharingPlan> {
  const { withShared } = await import('../../project/settings/sharing');
  const tree = savedTree(input, context);
  const nodes = { ...input.settings.nodes };
  const copies: PlannedFile[] = [];
  for (const [name, node] of Object.entries(nodes)) {
    if (node.facts === undefined || pathWithin(input.importFolder, node.facts) === undefined) continue;
    const path = `${COPIES_FOLDER}/${encodeURIComponent(name)}.json`;
    const text = `${writeJson(readJson(readUserFile(node.facts, 'file of facts')), 2)}\n`;
    const isCopied = textOf(tree, path)?.replaceAll('\r\n', '\n') === text;
    if (!isCopied) copies.push(planned(tree, path, text));
    if (isCopied || input.copyFacts) nodes[name] = { ...node, facts: path };
  }
  const own = input.settings.nodes ? { ...input.settings, nodes } : input.settings;
  const { text, leftOut } = withShared(textOf(tree, TEAM_SETTINGS_FILE), own);
  return {
    text,
    leftOut,
    factsFiles: copies.map(({ path, baseId }) => ({ path, replaces: baseId !== null })),
    files: [planned(tree, TEAM_SETTINGS_FILE, text), ...(input.copyFacts ? copies : [])],
  };
}

export async function planRemoval(
  input: Snapshot & { setting: SettingPath },
  context: TaskContext,
): Promise<PlannedFile[]> {
  const { withoutShared } = await import('../../project/settings/sharing');
  const tree = savedTree(input, context);
  const text = textOf(tree, TEAM_SETTINGS_FILE);
  return text === undefined ? [] : [planned(tree, TEAM_SETTINGS_FILE, withoutShared(text, input.setting))];
}
