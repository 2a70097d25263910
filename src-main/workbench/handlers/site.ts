import type { siteRequests } from '../../../src-shared/api/site';
import type { Handlers } from './handler';

export const siteHandlers: Handlers<typeof siteRequests> = {
  'site/read': (_, { codebase }) => codebase.sites.current()?.summary ?? null,
  async 'site/import'(request, { codebase, signal, progress }) {
    const { importSite } = await import('../../engine/site/import');
    return importSite(request, { codebase, signal, progress: (each) => void progress(each) });
  },
  'site/forget'(_, { codebase }) {
    codebase.sites.forget();
    codebase.changed('settings');
    return null;
  },
};
