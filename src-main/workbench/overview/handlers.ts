import type { overviewRequests } from '../../../src-shared/api/overview';
import type { Handlers } from '../handler';

export const overviewHandlers: Handlers<typeof overviewRequests> = {};
