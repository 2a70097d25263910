import type { compareRequests } from '../../../src-shared/api/compare';
import type { Handlers } from '../handler';

export const compareHandlers: Handlers<typeof compareRequests> = {};
