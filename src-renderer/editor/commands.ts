import { ArrowLeft, ArrowRight, Save, SaveAll, Undo2, X } from 'lucide-react';
import type { Command } from '../commands/registry';
import { useWorkbench } from '../store';
import { toast } from '../ui';
import { lastChange, showsLastChange, undoChange } from './documents/changes';
import { findDocument } from './documents/registry';
import { useEditor } from './editor-state';
import { goBack, goForward } from './history';
import { closeTab, closeTabs, removeTab, saveFile, stepThroughTabs } from './tabs';

const activeFile = (): string => useWorkbench.getState().activeFile ?? '';

export function isEditing(): boolean {
  const { view, panes } = useWorkbench.getState();
  return view === 'explore' && panes.editor && activeFile() !== '';
}

/** While a revision is shown, the edits of the working tree are out of sight, and are left alone. */
async function save(paths: readonly string[]): Promise<void> {
  const { rev } = useWorkbench.getState();
  if (rev) return toast(`${rev} is read-only. Go back to the working tree to save your edits.`);
  for (const path of paths) await saveFile(path);
}

function showsEdits(): boolean {
  const { rev, unsavedFiles } = useWorkbench.getState();
  return isEditing() && !rev && unsavedFiles.includes(activeFile());
}

export async function revertFile(path: string): Promise<void> {
  if ((await findDocument(path)?.buffer.revert()) === false) removeTab(path);
}

const UNDO_CHANGE = {
  title: 'Undo the last fix or rename',
  icon: Undo2,
  run: () => undoChange(lastChange()),
};

/** Otherwise the keys of Undo belong to the editor, or to the field that has the focus. */
const isChangeAtCursor = (): boolean =>
  document.activeElement?.matches('.native-edit-context, .inputarea') === true && showsLastChange();

export const FILE_COMMANDS: readonly Command[] = [
  {
    id: 'save',
    title: 'Save',
    icon: Save,
    shortcuts: ['Mod+S'],
    when: () => activeFile() !== '',
    run: () => save([activeFile()]),
  },
  {
    id: 'save-all',
    title: 'Save all',
    icon: SaveAll,
    shortcuts: ['Mod+Alt+S'],
    run: () => save(useWorkbench.getState().unsavedFiles),
  },
  {
    id: 'revert-file',
    title: 'Discard unsaved edits in this file',
    icon: Undo2,
    when: showsEdits,
    run: () => revertFile(activeFile()),
  },
  { ...UNDO_CHANGE, id: 'undo-change-at-cursor', shortcuts: ['Mod+Z'], when: isChangeAtCursor },
  { ...UNDO_CHANGE, id: 'undo-change', when: () => lastChange() !== undefined && !isChangeAtCursor() },
  {
    id: 'close-tab',
    title: 'Close tab',
    icon: X,
    // A browser keeps Mod+W for itself.
    shortcuts: ['Mod+Alt+W', 'Mod+W'],
    when: isEditing,
    run: () => closeTab(activeFile()),
  },
  {
    id: 'close-other-tabs',
    title: 'Close other tabs',
    when: isEditing,
    run: () => closeTabs(useEditor.getState().tabs.filter((path) => path !== activeFile())),
  },
  {
    id: 'close-all-tabs',
    title: 'Close all tabs',
    when: isEditing,
    run: () => closeTabs(useEditor.getState().tabs),
  },
  {
    id: 'next-tab',
    title: 'Next tab',
    shortcuts: ['Mod+Alt+PageDown'],
    when: isEditing,
    run: () => stepThroughTabs(1),
  },
  {
    id: 'previous-tab',
    title: 'Previous tab',
    shortcuts: ['Mod+Alt+PageUp'],
    when: isEditing,
    run: () => stepThroughTabs(-1),
  },
  {
    id: 'go-back',
    title: 'Go back',
    icon: ArrowLeft,
    shortcuts: [historyKey('ArrowLeft')],
    when: isEditing,
    run: goBack,
  },
  {
    id: 'go-forward',
    title: 'Go forward',
    icon: ArrowRight,
    shortcuts: [historyKey('ArrowRight')],
    when: isEditing,
    run: goForward,
  },
];

/** On a Mac, Alt with an arrow moves the cursor by a word. */
function historyKey(arrow: string): string {
  return navigator.userAgent.includes('Mac') ? `Ctrl+Alt+${arrow}` : `Alt+${arrow}`;
}
