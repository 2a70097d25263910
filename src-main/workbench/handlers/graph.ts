import type { graphRequests } from '../../../src-shared/api/graph';
import type { Handlers, Local } from './handler';
import { DRAWING_TIME_LIMIT_MS } from '../../engine';

export const graphHandlers: Handlers<typeof graphRequests & Local<'graph'>> = {
  'graph/read': async (params, { codebase, signal }) =>
    codebase.run('graph/read', await codebase.target(params), { signal }),
  'graph/export': (params, { codebase, signal }) =>
    codebase.run('graph/draw', params, { signal, background: true, timeLimitMs: DRAWING_TIME_LIMIT_MS }),
  'graph/resolve': async ({ references, ...at }, { codebase, signal }) =>
    codebase.run('graph/resolve', { ...(await codebase.target(at)), references }, { signal }),
};
