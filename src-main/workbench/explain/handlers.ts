import type { explainRequests } from '../../../src-shared/api/explain';
import type { Handlers } from '../handler';

export const explainHandlers: Handlers<typeof explainRequests> = {};
