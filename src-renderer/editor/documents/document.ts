import { useWorkbench } from '../../store';
import { useEditor } from '../editor-state';
import { languageOf } from '../monaco/languages';
import { monaco } from '../monaco/setup';
import { isSameText, type Collision, type FileBuffer } from './file-buffer';

export const uriOf = (path: string, rev: string | undefined): monaco.Uri =>
  monaco.Uri.from({ scheme: 'catwalk', path: `/${encodeURIComponent(path)}`, query: rev });

/** Shows a buffer in Monaco and in the window's state. */
export class Document {
  readonly path: string;
  readonly rev: string | undefined;
  readonly model: monaco.editor.ITextModel;
  viewState: monaco.editor.ICodeEditorViewState | null = null;

  constructor(readonly buffer: FileBuffer) {
    this.path = buffer.address.path;
    this.rev = buffer.address.rev;
    this.model = monaco.editor.createModel(buffer.text, languageOf(this.path), uriOf(this.path, this.rev));
    this.model.detectIndentation(true, 2);
    this.model.onDidChangeContent(() => buffer.edit(this.model.getValue()));
    buffer.onChange = () => this.show();
    this.show();
  }

  get isReadOnly(): boolean {
    return this.buffer.isReadOnly;
  }

  get isUnsaved(): boolean {
    return this.buffer.isUnsaved;
  }

  /** False if nothing is left to show. */
  refresh(): Promise<boolean> {
    return this.buffer.refresh();
  }

  /** False if a collision has to be settled first. */
  save(): Promise<boolean> {
    return this.buffer.save();
  }

  /** Lets go of the text here. Any draft stays with the service. */
  dispose(): void {
    this.buffer.onChange = () => {};
    this.mark(false, undefined);
    this.model.dispose();
  }

  private show(): void {
    const { text, isUnsaved, collision } = this.buffer;
    if (!isSameText(text, this.model.getValue())) replaceText(this.model, text);
    this.mark(isUnsaved, collision);
  }

  private mark(isUnsaved: boolean, collision: Collision | undefined): void {
    const { path, rev } = this;
    if (rev !== undefined) return;
    const { unsavedFiles } = useWorkbench.getState();
    if (isUnsaved !== unsavedFiles.includes(path)) {
      const others = unsavedFiles.filter((other) => other !== path);
      useWorkbench.setState({ unsavedFiles: isUnsaved ? [...others, path] : others });
    }
    const { collisions } = useEditor.getState();
    if (collisions[path] !== collision)
      useEditor.setState({ collisions: { ...collisions, [path]: collision } });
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
