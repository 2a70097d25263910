import { useEffect, useRef, type ReactNode } from 'react';
import styles from '../editor.module.css';
import { languageOf } from './languages';
import { COMMON_OPTIONS, monaco } from './setup';

/** Read-only text that keeps its scroll position while the text changes. */
export function TextViewer({ path, label, text }: { path: string; label: string; text: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);

  useEffect(() => {
    if (!host.current) return undefined;
    const options = { ...COMMON_OPTIONS, readOnly: true, folding: false, ariaLabel: label };
    const created = monaco.editor.create(host.current, { ...options, language: languageOf(path) });
    editor.current = created;
    return () => created.dispose();
  }, [path, label]);

  useEffect(() => {
    const view = editor.current?.saveViewState() ?? null;
    editor.current?.setValue(text);
    editor.current?.restoreViewState(view);
  }, [path, label, text]);

  return <div ref={host} className={styles.monaco} />;
}
