import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { FileOnNode } from '../../src-shared/editor';
import type { OpenRequest } from '../store';
import type { Document } from './documents/document';
import { useEditor } from './editor-state';
import styles from './editor.module.css';
import { useEditorActions } from './features/actions';
import { useNodeMarks } from './features/node-marks';
import { noteCursor } from './history';
import { toPosition } from './monaco/ranges';
import { COMMON_OPTIONS, monaco } from './monaco/setup';

type Editor = monaco.editor.IStandaloneCodeEditor;

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ...COMMON_OPTIONS,
  model: null,
  wordBasedSuggestions: 'off',
  quickSuggestions: { other: true, strings: true, comments: false },
  // Enter at the end of a line of Puppet far more often means a new line.
  acceptSuggestionOnEnter: 'smart',
  renderValidationDecorations: 'on',
  renderLineHighlight: 'all',
};

export function CodeView({
  document,
  onNode,
}: {
  document: Document;
  onNode: FileOnNode | undefined;
}): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();

  useEffect(() => {
    if (!host.current) return undefined;
    const created = monaco.editor.create(host.current, OPTIONS);
    setEditor(created);
    return () => created.dispose();
  }, []);

  useEffect(() => editor && showDocument(editor, document), [editor, document]);

  const reveal = useEditor((state) => state.reveal);
  useEffect(() => {
    if (!editor || reveal?.place.file !== document.path) return;
    useEditor.setState({ reveal: undefined });
    revealPlace(editor, reveal);
  }, [editor, document, reveal]);

  useNodeMarks(editor, document, onNode);
  useEditorActions(editor);
  return <div ref={host} className={styles.monaco} />;
}

function showDocument(editor: Editor, document: Document): (() => void) | undefined {
  const { model, path, rev } = document;
  if (model.isDisposed()) return undefined;
  editor.setModel(model);
  editor.updateOptions({
    readOnly: document.isReadOnly,
    readOnlyMessage: { value: rev ? 'Only the working tree can be edited.' : 'This file is read-only.' },
    ariaLabel: path,
  });
  editor.restoreViewState(document.viewState);

  function noteView(): void {
    const position = editor.getPosition();
    if (editor.getModel() !== model || !position) return;
    document.viewState = editor.saveViewState();
    noteCursor({ file: path, ...toPosition(position) });
  }
  noteView();
  const listeners = [editor.onDidChangeCursorPosition(noteView), editor.onDidScrollChange(noteView)];
  return () => listeners.forEach((listener) => listener.dispose());
}

function revealPlace(editor: Editor, { place: { line, column }, focus }: OpenRequest): void {
  const model = editor.getModel();
  if (model && line !== undefined) {
    const { lineNumber } = model.validatePosition({ lineNumber: line, column: 1 });
    const position = {
      lineNumber,
      column: column ?? Math.max(model.getLineFirstNonWhitespaceColumn(lineNumber), 1),
    };
    editor.layout();
    editor.setPosition(position);
    editor.revealPositionInCenterIfOutsideViewport(position, monaco.editor.ScrollType.Immediate);
    markArrival(editor, position);
  }
  if (focus) editor.focus();
}

/** Tints the line until the cursor next moves. */
function markArrival(editor: Editor, position: monaco.IPosition): void {
  const mark = editor.createDecorationsCollection([
    {
      range: monaco.Range.fromPositions(position),
      options: { isWholeLine: true, className: styles.arrival },
    },
  ]);
  const listener = editor.onDidChangeCursorPosition(() => {
    mark.clear();
    listener.dispose();
  });
}
