import type { Position } from '../../../src-shared/diagnostic';
import type * as Editor from '../../../src-shared/editor';
import { FailureError } from '../../../src-shared/failure';
import { completionsAt } from '../../analysis/editor/completion/complete';
import { definitionAt } from '../../analysis/editor/go-to-definition';
import { hoverAt } from '../../analysis/editor/hover';
import { type NodeCompile, referencesAt } from '../../analysis/editor/navigation';
import { fileOnNode } from '../../analysis/editor/node/file-on-node';
import * as renaming from '../../analysis/editor/rename';
import { signatureAt } from '../../analysis/editor/signature';
import { structureOf } from '../../analysis/editor/structure';
import { Workspace } from '../../analysis/editor/workspace';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';

interface AboutFile extends Snapshot {
  readonly path: string;
}

interface AtCursor extends AboutFile {
  readonly position: Position;
  readonly node?: string | undefined;
}

async function workspaceOf(snapshot: Snapshot): Promise<Workspace> {
  return new Workspace(treeOf(snapshot.tree), (await discoveryOf(snapshot)).compileSettings);
}

/** A node that is gone, or whose facts are damaged, only takes its own part out of an answer. */
async function ifNodeKnown<Answer>(
  question: AtCursor,
  work: (target: Target) => Promise<Answer>,
): Promise<Answer | undefined> {
  if (question.node === undefined) return undefined;
  try {
    return await work({ ...question, node: question.node });
  } catch (error) {
    if (error instanceof FailureError) return undefined;
    throw error;
  }
}

const compileOf =
  (question: AtCursor, adjust?: Target['adjust']): NodeCompile =>
  () =>
    ifNodeKnown(question, async (target) => (await compileTarget({ ...target, adjust })).compilation);

export const structure = async (question: AboutFile): Promise<Editor.FileStructure> =>
  structureOf(await workspaceOf(question), question.path);

export const definition = async (question: AtCursor): Promise<Editor.Locations | null> =>
  definitionAt(await workspaceOf(question), question, compileOf(question, { trace: true }));

export const references = async (question: AtCursor): Promise<Editor.Locations | null> =>
  referencesAt(await workspaceOf(question), question);

export const hover = async (question: AtCursor): Promise<Editor.Hover | null> =>
  hoverAt(await workspaceOf(question), question, compileOf(question, { trace: true }));

export async function completions(question: AtCursor): Promise<Editor.Completions | null> {
  const factsOf = async (target: Target) => (await discoveryOf(target)).target(target.node).node.facts;
  return completionsAt(await workspaceOf(question), question, {
    facts: async () => (await ifNodeKnown(question, factsOf)) ?? {},
    compilation: compileOf(question),
  });
}

export const signature = async (question: AtCursor): Promise<Editor.SignatureHelp | null> =>
  signatureAt(await workspaceOf(question), question);

export const prepareRename = async (question: AtCursor): Promise<Editor.Renameable> =>
  renaming.prepareRename(await workspaceOf(question), question);

export const planRename = async (question: AtCursor & { newName: string }): Promise<Editor.RenamePlan> =>
  renaming.planRename(await workspaceOf(question), question, question.newName);

export const onNode = async (question: AboutFile & Target): Promise<Editor.FileOnNode> =>
  fileOnNode(await workspaceOf(question), question.path, (await compileTarget(question)).compilation);
