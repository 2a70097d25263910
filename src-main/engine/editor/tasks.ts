import type { Position } from '../../../src-shared/diagnostic';
import type * as Editor from '../../../src-shared/editor';
import { FailureError } from '../../../src-shared/failure';
import {
  completionsAt,
  definitionAt,
  fileOnNode,
  hoverAt,
  referencesAt,
  signatureAt,
  structureOf,
  Workspace,
  planRename as renamePlanOf,
  prepareRename as renameableAt,
  type NodeCompile,
} from '../../analysis/editor';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

interface AboutFile extends Snapshot {
  readonly path: string;
}

interface AtCursor extends AboutFile {
  readonly position: Position;
  readonly node?: string | undefined;
}

async function workspaceOf(snapshot: Snapshot, context: TaskContext): Promise<Workspace> {
  return new Workspace(
    treeOf(snapshot.tree, context),
    (await discoveryOf(snapshot, context)).compileSettings,
  );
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
  (question: AtCursor, context: TaskContext, adjust?: Target['adjust']): NodeCompile =>
  () =>
    ifNodeKnown(
      question,
      async (target) => (await compileTarget({ ...target, adjust }, context)).compilation,
    );

export const structure = async (question: AboutFile, context: TaskContext): Promise<Editor.FileStructure> =>
  structureOf(await workspaceOf(question, context), question.path);

export const definition = async (
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.Locations | null> =>
  definitionAt(await workspaceOf(question, context), question, compileOf(question, context, { trace: true }));

export const references = async (
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.Locations | null> => referencesAt(await workspaceOf(question, context), question);

export const hover = async (question: AtCursor, context: TaskContext): Promise<Editor.Hover | null> =>
  hoverAt(await workspaceOf(question, context), question, compileOf(question, context, { trace: true }));

export async function completions(
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.Completions | null> {
  const factsOf = async (target: Target) =>
    (await discoveryOf(target, context)).target(target.node).node.facts;
  return completionsAt(await workspaceOf(question, context), question, {
    facts: async () => (await ifNodeKnown(question, factsOf)) ?? {},
    compilation: compileOf(question, context),
  });
}

export const signature = async (
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.SignatureHelp | null> => signatureAt(await workspaceOf(question, context), question);

export const prepareRename = async (question: AtCursor, context: TaskContext): Promise<Editor.Renameable> =>
  renameableAt(await workspaceOf(question, context), question);

export async function planRename(
  question: AtCursor & { newName: string },
  context: TaskContext,
): Promise<Editor.RenamePlan> {
  const { tree, newName } = question;
  const hasUnsaved = Object.keys(tree.overlay).length > 0;
  const saved = hasUnsaved
    ? await workspaceOf({ ...question, tree: { ...tree, overlay: {} } }, context)
    : undefined;
  return renamePlanOf(await workspaceOf(question, context), question, newName, saved);
}

export const onNode = async (
  question: AboutFile & Target,
  context: TaskContext,
): Promise<Editor.FileOnNode> =>
  fileOnNode(
    await workspaceOf(question, context),
    question.path,
    (await compileTarget(question, context)).compilation,
  );
