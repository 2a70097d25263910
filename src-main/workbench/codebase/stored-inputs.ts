import { unwatchFile, watchFile } from 'node:fs';
import type { Codebase } from '../../engine';
import { ModuleRepository } from '../../modules';

const POLL_MS = 1000;

/**
 * Follows what other processes store for a codebase: modules, settings and the site's snapshot. It polls, since
 * their folders need not exist yet. Returns the function that stops it.
 */
export function followStoredInputs(codebase: Codebase): () => void {
  const followed: [folder: string, onChange: () => void][] = [
    [new ModuleRepository(codebase.engine.home).pinsFolder, () => codebase.changed('modules')],
    [codebase.store('settings').folder, () => codebase.reloadSettings()],
    [codebase.store('site').folder, () => codebase.changed('settings')],
  ];
  const stops = followed.map(([folder, onChange]) => {
    const listener = ({ ino }: { ino: number }, before: { ino: number }): void => {
      // A folder that is absent from the start is reported once.
      if (ino !== 0 || before.ino !== 0) onChange();
    };
    watchFile(folder, { interval: POLL_MS, persistent: false }, listener);
    return () => unwatchFile(folder, listener);
  });
  return () => stops.forEach((stop) => stop());
}
