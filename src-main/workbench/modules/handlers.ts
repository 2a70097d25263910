import type { modulesRequests } from '../../../src-shared/api/modules';
import type { Handlers } from '../handler';

export const modulesHandlers: Handlers<typeof modulesRequests> = {};
