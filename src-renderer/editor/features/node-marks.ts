/** What the chosen node made of the file: dimmed code, Hiera's verdicts, and the resource under the cursor. */
import { useEffect } from 'react';
import type { FileOnNode, KeyVerdict } from '../../../src-shared/editor';
import { selectResource, useWorkbench } from '../../store';
import { classNames } from '../../ui';
import type { Document } from '../documents/document';
import styles from '../editor.module.css';
import { toMonacoRange } from '../monaco/ranges';
import { monaco } from '../monaco/setup';
import { plainText } from './hover-text';

type Editor = monaco.editor.IStandaloneCodeEditor;
type Decoration = monaco.editor.IModelDeltaDecoration;

const VERDICT_SIGNS = { wins: '✓', merged: '+', shadowed: '✗', unused: '○' };

const DIMMED: monaco.editor.IModelDecorationOptions = {
  inlineClassName: styles.inactive,
  linesDecorationsClassName: styles.inactiveLine,
  stickiness: monaco.editor.TrackedRangeStickiness.NeverGrowsWhenTypingAtEdges,
};

export function useNodeMarks(
  editor: Editor | undefined,
  document: Document,
  onNode: FileOnNode | undefined,
): void {
  useEffect(() => {
    const { model } = document;
    if (!editor || !onNode || model.isDisposed()) return undefined;
    const decorations = editor.createDecorationsCollection([
      ...onNode.inactive.map(({ range, reason }) => ({
        range: toMonacoRange(range),
        options: { ...DIMMED, hoverMessage: plainText(reason) },
      })),
      ...onNode.keys.flatMap((key) => decorateKey(key, model)),
    ]);
    // The cursor may have come to rest before this answer did.
    const cursor = editor.getPosition();
    const isOwnSelection = (useWorkbench.getState().selection?.by ?? 'editor') === 'editor';
    if (cursor && editor.hasTextFocus() && isOwnSelection) selectResourceAt(cursor, onNode);
    const listener = editor.onDidChangeCursorPosition(({ position, source }) => {
      if (source === 'mouse' || source === 'keyboard') selectResourceAt(position, onNode);
    });
    return () => {
      listener.dispose();
      decorations.clear();
    };
  }, [editor, document, onNode]);
}

function decorateKey({ range, verdict, label }: KeyVerdict, model: monaco.editor.ITextModel): Decoration[] {
  const lineEnd = model.validatePosition({ lineNumber: range.start.line, column: Number.MAX_SAFE_INTEGER });
  const after = {
    content: `  ${VERDICT_SIGNS[verdict]} ${label}`,
    inlineClassName: classNames(styles.verdict, styles[verdict]),
    inlineClassNameAffectsLetterSpacing: true,
    cursorStops: monaco.editor.InjectedTextCursorStops.None,
  };
  const note = { range: monaco.Range.fromPositions(lineEnd), options: { after, showIfCollapsed: true } };
  const dimming = { range: toMonacoRange(range), options: DIMMED };
  return verdict === 'shadowed' ? [note, dimming] : [note];
}

/** The list runs from outer to inner, so the last match is the closest. */
function selectResourceAt(position: monaco.IPosition, { resources }: FileOnNode): void {
  const found = resources.findLast(({ range }) =>
    monaco.Range.containsPosition(toMonacoRange(range), position),
  );
  const selected = useWorkbench.getState().selection?.ref;
  if (found && !found.refs.includes(selected ?? '')) selectResource(found.refs[0], 'editor');
}
