import type { graphRequests } from '../../../src-shared/api/graph';
import type { Handlers } from './handler';
import { DRAWING_TIME_LIMIT_MS } from '../../engine/graph/limits';

export const graphHandlers: Handlers<typeof graphRequests> = {
  'graph/read': async (params, { codebase, signal }) =>
    codebase.run('graph/read', await codebase.target(params), { signal }),
  'graph/export': (params, { codebase, signal }) =>
    codebase.run('graph/draw', params, { signal, background: true, timeLimitMs: DRAWING_TIME_LIMIT_MS }),
};
