/** Fixes and renames. The service makes each whole or not at all, and one undo takes it back in every file. */
import type { Applied, ProposedFile } from '../../../src-shared/api/apply';
import type { Edit } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import { call } from '../../api';
import { openPlace, useWorkbench } from '../../store';
import { toast, toastError } from '../../ui';
import { useEditor } from '../editor-state';
import { editorReady, followMoves } from '../session';
import { findDocument } from './registry';

type Change = Applied['undo'];

const MOST_UNDOS = 50;

/** Undo in the editor no longer means these, or it could never get past them. */
const refused = new WeakSet<Change>();

export const lastChange = (): Change | undefined => useEditor.getState().changes.at(-1);

/** What Puppet's reading and the editor's have in common in any encoding. */
const asciiOf = (text: string): string => text.replace(/[^\n\t -~]/g, '');

/** Whether the file on screen is just as the last change left it, so that Undo in the editor means that change. */
export function showsLastChange(): boolean {
  const { activeFile = '', rev } = useWorkbench.getState();
  const change = lastChange();
  if (!change || refused.has(change)) return false;
  const left = change.files.find(({ path }) => path === activeFile)?.shown.before;
  const text = findDocument(activeFile, rev)?.model.getValue();
  return typeof left === 'string' && text !== undefined && asciiOf(left) === asciiOf(text);
}

async function requireWorkingTree(): Promise<void> {
  await editorReady();
  const { rev } = useWorkbench.getState();
  if (rev) throw new FailureError('read-only', `${rev} cannot be edited. Go back to the working tree first.`);
}

function send(change: { files: ProposedFile[]; emptied?: string[] }): Promise<Applied> {
  const moves = change.files.flatMap(({ path, movesTo }) =>
    movesTo === undefined ? [] : { from: path, to: movesTo },
  );
  return followMoves(moves, () => call('apply/files', change));
}

function remember({ isSaved, undo: change }: Applied, done: string): void {
  useEditor.setState(({ changes }) => ({ changes: [...changes, change].slice(-MOST_UNDOS) }));
  toast(isSaved ? `${done} and saved.` : `${done}. Save it together with your other unsaved edits.`, {
    tone: 'success',
    action: { label: 'Undo', run: () => undoChange(change).catch(toastError) },
  });
}

export async function undoChange(change: Change | undefined): Promise<void> {
  if (!change || !useEditor.getState().changes.includes(change)) return;
  await requireWorkingTree();
  await send(change).catch((error: unknown) => {
    refused.add(change);
    throw error;
  });
  useEditor.setState(({ changes }) => ({ changes: changes.filter((other) => other !== change) }));
}

/** `done` begins the message, as in "Fix applied". */
export async function applyFiles(files: ProposedFile[], done: string): Promise<void> {
  await requireWorkingTree();
  remember(await send({ files }), done);
}

export async function applyAndShow(edits: readonly Edit[], done: string): Promise<void> {
  await requireWorkingTree();
  remember(await call('apply/edits', { edits: [...edits] }), done);
  const [first] = edits;
  if (first) openPlace({ file: first.file, ...first.start });
}
