import { checkReport, repair, surveyNodes } from '../../engine';
import type { Handlers, Local } from './handler';

export const checkHandlers: Handlers<Local<'check'>> = {
  async 'check/run'({ nodes, rev, fix, files, since }, { codebase, progress }) {
    const original = await codebase.snapshot(rev);
    const scope = { files, since: since === undefined ? undefined : await codebase.snapshot(since) };
    if (!fix) return checkReport(codebase, original, await surveyNodes(codebase, original, nodes), scope);
    const repaired = await repair(codebase, original, nodes);
    const { saveProposal } = await import('../files/save-proposal');
    saveProposal(codebase, { before: repaired.before, after: repaired.snapshot.tree.overlay });
    const { applied, refused, snapshot, survey } = repaired;
    await progress({ applied, refused });
    return checkReport(codebase, snapshot, survey, scope);
  },
};
