import type { upgradeRequests } from '../../../src-shared/api/upgrade';
import type { Handlers } from '../handler';

export const upgradeHandlers: Handlers<typeof upgradeRequests> = {};
