import type { validateRequests } from '../../../src-shared/api/validate';
import type { Handlers } from './handler';

export const validateHandlers: Handlers<typeof validateRequests> = {
  'validate/run': async ({ paths, rev }, { codebase, signal }) =>
    codebase.run('validate/validateFiles', { ...(await codebase.plainSnapshot(rev)), paths }, { signal }),
};
