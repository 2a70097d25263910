import { lazy, Suspense, type ReactNode } from 'react';
import { LoadingState } from '../ui';
import type { DiffEditorProps } from './monaco/monaco-diff';

const MonacoDiff = lazy(async () => ({ default: (await import('./monaco/monaco-diff')).MonacoDiff }));

/** A read-only comparison that fills its parent. Monaco is loaded when one is first shown. */
export function DiffEditor(props: DiffEditorProps): ReactNode {
  return (
    <Suspense fallback={<LoadingState />}>
      <MonacoDiff {...props} />
    </Suspense>
  );
}
