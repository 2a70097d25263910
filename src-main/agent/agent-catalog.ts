import { listOf } from '../../src-shared/wording';
import type { Compilation } from '../compiler/model';
import { type AgentCatalog, coreType } from '../compiler/resource-types';
import { providersIn } from '../ruby/parse/providers';
import { byContent } from '../source/by-content';
import type { OrderNode } from './graph';

const MODULES_NAMED = 3;

const providersOfFile = byContent(providersIn);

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
  const { tree, modules, settings } = compilation.environment;
  const providers = new Map<string, ReturnType<AgentCatalog['hasModuleProvider']>>();
  const unlessMissing = settings.missingModules.length > 0 && {
    because: `it may come from ${listOf(settings.missingModules, MODULES_NAMED)}, which Catwalk does not have`,
  };

  /** A provider's file usually has its name, but need not. */
  function searchForProvider(type: string, provider: string): ReturnType<AgentCatalog['hasModuleProvider']> {
    const files = modules.all().flatMap(({ path }) => {
      const folder = `${path}/lib/puppet/provider/${type}`;
      return (tree.list(folder) ?? []).flatMap(({ name }) =>
        name.endsWith('.rb') ? `${folder}/${name}` : [],
      );
    });
    if (
      files.some((file) => file.endsWith(`/${provider}.rb`) || providersOfFile(tree, file).includes(provider))
    )
      return true;
    const unclear = files.find((file) => providersOfFile(tree, file).includes(undefined));
    return unclear ? { because: `only running ${unclear} would tell what it provides` } : unlessMissing;
  }

  return {
    resources: nodes,
    find,
    osFamily: osFamilyOf(compilation),
    hasType: (name) =>
      coreType(name, { puppet: settings.puppet, bundled: settings.bundledTypes }) !== undefined ||
      modules.all().some(({ path }) => tree.kind(`${path}/lib/puppet/type/${name.toLowerCase()}.rb`)) ||
      unlessMissing,
    hasModuleProvider(type, provider) {
      const key = `${type}/${provider}`;
      const found = providers.get(key) ?? searchForProvider(type, provider);
      providers.set(key, found);
      return found;
    },
  };
}
