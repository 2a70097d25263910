import { childOf, pathWithin, type SourceTree } from '../../source';
import type { Dialect } from '../dialects/dialect';
import type { CompileSettings } from '../settings';
import { metadataIn } from './metadata';

export interface Module {
  readonly name: string;
  readonly path: string;
}

const MODULE_NAME = /^[a-z][a-z0-9_]*$/;
const OLD_MODULE_NAME = /^[-\w]+$/;

type Strictness = Pick<Dialect, 'strict'>;

export const metadataFileOf = (module: Module): string => childOf(module.path, 'metadata.json');

/** Undefined if Puppet loads the module. */
export function whyIgnored(tree: SourceTree, module: Module, { strict }: Strictness): string | undefined {
  const { fault, isUnparsable } = metadataIn(tree, metadataFileOf(module));
  if (fault === undefined || (isUnparsable && !strict)) return undefined;
  return `Puppet ignores the module '${module.name}', since its metadata.json ${fault}.`;
}

/** The modules that a compile can see. Of two with one name, the earlier folder's wins. */
export class ModulePath {
  /** The modules that were asked for in vain, each with the reason. */
  readonly ignored = new Map<Module, string>();
  private readonly loadable = new Set<Module>();
  private readonly found = new Map<string, Module | undefined>();
  private everyModule: readonly Module[] | undefined;
  private readonly validName: RegExp;

  constructor(
    private readonly tree: SourceTree,
    readonly directories: readonly string[],
    names: 'modern' | 'old' = 'modern',
    /** A module that lies outside the path's folders, and wins over them. */
    private readonly first?: Module,
    /** Without it every module is loaded, as one who reads or edits its code would have it. */
    private readonly metadataRules?: Strictness,
  ) {
    if (first) this.found.set(first.name, first);
    this.validName = names === 'old' ? OLD_MODULE_NAME : MODULE_NAME;
  }

  find(name: string): Module | undefined {
    if (!this.found.has(name)) this.found.set(name, this.search(name));
    return this.found.get(name);
  }

  /** As `find`, but not a module that Puppet ignores. That one still hides any later module of its name. */
  load(name: string): Module | undefined {
    const module = this.find(name);
    if (!module || !this.metadataRules || this.loadable.has(module)) return module;
    const reason = whyIgnored(this.tree, module, this.metadataRules);
    if (reason === undefined) this.loadable.add(module);
    else this.ignored.set(module, reason);
    return reason === undefined ? module : undefined;
  }

  /** Why `load` does not give the module that a name such as `a::b` or `a/b` starts with, though it is there. */
  whyIgnored(name: string): string | undefined {
    const [moduleName = ''] = name.toLowerCase().replace(/^::/, '').split(/::|\//);
    const module = this.load(moduleName) ? undefined : this.find(moduleName);
    return module && this.ignored.get(module);
  }

  /** In the order of the path, and by name within one folder. */
  all(): readonly Module[] {
    if (this.everyModule) return this.everyModule;
    const names = this.directories
      .flatMap((directory) => this.tree.list(directory) ?? [])
      .map(({ name }) => name);
    return (this.everyModule = [...new Set(this.first ? [this.first.name, ...names] : names)].flatMap(
      (name) => this.find(name) ?? [],
    ));
  }

  /** The module that a file belongs to. */
  owning(file: string): Module | undefined {
    for (const directory of this.directories) {
      const name = pathWithin(directory, file)?.split('/')[0];
      const module = name ? this.find(name) : undefined;
      if (module && pathWithin(module.path, file) !== undefined) return module;
    }
    return this.first && pathWithin(this.first.path, file) !== undefined ? this.first : undefined;
  }

  private search(name: string): Module | undefined {
    if (!this.validName.test(name)) return undefined;
    for (const directory of this.directories) {
      const path = childOf(directory, name);
      if (this.tree.kind(path) === 'directory') return { name, path };
    }
    return undefined;
  }
}

export function modulePathOf(
  tree: SourceTree,
  { modulePath, rootModule }: CompileSettings,
  dialect: Dialect,
  { heedsMetadata = false } = {},
): ModulePath {
  const names = dialect.relativeNames ? 'old' : 'modern';
  return new ModulePath(tree, modulePath, names, rootModule, heedsMetadata ? dialect : undefined);
}
