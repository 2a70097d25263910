import { useCallback, useEffect } from 'react';
import { labelOf, type Diagnostic, type Place } from '../../../src-shared/diagnostic';
import { problemMarks } from '../../../src-shared/problem-marks';
import { call } from '../../api';
import { diagnosticsOf, useWorkbench } from '../../store';
import { useAsync } from '../../ui';
import type { Document } from '../documents/document';
import { monaco } from '../monaco/setup';

/** One place in a file at which a diagnostic shows. */
export interface Mark {
  readonly range: monaco.Range;
  readonly message: string;
  readonly diagnostic: Diagnostic;
}

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  'not evaluated': monaco.MarkerSeverity.Warning,
  warning: monaco.MarkerSeverity.Warning,
  hint: monaco.MarkerSeverity.Info,
};

/** With the version of the text that they were made for. */
const marksOf = new WeakMap<monaco.editor.ITextModel, { marks: Mark[]; version: number }>();

/** None once the text has changed, since a fix's positions would then be wrong. */
export function currentMarks(model: monaco.editor.ITextModel): readonly Mark[] {
  const known = marksOf.get(model);
  return known?.version === model.getVersionId() ? known.marks : [];
}

/** Shows the chosen node's problems, and the file's own even if that node never loads it. */
export function useMarkers(document: Document): void {
  const ofNode = useWorkbench(diagnosticsOf);
  const isCompiling = useWorkbench((state) => state.compiling);
  const inputsVersion = useWorkbench((state) => state.inputsVersion);
  const load = useCallback(
    async (signal: AbortSignal) => {
      const { path, rev, model } = document;
      const version = model.isDisposed() ? 0 : model.getVersionId();
      const { diagnostics } = await call('editor/structure', { path, rev }, { signal });
      return { document, version, diagnostics };
    },
    [document],
  );
  const { value: own } = useAsync(load, inputsVersion);

  useEffect(() => {
    const { model } = document;
    if (isCompiling || own?.document !== document || model.isDisposed()) return;
    if (own.version !== model.getVersionId()) return;
    const marks = problemMarks(document.path, ofNode, own.diagnostics).map(({ place, ...mark }) => ({
      ...mark,
      range: firstLineOf(place, model),
    }));
    marksOf.set(model, { marks, version: own.version });
    monaco.editor.setModelMarkers(model, 'catwalk', marks.map(toMarker));
  }, [document, ofNode, own, isCompiling]);
}

/** Underlining all of a long declaration would hide it. */
function firstLineOf(place: Place, model: monaco.editor.ITextModel): monaco.Range {
  const line = Math.min(place.line ?? 1, model.getLineCount());
  const start = place.column ?? model.getLineFirstNonWhitespaceColumn(line);
  const end = (place.endLine === place.line && place.endColumn) || model.getLineMaxColumn(line);
  return model.validateRange(new monaco.Range(line, start, line, end));
}

const toMarker = ({ range, message, diagnostic }: Mark): monaco.editor.IMarkerData => ({
  ...range.toJSON(),
  message: [message, ...(diagnostic.notes ?? [])].join('\n'),
  severity: SEVERITIES[labelOf(diagnostic)],
  code: diagnostic.code,
});
