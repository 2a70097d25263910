import type { codebaseRequests } from '../../../src-shared/api/codebase';
import type { PageHandlers, RequestContext } from './handler';
import type { Store } from '../../storage/store';
import { exampleFolder, listExamples } from '../codebase/examples';
import { forgetCodebase, recentCodebases } from '../codebase/recent';

const stateOf = (scope: 'user' | 'codebase', context: RequestContext): Store<unknown> =>
  (scope === 'user' ? context.engine.home : context.codebase).store('state');

export const codebaseHandlers: PageHandlers<typeof codebaseRequests> = {
  'welcome/list': (_, { workbench }) => ({
    recent: recentCodebases(workbench.engine.home),
    examples: listExamples(),
  }),
  'welcome/forget': ({ root }, { workbench }) => {
    forgetCodebase(workbench.engine.home, root);
    return null;
  },
  'codebase/open': ({ path }, { workbench }) => workbench.open(path),
  'codebase/open-example': async ({ id }, { workbench }) =>
    workbench.open(await exampleFolder(workbench.engine.home, id)),
  'codebase/current': (_, { workbench }) => workbench.current(),
  'codebase/close': (_, { workbench }) => {
    workbench.closeCodebase();
    return null;
  },
  'codebase/revisions': async (_, { codebase }) => (await codebase.repository()).revisions(),
  'state/read': ({ scope, key }, context) => stateOf(scope, context).get(key) ?? null,
  'state/write': ({ scope, key, value }, context) => {
    stateOf(scope, context).set(key, value);
    return null;
  },
};
