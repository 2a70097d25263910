import { checkReport, repair, surveyNodes, type Codebase, type Repair, type Snapshot } from '../../engine';
import type { Handlers, Local } from './handler';

/** Refuses a file that has changed on disk since `original` read it. */
async function saveRepair(codebase: Codebase, original: Snapshot, { snapshot }: Repair): Promise<void> {
  const texts = Object.entries(snapshot.tree.overlay);
  const sources = await codebase.run('check/sources', { ...original, files: texts.map(([file]) => file) });
  const { FolderWriter } = await import('../files/folder-writer');
  const writer = new FolderWriter(original.tree.root);
  for (const [file, text] of texts) if (text !== null) writer.save(file, text, sources[file]?.id ?? null);
  if (texts.length > 0) codebase.changed('disk');
}

export const checkHandlers: Handlers<Local<'check'>> = {
  async 'check/run'({ nodes, rev, fix }, { codebase, progress }) {
    const original = await codebase.snapshot(rev);
    if (!fix) return checkReport(codebase, original, await surveyNodes(codebase, original, nodes));
    const repaired = await repair(codebase, original, nodes);
    await saveRepair(codebase, original, repaired);
    const { applied, refused, snapshot, survey } = repaired;
    await progress({ applied, refused });
    return checkReport(codebase, snapshot, survey);
  },
};
