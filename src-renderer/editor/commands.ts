import { ArrowLeft, ArrowRight, Save, SaveAll, Undo2, X } from 'lucide-react';
import type { Command } from '../commands/registry';
import { useWorkbench } from '../store';
import { findDocument } from './documents/registry';
import { useEditor } from './editor-state';
import { goBack, goForward } from './history';
import { closeTab, closeTabs, removeTab, saveFile, stepThroughTabs } from './tabs';

const activeFile = (): string => useWorkbench.getState().activeFile ?? '';

export function isEditing(): boolean {
  const { view, panes } = useWorkbench.getState();
  return view === 'explore' && panes.editor && activeFile() !== '';
}

async function saveAll(): Promise<void> {
  for (const path of useWorkbench.getState().unsavedFiles) await saveFile(path);
}

export async function revertFile(path: string): Promise<void> {
  if ((await findDocument(path)?.revert()) === false) removeTab(path);
}

export const FILE_COMMANDS: readonly Command[] = [
  {
    id: 'save',
    title: 'Save',
    icon: Save,
    shortcuts: ['Mod+S'],
    when: () => activeFile() !== '',
    run: () => saveFile(activeFile()),
  },
  { id: 'save-all', title: 'Save all', icon: SaveAll, shortcuts: ['Mod+Alt+S'], run: saveAll },
  {
    id: 'revert-file',
    title: 'Discard unsaved edits in this file',
    icon: Undo2,
    when: () => isEditing() && useWorkbench.getState().unsavedFiles.includes(activeFile()),
    run: () => revertFile(activeFile()),
  },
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
