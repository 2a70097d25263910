import type { overviewRequests } from '../../../src-shared/api/overview';
import type { Handlers } from './handler';
import { queryOver, surveyOf, unusedIn } from '../../engine';
import { fleetOf } from './fleet';

const ROWS_SHOWN = 2000;

export const overviewHandlers: Handlers<typeof overviewRequests> = {
  'overview/survey': (at, { codebase, signal, progress }) => surveyOf(codebase, at, signal, progress),

  'overview/unused': async ({ thirdParty, ...at }, context) =>
    unusedIn(await fleetOf(at, context), thirdParty),

  'overview/query': async ({ text, maxRows = ROWS_SHOWN, ...at }, context) =>
    queryOver(await fleetOf(at, context), text, maxRows),

  'overview/lookup': async ({ key, merge, ...at }, { codebase, signal }) =>
    codebase.run('explain/lookupKey', { ...(await codebase.target(at)), key, merge }, { signal }),
};
