import type { diffRequests } from '../../../src-shared/api/diff';
import { attempt } from '../../storage/disk-errors';
import type { Handlers } from './handler';
import { nodesToCompare, planComparison, runComparison, shareOf } from '../../engine';
import { Reviews } from '../reviews';

export const diffHandlers: Handlers<typeof diffRequests> = {
  async 'diff/run'({ shard, asOctocatalog, ...request }, { codebase, workbench, signal, progress }) {
    const plan = await planComparison(codebase, request, signal);
    const all = await nodesToCompare(codebase, plan, request.nodes);
    const names = shard ? shareOf(all, shard) : all;
    const fromRev = plan.from.mergeBase ?? request.from.rev;
    progress({ kind: 'started', from: plan.from.label, to: plan.to.label, fromRev, total: names.length });
    const reviews = workbench && new Reviews(codebase);
    const { nodes, ...summary } = await runComparison(codebase, plan, names, {
      signal,
      salt: reviews?.salt,
      asOctocatalog,
      onNode: (diff, entries) => progress({ kind: 'node', diff, entries }),
    });
    // If the store cannot be written, the old marks stay as they are.
    attempt(() => reviews?.adoptGroupMarks(nodes, !request.nodes?.length && !shard));
    return summary;
  },
  'diff/graph': async ({ node, ...request }, { codebase, signal }) =>
    codebase.run('diff/graph', { plan: await planComparison(codebase, request), node }, { signal }),
  async 'diff/file'({ path, reveal = false, ...request }, { codebase, signal }) {
    const { from, to } = await planComparison(codebase, request);
    return codebase.run(
      'diff/fileOnBothSides',
      { from: from.snapshot.tree, to: to.snapshot.tree, path, reveal: reveal || to.snapshot.showSensitive },
      { signal },
    );
  },
  'diff/reviewed': (_, { codebase }) => new Reviews(codebase).keys,
  'diff/review'({ keys, reviewed }, { codebase }) {
    new Reviews(codebase).mark(keys, reviewed);
    return null;
  },
};
