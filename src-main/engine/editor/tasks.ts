import type { Position } from '../../../src-shared/diagnostic';
import type * as Editor from '../../../src-shared/editor';
import { FailureError } from '../../../src-shared/failure';
import { diagnosticsOf } from '../../analysis';
import {
  completionsAt,
  definitionAt,
  fileOnNode,
  findDefinitions,
  hoverAt,
  likeliestNodesFirst,
  referencesAt,
  signatureAt,
  structureOf,
  valueHints,
  Workspace,
  planRename as renamePlanOf,
  prepareRename as renameableAt,
  type NodeCompile,
} from '../../analysis/editor';
import { shownFactsOf } from '../../analysis/secrets';
import { pathWithin } from '../../source';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { openTree, treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

interface AboutFile extends Snapshot {
  readonly path: string;
}

interface AtCursor extends AboutFile {
  readonly position: Position;
  readonly node?: string | undefined;
  readonly atOnce?: boolean | undefined;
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
  (question: AtCursor, context: TaskContext): NodeCompile =>
  async () =>
    question.atOnce
      ? undefined
      : ifNodeKnown(question, async (target) => (await compileTarget(target, context)).compilation);

/** Marks an answer that was wanted at once, and had to do without a compile that it asked for. */
async function withCompile<Answer extends object>(
  question: AtCursor,
  context: TaskContext,
  answer: (workspace: Workspace, cursor: AtCursor, compile: NodeCompile) => Promise<Answer | null>,
  empty: Answer,
): Promise<Answer | null> {
  let wasAsked = false;
  const found = await answer(await workspaceOf(question, context), question, () => {
    wasAsked = true;
    return compileOf(question, context)();
  });
  return wasAsked && question.atOnce ? { ...(found ?? empty), provisional: true } : found;
}

const rangeAt = ({ position }: AtCursor): Editor.Range => ({ start: position, end: position });

export async function structure(question: AboutFile, context: TaskContext): Promise<Editor.FileStructure> {
  const { tree, path } = question;
  const found = structureOf(await workspaceOf(question, context), path);
  const mounted = openTree(tree, context).placements.find(
    ({ pin, files }) => files && pathWithin(pin.path, path),
  );
  return mounted?.note && Object.hasOwn(tree.overlay, path) ? { ...found, replaced: mounted.note } : found;
}

export const definition = (question: AtCursor, context: TaskContext): Promise<Editor.Locations | null> =>
  withCompile(question, context, definitionAt, {
    subject: '',
    origin: rangeAt(question),
    locations: [],
  });

export const references = async (
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.Locations | null> => referencesAt(await workspaceOf(question, context), question);

export const hover = (question: AtCursor, context: TaskContext): Promise<Editor.Hover | null> =>
  withCompile(question, context, hoverAt, { range: rangeAt(question), parts: [] });

export async function completions(
  question: AtCursor,
  context: TaskContext,
): Promise<Editor.Completions | null> {
  const factsOf = async (target: Target) =>
    shownFactsOf((await discoveryOf(target, context)).target(target.node).node, target.showSensitive).facts;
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

export async function examine(
  question: AboutFile & Target,
  context: TaskContext,
): Promise<Editor.Examination> {
  const { compilation, analysis } = await compileTarget(question, context);
  const { used, inactive, keys } = fileOnNode(
    await workspaceOf(question, context),
    question.path,
    compilation,
  );
  return { used, inactive, keys, diagnostics: diagnosticsOf(analysis) };
}

export const values = async (
  question: AboutFile & Target,
  context: TaskContext,
): Promise<Editor.ValueHint[]> =>
  valueHints(
    await workspaceOf(question, context),
    question.path,
    (await compileTarget(question, context)).compilation,
  );

export const definitionsNamed = async (
  question: Snapshot & { query: string },
  context: TaskContext,
): Promise<Editor.FoundDefinition[]> => findDefinitions(await workspaceOf(question, context), question.query);

export const likelyNodes = async (question: AboutFile, context: TaskContext): Promise<string[]> =>
  likeliestNodesFirst(
    await workspaceOf(question, context),
    question.path,
    (await discoveryOf(question, context)).nodeNames(),
  );
