/** Carries a fix or a rename into the files and into the unsaved text. */
import { randomUUID } from 'node:crypto';
import type { Applied, ProposedFile, TextVersions } from '../../../src-shared/api/apply';
import type { Draft } from '../../../src-shared/api/files';
import { FailureError } from '../../../src-shared/failure';
import { bytesOfString, savedText, stringOfBytes } from '../../source';
import { attempt } from '../../storage/disk-errors';
import type { Drafts } from './drafts';
import type { FolderWriter } from './folder-writer';
import { changeOf, idOfText } from './save-proposal';

/** A file, and what is to become of its unsaved text. */
interface Checked extends ProposedFile {
  readonly draft: Draft | undefined;
  readonly nextDraft: Omit<Draft, 'id'> | undefined;
}

const refusal = (path: string, what: string): FailureError =>
  new FailureError('changed-on-disk', `${path} ${what}, so nothing was changed.`);

const inEditor = (text: string): string => savedText(bytesOfString(text));

/** The editor has one kind of line end for a whole file. */
const isSameText = (one: string, other: string): boolean =>
  one.replaceAll('\r\n', '\n') === other.replaceAll('\r\n', '\n');

function check(writer: FolderWriter, drafts: Drafts, file: ProposedFile): Checked {
  const { path, movesTo, shown, saved } = file;
  const bytes = writer.read(path);
  const onDisk = bytes ? stringOfBytes(bytes) : null;
  const [draft, rival] = drafts.below(path);
  if (rival) throw refusal(path, 'has different unsaved text in two windows');
  if (movesTo !== undefined && drafts.below(movesTo).length > 0) throw refusal(movesTo, 'has unsaved text');
  if (saved && (saved.before !== onDisk || (draft && draft.baseId !== idOfText(onDisk))))
    throw refusal(path, 'has changed on disk');
  if (!draft && shown.before !== onDisk) throw refusal(path, 'has changed on disk');
  if (draft && (shown.before === null || !isSameText(draft.text, inEditor(shown.before)))) {
    throw refusal(path, 'has been edited meanwhile');
  }

  const disk = saved ? saved.after : onDisk;
  if (shown.after === disk) return { ...file, draft, nextDraft: undefined };
  if (shown.after === null) throw refusal(path, 'has been saved meanwhile');
  const text = inEditor(shown.after);
  if (disk !== null && isSameText(text, inEditor(disk))) return { ...file, draft, nextDraft: undefined };
  const baseId = draft && !saved ? draft.baseId : idOfText(disk);
  return { ...file, draft, nextDraft: { path: movesTo ?? path, text, baseId } };
}

const swapped = ({ before, after }: TextVersions): TextVersions => ({ before: after, after: before });

const reversed = ({ path, movesTo, shown, saved }: ProposedFile): ProposedFile => ({
  path: movesTo ?? path,
  movesTo: movesTo === undefined ? undefined : path,
  shown: swapped(shown),
  saved: saved && swapped(saved),
});

export function applyChange(writer: FolderWriter, drafts: Drafts, files: readonly ProposedFile[]): Applied {
  drafts.reload();
  const checked = files.map((file) => check(writer, drafts, file));
  const changes = files.flatMap(({ path, movesTo, saved }) =>
    saved ? { ...changeOf(path, saved), movesTo } : [],
  );
  const emptied = writer.write(changes);
  // A draft that cannot be stored still takes effect, and is stored again before the codebase is let go of.
  for (const { draft, nextDraft } of checked) {
    const replaced = draft ? [draft.id] : [];
    if (nextDraft) attempt(() => drafts.set({ ...nextDraft, id: randomUUID() }, replaced));
    else if (draft) attempt(() => drafts.discard(replaced));
  }
  return { isSaved: changes.length > 0, undo: { files: files.map(reversed), emptied } };
}
