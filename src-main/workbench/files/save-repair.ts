import type { Repair } from '../../engine/check/repair';
import type { Codebase } from '../../engine/codebase';
import type { Snapshot } from '../../engine/snapshot';
import { FolderWriter } from './folder-writer';

/** Refuses a file that has changed on disk since `original` read it. */
export async function saveRepair(
  codebase: Codebase,
  original: Snapshot,
  { snapshot }: Repair,
): Promise<void> {
  const texts = Object.entries(snapshot.tree.overlay);
  const sources = await codebase.run('check/sources', { ...original, files: texts.map(([file]) => file) });
  const writer = new FolderWriter(original.tree.root);
  for (const [file, text] of texts) if (text !== null) writer.save(file, text, sources[file]?.id ?? null);
}
