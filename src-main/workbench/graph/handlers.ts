import type { graphRequests } from '../../../src-shared/api/graph';
import type { Handlers } from '../handler';

export const graphHandlers: Handlers<typeof graphRequests> = {};
