import type { modulesRequests } from '../../../src-shared/api/modules';
import type { Handlers, RequestContext } from './handler';
import { forgeAddress, setForgeAddress } from '../../engine/modules/forge-setting';
import type { RemoteModules } from '../../engine/modules/remote';

async function remote({ codebase, signal }: RequestContext, rev?: string): Promise<RemoteModules> {
  return (await import('../../engine/modules/remote')).RemoteModules.of(codebase, rev, signal);
}

export const modulesHandlers: Handlers<typeof modulesRequests> = {
  'modules/list': async ({ rev }, { codebase, signal }) => {
    const { modules, problems } = await codebase.run('modules/survey', await codebase.plainSnapshot(rev), {
      signal,
    });
    return { modules, problems };
  },
  'modules/install': async ({ rev, update = false }, context) =>
    (await remote(context, rev)).install(update, context.progress),
  'modules/news': async ({ rev }, context) => (await remote(context, rev)).news(),
  'modules/resolve': async (_, context) => (await remote(context)).resolve(),
  'modules/try': async ({ name, version }, context) => (await remote(context)).prepareTrial(name, version),
  'modules/upstream': async ({ name, rev }, context) =>
    (await remote(context, rev)).differenceFromUpstream(name),
  'modules/stored': ({ query }, { codebase, signal }) =>
    codebase.run('modules/searchStored', { query }, { signal }),
  'modules/search-forge': async ({ query }, { workbench, signal }) =>
    (await import('../../engine/modules/remote'))
      .installerFor(workbench.engine.home, signal)
      .forge()
      .search(query),
  'modules/prune': async (choice, { codebase }) => {
    const removed = await codebase.run('modules/prune', choice);
    if (!choice.dryRun) codebase.changed('modules');
    return removed;
  },
  'modules/forge': ({ address }, { workbench }) => {
    if (address !== undefined) setForgeAddress(workbench.engine.home, address);
    return forgeAddress(workbench.engine.home);
  },
};
