import type { NodesProgress, overviewRequests } from '../../../src-shared/api/overview';
import type { Handlers, RequestContext } from './handler';
import { settingsHandlers } from './settings';
import type { Fleet } from '../../engine/fleet/each-node';
import { surveyOf } from '../../engine/overview/run';
import { queryOver } from '../../engine/query/run';
import { unusedIn } from '../../engine/unused/run';

const ROWS_SHOWN = 2000;

async function fleetAt(
  rev: string | undefined,
  { codebase, signal, progress }: RequestContext<NodesProgress>,
): Promise<Fleet> {
  const snapshot = await codebase.snapshot(rev);
  const { nodes } = await codebase.nodes(snapshot, { signal });
  return { codebase, snapshot, nodes, signal, progress };
}

export const overviewHandlers: Handlers<typeof overviewRequests> = {
  ...settingsHandlers,

  'overview/survey': ({ rev }, { codebase, signal, progress }) => surveyOf(codebase, rev, signal, progress),

  'overview/unused': async ({ rev, thirdParty }, context) =>
    unusedIn(await fleetAt(rev, context), thirdParty),

  'overview/query': async ({ rev, text }, context) =>
    queryOver(await fleetAt(rev, context), text, ROWS_SHOWN),

  'overview/lookup': async ({ key, merge, ...at }, { codebase, signal }) =>
    codebase.run('explain/lookupKey', { ...(await codebase.target(at)), key, merge }, { signal }),
};
