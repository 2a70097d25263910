import type { diffRequests } from '../../../src-shared/api/diff';
import type { NodeDiff } from '../../../src-shared/diff/change';
import { attempt } from '../../storage/disk-errors';
import type { Handlers } from './handler';
import { planComparison } from '../../engine/diff/plan';
import { Reviews } from '../reviews';
import { nodesToCompare, runComparison } from '../../engine/diff/run';

export const diffHandlers: Handlers<typeof diffRequests> = {
  async 'diff/run'(request, { codebase, signal, progress }) {
    const plan = await planComparison(codebase, request, signal);
    const nodes = await nodesToCompare(codebase, plan, request.nodes);
    const fromRev = plan.from.mergeBase ?? request.from.rev;
    progress({ kind: 'started', from: plan.from.label, to: plan.to.label, fromRev, total: nodes.length });
    const reviews = new Reviews(codebase);
    const { salt } = reviews;
    const onNode = (diff: NodeDiff): void => progress({ kind: 'node', diff });
    const {
      editedFiles,
      basis,
      nodes: diffs,
    } = await runComparison(codebase, plan, nodes, {
      signal,
      salt,
      usesCache: !request.fresh,
      onNode,
    });
    // If the store cannot be written, the old marks stay as they are.
    attempt(() => reviews.adoptGroupMarks(diffs, !request.nodes?.length));
    return { editedFiles, basis, setUp: plan.setUp };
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
