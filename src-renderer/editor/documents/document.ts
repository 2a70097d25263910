import type { Draft, FileText } from '../../../src-shared/api/files';
import { FailureError } from '../../../src-shared/failure';
import { api } from '../../api';
import { useWorkbench } from '../../store';
import { compileAfter } from '../../store/compile-loop';
import { toastError } from '../../ui';
import { useEditor, type Collision } from '../editor-state';
import { languageOf } from '../monaco/languages';
import { monaco } from '../monaco/setup';

/** The file's text, or undefined if there is no such file. */
export async function readFile(path: string, rev?: string): Promise<FileText | undefined> {
  const outcome = await api.request('files/read', { path, rev });
  if (outcome.ok) return outcome.value;
  if (outcome.failure.code === 'no-such-file') return undefined;
  throw new FailureError(outcome.failure.code, outcome.failure.message);
}

export const isSameText = (one: string, other: string): boolean =>
  one === other || one.replace(/\r\n?/g, '\n') === other.replace(/\r\n?/g, '\n');

export const uriOf = (path: string, rev: string | undefined): monaco.Uri =>
  monaco.Uri.from({ scheme: 'catwalk', path: `/${encodeURIComponent(path)}`, query: rev });

/**
 * One file's text in the editor. Every change goes to the service at once as a draft, so that compiles see
 * it and no crash can lose it.
 */
export class Document {
  readonly model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null = null;
  isUnsaved = false;
  /** The latest draft, until the service says that it is stored. */
  private unstored: Draft | undefined;

  /** The file that the edits began from: undefined if there was none, without text if it is gone since. */
  private base: { contentId: string; text?: string } | undefined;
  /** Saves and reloads take turns, so that a save is never mistaken for someone else's change. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly path: string,
    readonly rev: string | undefined,
    private file: FileText | undefined,
    draft?: Draft,
  ) {
    this.base = file;
    this.model = monaco.editor.createModel(
      draft?.text ?? file?.text ?? '',
      languageOf(path),
      uriOf(path, rev),
    );
    this.model.detectIndentation(true, 2);
    this.model.onDidChangeContent(() => this.syncDraft());
    if (draft) this.resume(draft);
  }

  get isReadOnly(): boolean {
    return this.rev !== undefined || (this.file?.readOnly ?? false);
  }

  /** Whether leaving the page could lose edits, as while the disk is full or the connection is down. */
  get isAtRisk(): boolean {
    return this.isUnsaved && this.unstored !== undefined;
  }

  /** Writes the text, unless the file has changed meanwhile: that is shown as a collision. True if saved. */
  save({ overwrite = false } = {}): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isUnsaved) return true;
      const text = this.model.getValue();
      const baseId = this.base?.contentId ?? null;
      const outcome = await api.request('files/save', { path: this.path, text, baseId, overwrite });
      if (!outcome.ok) {
        const { code, message } = outcome.failure;
        if (code !== 'changed-on-disk') throw new FailureError(code, message);
        await this.compareWithDisk();
        return false;
      }
      this.rebase({ readOnly: false, ...this.file, text, ...outcome.value });
      return true;
    });
  }

  /** Takes up a change on disk, or asks about it if there are unsaved edits. False if nothing is left to show. */
  refresh(): Promise<boolean> {
    return this.inTurn(() => this.compareWithDisk());
  }

  /** Goes back to what is on disk, as a step that can be undone. False if no file is there. */
  revert(): Promise<boolean> {
    return this.inTurn(async () => {
      const file = await readFile(this.path);
      if (file) this.adopt(file);
      else this.discard();
      return file !== undefined;
    });
  }

  /** Settles a collision in favour of the editor's text, which the next save then writes. */
  keepEdits(): void {
    this.rebase(this.file);
  }

  discard(): void {
    if (this.isUnsaved) void api.request('drafts/discard', { path: this.path });
    this.dispose();
  }

  /** Lets go of the text here. Any draft stays with the service. */
  dispose(): void {
    this.setCollision(undefined);
    this.setUnsaved(false);
    this.model.dispose();
  }

  /** Sends the draft again, after the connection was lost. */
  syncDraft(): void {
    if (this.isReadOnly || this.model.isDisposed()) return;
    const { path, base } = this;
    const text = this.model.getValue();
    const isUnsaved = base?.text === undefined || !isSameText(base.text, text);
    if (isUnsaved) void this.store({ path, text, baseId: base?.contentId ?? null });
    else void api.request('drafts/discard', { path });
    this.setUnsaved(isUnsaved);

    // With the edits undone there is nothing left to collide with.
    if (!isUnsaved && this.file?.contentId !== base?.contentId) void this.refresh().catch(toastError);
  }

  private async store(draft: Draft): Promise<void> {
    this.unstored = draft;
    const outcome = await compileAfter(api.request('drafts/set', draft));
    if (outcome.ok && this.unstored === draft) this.unstored = undefined;
    if (!outcome.ok && outcome.failure.code !== 'disconnected') toastError(outcome.failure.message);
  }

  private resume(draft: Draft): void {
    const { file } = this;
    if (file && isSameText(file.text, draft.text)) return this.syncDraft();
    this.setUnsaved(true);
    if (draft.baseId === (file?.contentId ?? null)) return;
    this.base = draft.baseId === null ? undefined : { contentId: draft.baseId };
    this.setCollision(file ?? 'deleted');
  }

  private async compareWithDisk(): Promise<boolean> {
    const file = await readFile(this.path, this.rev);
    if (this.model.isDisposed()) return false;
    this.file = file;
    if (file?.contentId === this.base?.contentId) this.setCollision(undefined);
    else if (file && (!this.isUnsaved || isSameText(file.text, this.model.getValue()))) this.adopt(file);
    else if (this.isUnsaved) this.setCollision(file ?? 'deleted');
    return file !== undefined || this.isUnsaved;
  }

  private adopt(file: FileText): void {
    this.file = this.base = file;
    replaceText(this.model, file.text);
    this.rebase(file);
  }

  private rebase(file: FileText | undefined): void {
    this.file = this.base = file;
    this.setCollision(undefined);
    this.syncDraft();
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private setUnsaved(isUnsaved: boolean): void {
    if (isUnsaved === this.isUnsaved) return;
    this.isUnsaved = isUnsaved;
    useWorkbench.setState(({ unsavedFiles }) => {
      const others = unsavedFiles.filter((path) => path !== this.path);
      return { unsavedFiles: isUnsaved ? [...others, this.path] : others };
    });
  }

  private setCollision(collision: Collision | undefined): void {
    if (this.rev !== undefined || useEditor.getState().collisions[this.path] === collision) return;
    useEditor.setState(({ collisions }) => ({ collisions: { ...collisions, [this.path]: collision } }));
  }
}

/** Replaces only the lines that differ, so that the cursor and the scroll position stay where they are. */
function replaceText(model: monaco.editor.ITextModel, text: string): void {
  const before = model.getLinesContent();
  const after = text.split(/\r\n|\r|\n/);
  const shared = Math.min(before.length, after.length) - 1;
  let head = 0;
  while (head < shared && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shared - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  const lastLine = before.length - tail;
  const range = new monaco.Range(head + 1, 1, lastLine, model.getLineMaxColumn(lastLine));
  model.pushStackElement();
  model.pushEditOperations(
    null,
    [{ range, text: after.slice(head, after.length - tail).join('\n') }],
    () => null,
  );
  model.pushEOL(
    text.includes('\r\n') ? monaco.editor.EndOfLineSequence.CRLF : monaco.editor.EndOfLineSequence.LF,
  );
  model.pushStackElement();
}
