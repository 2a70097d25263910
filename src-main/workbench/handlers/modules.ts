import type { modulesRequests } from '../../../src-shared/api/modules';
import type { Handlers, Local, RequestContext } from './handler';
import { forgeAddress, setForgeAddress } from '../../engine';
import type { RemoteModules } from '../../engine/modules/remote';
import type { Installer } from '../../modules';

async function remote({ codebase, signal }: RequestContext, rev?: string): Promise<RemoteModules> {
  return (await import('../../engine/modules/remote')).RemoteModules.of(codebase, rev, signal);
}

async function installer({ engine, signal }: RequestContext): Promise<Installer> {
  return (await import('../../engine/modules/remote')).installerFor(engine.home, signal);
}

export const modulesHandlers: Handlers<typeof modulesRequests & Local<'modules'>> = {
  'modules/list': async ({ rev }, { codebase, signal }) => {
    const { modules, problems } = await codebase.run('modules/survey', await codebase.plainSnapshot(rev), {
      signal,
    });
    return { modules, problems };
  },
  'modules/install': async ({ rev, update = false }, context) =>
    (await remote(context, rev)).install(update, context.progress),
  'modules/news': async ({ rev }, context) => (await remote(context, rev)).news(),
  'modules/resolve': async ({ rev }, context) => (await remote(context, rev)).resolve(),
  'modules/try': async ({ name, version }, context) => (await remote(context)).prepareTrial(name, version),
  'modules/upstream': async ({ name, rev }, context) =>
    (await remote(context, rev)).differenceFromUpstream(name),
  'modules/stored': ({ query }, { engine, signal }) =>
    engine.run('modules/searchStored', { query }, { signal }),
  'modules/search-forge': async ({ query }, context) => (await installer(context)).forge().search(query),
  'modules/add': async ({ path }, context) => (await installer(context)).add(path),
  'modules/prune': async (choice, { engine, workbench }) => {
    const removed = await engine.run('modules/prune', choice);
    if (!choice.dryRun && workbench?.current()) workbench.codebase.changed('modules');
    return removed;
  },
  'modules/forge': ({ address }, { engine }) => {
    if (address !== undefined) setForgeAddress(engine.home, address);
    return forgeAddress(engine.home);
  },
};
