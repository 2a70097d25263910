import { lazy, Suspense, type ReactNode } from 'react';
import { LoadingState } from '../ui';

export interface DiffEditorProps {
  /** Decides the highlighting. */
  path: string;
  before: string;
  after: string;
  /** One column. Otherwise there are two wherever they fit. */
  inline?: boolean;
}

const MonacoDiff = lazy(async () => ({ default: (await import('./monaco/monaco-diff')).MonacoDiff }));

/** A read-only comparison that fills its parent. Monaco is loaded when one is first shown. */
export function DiffEditor(props: DiffEditorProps): ReactNode {
  return (
    <Suspense fallback={<LoadingState />}>
      <MonacoDiff {...props} />
    </Suspense>
  );
}
