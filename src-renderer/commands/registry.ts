import type { LucideIcon } from 'lucide-react';
import { useEffect } from 'react';
import { create } from 'zustand';
import { closePopovers } from '../ui/popover';
import { toastError } from '../ui/toast';
import { matchesShortcut, spellShortcut, type Shortcut } from './shortcut';

export interface Command {
  /** A native menu's item runs the command that has its `MenuCommand` as id. */
  id: string;
  title: string;
  icon?: LucideIcon;
  /** The first is the one shown. */
  shortcuts?: Shortcut[];
  /** While this is false the command is not listed, and its keys are left alone. */
  when?: () => boolean;
  /** What it throws is shown to the user. */
  run: () => unknown;
}

const isMac = navigator.userAgent.includes('Mac');

const useRegistry = create<{ commands: readonly Command[] }>(() => ({ commands: [] }));

/** Lists commands in the palette and binds their keys. Returns the function that takes them away. */
export function registerCommands(added: readonly Command[]): () => void {
  useRegistry.setState(({ commands }) => ({ commands: [...commands, ...added] }));
  return () =>
    useRegistry.setState(({ commands }) => ({
      commands: commands.filter((command) => !added.includes(command)),
    }));
}

/** Registers commands for as long as a component is mounted. Keep the array stable. */
export function useCommands(commands: readonly Command[]): void {
  useEffect(() => registerCommands(commands), [commands]);
}

export const availableCommands = (): Command[] =>
  useRegistry.getState().commands.filter((command) => command.when?.() ?? true);

export async function runCommand(id: string): Promise<void> {
  try {
    await availableCommands()
      .find((command) => command.id === id)
      ?.run();
  } catch (error) {
    toastError(error);
  }
}

/** A command's keys as this platform spells them. */
export function shortcutOf(id: string): string | undefined {
  const shortcut = useRegistry.getState().commands.find((command) => command.id === id)?.shortcuts?.[0];
  return shortcut && spellShortcut(shortcut, isMac);
}

/** Sees keys before the editor does. An open dialog keeps the keyboard to itself. */
export function listenForShortcuts(): void {
  function onKeyDown(event: KeyboardEvent): void {
    // Windows reports AltGr, which types characters, as Control and Alt.
    if (event.getModifierState('AltGraph')) return;
    const command = availableCommands().find(({ shortcuts }) =>
      shortcuts?.some((shortcut) => matchesShortcut(event, shortcut, isMac)),
    );
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    if (document.querySelector('dialog[open]')) return;
    closePopovers();
    void runCommand(command.id);
  }
  window.addEventListener('keydown', onKeyDown, { capture: true });
}
