import type { ImportRequest, siteRequests } from '../../../src-shared/api/site';
import { restoreFacts } from '../../engine';
import { withoutTilde } from '../typed-paths';
import type { Handlers } from './handler';

function withHomeFolder(from: ImportRequest['from']): ImportRequest['from'] {
  if ('paths' in from) return { paths: from.paths.map(withoutTilde) };
  const [cacert, cert, key] = [from.cacert, from.cert, from.key].map((path) => path && withoutTilde(path));
  return { ...from, cacert, cert, key };
}

export const siteHandlers: Handlers<typeof siteRequests> = {
  'site/read': (_, { codebase }) => codebase.sites.current()?.summary ?? null,
  async 'site/import'(request, { codebase, signal, progress }) {
    const { importSite } = await import('../../engine/site/import');
    return importSite(
      { ...request, from: withHomeFolder(request.from) },
      { codebase, signal, progress: (each) => void progress(each) },
    );
  },
  'site/forget'(_, { codebase }) {
    codebase.sites.forget();
    restoreFacts(codebase);
    codebase.changed('settings');
    return null;
  },
};
