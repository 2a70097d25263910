import type { questionsRequests } from '../../../src-shared/api/questions';
import { describeWorkingTree } from '../../../src-shared/graph/legend';
import { descriptionOf, effectOfDeleting, handbookOf, historyOf, usesIn, valuesIn } from '../../engine';
import { fleetOf } from './fleet';
import type { Handlers } from './handler';

export const questionsHandlers: Handlers<typeof questionsRequests> = {
  'questions/describe': async ({ name, ...at }, context) => descriptionOf(await fleetOf(at, context), name),

  async 'questions/handbook'({ pictures, ...at }, context) {
    const [fleet, { name, git }] = await Promise.all([fleetOf(at, context), context.codebase.info()]);
    const commit = fleet.snapshot.tree.revision?.commit;
    const revision = commit ? `revision ${at.rev} (${commit.slice(0, 7)})` : describeWorkingTree(git);
    return { name, revision, ...(await handbookOf(fleet, pictures)) };
  },

  'questions/uses': async ({ name, kind, ...at }, context) =>
    usesIn(await fleetOf(at, context), { name, kind }),

  'questions/deletion': async ({ name, kind, ...at }, context) =>
    effectOfDeleting(await fleetOf(at, context), { name, kind }),

  'questions/values': async ({ key, merge, ...at }, context) =>
    valuesIn(await fleetOf(at, context), { key, merge }),

  'questions/file': async ({ path, ...at }, { codebase, signal }) =>
    codebase.run('content/fileOnNode', { ...(await codebase.target(at)), path }, { signal }),

  'questions/history': (question, { codebase, signal, progress }) =>
    historyOf(codebase, question, { signal, onEntry: progress }),
};
