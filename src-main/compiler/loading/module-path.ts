import { childOf, pathWithin, type SourceTree } from '../../source';
import type { Dialect } from '../dialects/dialect';
import type { CompileSettings } from '../settings';

export interface Module {
  readonly name: string;
  readonly path: string;
}

const MODULE_NAME = /^[a-z][a-z0-9_]*$/;
const OLD_MODULE_NAME = /^[-\w]+$/;

/** The modules that a compile can see. Of two with one name, the earlier folder's wins. */
export class ModulePath {
  private readonly found = new Map<string, Module | undefined>();
  private everyModule: readonly Module[] | undefined;
  private readonly validName: RegExp;

  constructor(
    private readonly tree: SourceTree,
    readonly directories: readonly string[],
    names: 'modern' | 'old' = 'modern',
    /** A module that lies outside the path's folders, and wins over them. */
    private readonly first?: Module,
  ) {
    if (first) this.found.set(first.name, first);
    this.validName = names === 'old' ? OLD_MODULE_NAME : MODULE_NAME;
  }

  find(name: string): Module | undefined {
    if (!this.found.has(name)) this.found.set(name, this.search(name));
    return this.found.get(name);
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

export const modulePathOf = (tree: SourceTree, settings: CompileSettings, dialect: Dialect): ModulePath =>
  new ModulePath(tree, settings.modulePath, dialect.relativeNames ? 'old' : 'modern', settings.rootModule);
