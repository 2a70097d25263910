import { childOf } from '../source';
import { commonConfig, functionConfig, readConfig, type Config } from './config';
import { HieraError } from './error';
import { Hierarchy, type HierarchyServices } from './hierarchy';
import type { Caller } from './host';

export interface ModuleLayer {
  readonly main: Hierarchy;
  readonly fallback: Hierarchy | undefined;
}

const MODULE_PROVIDER = /"data_provider"\s*:\s*"(\w+)"/;
const ENVIRONMENT_PROVIDER = /^\s*environment_data_provider\s*=\s*["']?(\w+)/m;

/** Hiera's three layers, each read when first wanted. Null is a layer that is not there. */
export class Layers {
  private globalLayer: Hierarchy | null | undefined;
  private environmentLayer: Hierarchy | null | undefined;
  private readonly moduleLayers = new Map<string, ModuleLayer | null>();

  constructor(private readonly services: HierarchyServices) {}

  global(): Hierarchy | null {
    if (this.globalLayer !== undefined) return this.globalLayer;
    const { tree, globalConfig } = this.services.host;
    if (globalConfig === undefined) return (this.globalLayer = null);
    const config = readConfig(tree, globalConfig);
    if (config.version === 4) throw fault(config, 'The global hiera.yaml cannot be version 4: use version 5');
    return (this.globalLayer = new Hierarchy(this.services, outsideModule(config), 'global'));
  }

  environment(caller: Caller): Hierarchy | null {
    if (this.environmentLayer !== undefined) return this.environmentLayer;
    const { environmentRoot } = this.services.host;
    const config = this.configIn(environmentRoot, 'environment', caller);
    return (this.environmentLayer = config
      ? new Hierarchy(this.services, outsideModule(config), 'environment')
      : null);
  }

  module(name: string | undefined, caller: Caller): ModuleLayer | null {
    if (name === undefined) return null;
    let layer = this.moduleLayers.get(name);
    if (layer !== undefined) return layer;
    const root = this.services.host.moduleRoot(name);
    const config = root === undefined ? null : this.configIn(root, name, caller);
    layer = config && {
      main: new Hierarchy(this.services, config, 'module', name),
      fallback: config.defaultLevels && new Hierarchy(this.services, config, 'module-default', name),
    };
    this.moduleLayers.set(name, layer);
    return layer;
  }

  /** `owner` is a module's name, or `environment`. Before version 5, a setting elsewhere chooses the provider. */
  private configIn(root: string, owner: string, caller: Caller): Config | null {
    const { tree } = this.services.host;
    const own = this.ownConfig(childOf(root, 'hiera.yaml'), caller);
    if (own?.version === 5) return own;
    const [file, pattern] =
      owner === 'environment'
        ? ['environment.conf', ENVIRONMENT_PROVIDER]
        : ['metadata.json', MODULE_PROVIDER];
    const provider = pattern.exec(tree.readText(childOf(root, file)) ?? '')?.[1];
    if (provider === 'function') return functionConfig(root, `${owner}::data`);
    if (provider === 'hiera') return own ?? commonConfig(root);
    return provider === 'none' ? null : own;
  }

  private ownConfig(path: string, caller: Caller): Config | null {
    const { tree, strict, globalConfig } = this.services.host;
    if (tree.kind(path) !== 'file') return null;
    const config = readConfig(tree, path);
    if (config.levels.some(({ backend }) => backend.kind === 'hiera3_backend') && config.version === 5) {
      throw fault(config, 'hiera3_backend is only allowed in the global hiera.yaml');
    }
    if (config.version > 3) return config;
    // A codebase's copy of the server's file is not deployed as the environment's.
    if (path === globalConfig) return null;
    const message = `${path} is version 3, which only the server's global hiera.yaml may be`;
    if (strict) throw fault(config, message);
    caller.warn('hiera-config', `${message}, so it is ignored`, config.span);
    return null;
  }
}

const fault = (config: Config, message: string): HieraError =>
  new HieraError('hiera-config', message, config.span);

function outsideModule(config: Config): Config {
  if (config.defaultLevels)
    throw fault(config, "'default_hierarchy' is only allowed in a module's hiera.yaml");
  return config;
}
