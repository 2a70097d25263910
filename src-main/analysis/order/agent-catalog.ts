import type { Compilation } from '../../compiler/model';
import { type AgentCatalog, coreType } from '../../compiler/resource-types';
import type { OrderNode } from './graph';

export function osFamilyOf({ node: { facts } }: Compilation): string {
  const { os, osfamily } = facts;
  const family = os !== null && typeof os === 'object' && 'family' in os ? os.family : osfamily;
  return typeof family === 'string' ? family.toLowerCase() : '';
}

export function agentCatalog(
  compilation: Compilation,
  nodes: readonly OrderNode[],
  find: AgentCatalog['find'],
): AgentCatalog {
  const { tree, modules, settings } = compilation.context;
  const providers = new Map<string, boolean>();

  /** A provider's file usually has its name, but need not. */
  function searchForProvider(type: string, provider: string): boolean {
    return modules.all().some(({ path }) => {
      const folder = `${path}/lib/puppet/provider/${type}`;
      return tree
        .list(folder)
        ?.some(
          ({ name }) =>
            name === `${provider}.rb` || tree.readText(`${folder}/${name}`)?.includes(`:${provider}`),
        );
    });
  }

  // A module that is not at hand may bring anything.
  const anythingGoes = settings.missingModules.length > 0;
  return {
    resources: nodes,
    find,
    osFamily: osFamilyOf(compilation),
    hasType: (name) =>
      anythingGoes ||
      coreType(name, { puppet: settings.puppet, bundled: settings.bundledTypes }) !== undefined ||
      modules.all().some(({ path }) => tree.kind(`${path}/lib/puppet/type/${name.toLowerCase()}.rb`)),
    hasModuleProvider(type, provider) {
      const key = `${type}/${provider}`;
      const found = providers.get(key) ?? (anythingGoes || searchForProvider(type, provider));
      providers.set(key, found);
      return found;
    },
  };
}
