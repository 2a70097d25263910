import { checkReport, repair, surveyNodes } from '../../engine';
import type { Handlers, Local } from './handler';

export const checkHandlers: Handlers<Local<'check'>> = {
  async 'check/run'({ nodes, rev, fix }, { codebase, progress }) {
    const original = await codebase.snapshot(rev);
    if (!fix) return checkReport(codebase, original, await surveyNodes(codebase, original, nodes));
    const repaired = await repair(codebase, original, nodes);
    const { saveProposal } = await import('../files/save-proposal');
    saveProposal(codebase, { before: repaired.before, after: repaired.snapshot.tree.overlay });
    const { applied, refused, snapshot, survey } = repaired;
    await progress({ applied, refused });
    return checkReport(codebase, snapshot, survey);
  },
};
