/** A catalog as the agent receives it, and what its types can find out about the node. */
import { listOf } from '../../src-shared/wording';
import type { PuppetVersion } from '../../src-shared/catalog';
import { coreType } from '../compiler/builtins';
import type { Compilation } from '../compiler/model';
import { providersIn } from '../ruby/parse';
import { byContent, Caches } from '../source';
import type { Value } from '../values';

export interface AgentResource {
  /** As in the catalog: `File`, `Concat::Fragment`. */
  readonly type: string;
  readonly title: string;
  /** Final values, metaparameters included. None is undef. */
  readonly parameters: ReadonlyMap<string, Value>;
  readonly tags: Iterable<string>;
}

/** The answer to a question that the code at hand does not settle. */
export interface Undecided {
  readonly because: string;
}

export interface AgentCatalog {
  /** Everything that the agent receives, containers too, in the catalog's order. */
  readonly resources: readonly AgentResource[];
  /** Finds a resource by title, alias or name, as a reference does. `type` may be in any case. */
  find(type: string, name: string): AgentResource | undefined;
  readonly puppet: PuppetVersion;
  /** The node's `os.family` fact, in lower case. */
  readonly osFamily: string;
  /** Whether the agent has a native type of that name. */
  hasType(name: string): boolean | Undecided;
  /** Whether a module on the path adds a provider of that name to a type. */
  hasModuleProvider(type: string, provider: string): boolean | Undecided;
  /** For what rules work out from the whole catalog. */
  readonly derived: Caches;
}

const DEFAULT_SCHEDULES = ['puppet', 'hourly', 'daily', 'weekly', 'monthly', 'never'];

/** The agent adds these to every catalog. */
export const isAgentDefault = (type: string, title: string): boolean =>
  (type === 'Schedule' && DEFAULT_SCHEDULES.includes(title)) || (type === 'Filebucket' && title === 'puppet');

const MODULES_NAMED = 3;

const providersOfFile = byContent(providersIn);

export function osFamilyOf({ node: { facts } }: Compilation): string {
  const { os, osfamily } = facts;
  const family = os !== null && typeof os === 'object' && 'family' in os ? os.family : osfamily;
  return typeof family === 'string' ? family.toLowerCase() : '';
}

export function agentCatalog(
  compilation: Compilation,
  resources: readonly AgentResource[],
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
    resources,
    find,
    derived: new Caches(),
    puppet: settings.puppet,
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
