import { childOf, joinPath } from '../../source/paths';
import { filesBelow } from '../../source/walk';
import type { Layout } from '../context';

/** Finds the files of functions and types by name, in the environment and its modules. */
export class Library {
  private readonly indexes = new Map<string, Map<string, string[]>>();

  constructor(private readonly layout: Layout) {}

  /** The Ruby files named `name` directly in `folder` of the environment or any module, in that order. */
  rubyFiles(folder: string, name: string): readonly string[] {
    return this.indexOf(folder).get(name) ?? [];
  }

  rubyNames(folder: string): Iterable<string> {
    return this.indexOf(folder).keys();
  }

  /** The file for `a::b::c`: `a/b/c` below the environment's folder, or below that of the module `a`. */
  namespacedFile(folder: string, name: string, extension: '.rb' | '.pp'): string | undefined {
    const { tree, modules, settings } = this.layout;
    const segments = name.split('::');
    const [moduleName = '', ...rest] = segments;
    const module = rest.length > 0 ? modules.find(moduleName) : undefined;
    // Below `lib` the path repeats the module's name; elsewhere it does not.
    const inModule = module && joinPath(module.path, folder, ...(extension === '.rb' ? segments : rest));
    const inEnvironment =
      rest.length === 0 || moduleName === 'environment'
        ? joinPath(settings.environmentRoot, folder, ...segments)
        : undefined;
    return [inEnvironment, inModule]
      .map((path) => path && path + extension)
      .find((path) => path && tree.kind(path) === 'file');
  }

  /** The names that the `.pp` files in `folder` should define, in the module that `name` starts with. */
  neighboursOf(folder: string, name: string): string[] {
    const { tree, modules } = this.layout;
    const module = modules.find(name.toLowerCase().split('::')[0] ?? '');
    if (!module) return [];
    const root = childOf(module.path, folder);
    return filesBelow(tree, root)
      .filter((path) => path.endsWith('.pp'))
      .map((path) => path.slice(root.length + 1, -'.pp'.length))
      .map((path) => (path === 'init' ? module.name : `${module.name}::${path.replaceAll('/', '::')}`));
  }

  private indexOf(folder: string): Map<string, string[]> {
    const known = this.indexes.get(folder);
    if (known) return known;
    const { tree, modules, settings } = this.layout;
    const index = new Map<string, string[]>();
    for (const root of [settings.environmentRoot, ...modules.all().map(({ path }) => path)]) {
      const directory = childOf(root, folder);
      for (const { name, kind } of tree.list(directory) ?? []) {
        if (kind !== 'file' || !name.endsWith('.rb')) continue;
        const stem = name.slice(0, -'.rb'.length);
        index.set(stem, [...(index.get(stem) ?? []), childOf(directory, name)]);
      }
    }
    this.indexes.set(folder, index);
    return index;
  }
}
