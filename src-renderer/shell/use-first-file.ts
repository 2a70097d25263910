import { useEffect, useRef } from 'react';
import { isError, type Place } from '../../src-shared/diagnostic';
import { catalogOf, diagnosticsOf, openPlace, useWorkbench, type WorkbenchState } from '../store';
import { toastError } from '../ui';

/** The first error, or else the first thing that the node's own code declares. */
function startingPlace(state: WorkbenchState): Place | undefined {
  const hasFile = ({ file }: Place): boolean => file !== undefined;
  const place =
    diagnosticsOf(state).filter(isError).find(hasFile) ?? catalogOf(state)?.resources.find(hasFile);
  return place && { file: place.file, line: place.line };
}

async function openFirstFile(): Promise<void> {
  const { editorReady } = await import('../editor/session');
  await editorReady();
  const state = useWorkbench.getState();
  const place = startingPlace(state);
  const isUntouched = !state.activeFile && !state.openRequest;
  if (place && isUntouched && state.view === 'explore' && state.panes.editor)
    openPlace(place, { focus: false });
}

/** Someone new to a codebase does not know which file to open, so the editor does not start empty. */
export function useFirstFile(): void {
  const isDue = useWorkbench(
    ({ view, panes, compilation }) => view === 'explore' && panes.editor && compilation !== undefined,
  );
  const tried = useRef(false);
  useEffect(() => {
    if (!isDue || tried.current) return;
    tried.current = true;
    openFirstFile().catch(toastError);
  }, [isDue]);
}
