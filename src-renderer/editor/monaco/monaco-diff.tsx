import { useEffect, useRef, type ReactNode } from 'react';
import styles from '../editor.module.css';
import { languageOf } from './languages';
import { COMMON_OPTIONS, monaco } from './setup';

export interface DiffEditorProps {
  /** Decides the highlighting. */
  path: string;
  before: string;
  after: string;
  /** One column. Otherwise there are two wherever they fit. */
  inline?: boolean;
}

export function MonacoDiff({ path, before, after, inline = false }: DiffEditorProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!host.current) return undefined;
    const editor = monaco.editor.createDiffEditor(host.current, {
      ...COMMON_OPTIONS,
      readOnly: true,
      renderSideBySide: !inline,
      renderSideBySideInlineBreakpoint: 640,
      renderOverviewRuler: false,
      renderGutterMenu: false,
      // In a managed file, a change of white space is a change.
      ignoreTrimWhitespace: false,
      hideUnchangedRegions: { enabled: true, contextLineCount: 4 },
    });
    const original = monaco.editor.createModel(before, languageOf(path));
    const modified = monaco.editor.createModel(after, languageOf(path));
    const comparison = editor.createViewModel({ original, modified });
    editor.setModel(comparison);
    // Monaco ignores these among the options that it is created with.
    const labels: monaco.editor.IDiffEditorConstructionOptions = {
      originalAriaLabel: `${path} before`,
      modifiedAriaLabel: `${path} after`,
    };
    editor.updateOptions(labels);
    return () => {
      editor.setModel(null);
      for (const part of [comparison, editor, original, modified]) part.dispose();
    };
  }, [path, before, after, inline]);

  return <div ref={host} className={styles.monaco} />;
}
