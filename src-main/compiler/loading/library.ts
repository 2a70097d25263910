import { baseName, childOf, filesBelow, joinPath, parentOf, type Entry, type EntryKind } from '../../source';
import type { LoadPaths } from '../environment';

/** Puppet finds what is in these by Ruby's load path, which takes no notice of a module's metadata. */
const AUTOLOADED = /^lib\/puppet\/(type|parser\/functions)$/;

interface Folder {
  readonly path: string;
  readonly names: ReadonlySet<string>;
}

const nameSets = new WeakMap<readonly Entry[], ReadonlySet<string>>();

function namesIn(entries: readonly Entry[]): ReadonlySet<string> {
  const names = nameSets.get(entries) ?? new Set(entries.map(({ name }) => name));
  nameSets.set(entries, names);
  return names;
}

/** Finds the files of functions and types by name, in the environment and its modules. */
export class Library {
  private readonly folders = new Map<string, readonly Folder[]>();

  constructor(private readonly layout: LoadPaths) {}

  /** What has this path, which is normal and starts with `lib/`, below the environment or any module, in that order. */
  find(path: string, kind: EntryKind): string[] {
    const name = baseName(path);
    return this.holders(parentOf(path))
      .filter(({ names }) => names.has(name))
      .map((folder) => childOf(folder.path, name))
      .filter((found) => this.layout.tree.kind(found) === kind);
  }

  /** The Ruby files named `name` directly in `folder`. */
  rubyFiles(folder: string, name: string): readonly string[] {
    const files = this.filesNamed(folder, name);
    return AUTOLOADED.test(folder) ? files : files.filter((file) => !this.whyIgnoredFile(file));
  }

  /** Why `rubyFiles` leaves out one that is there. */
  whyIgnored(folder: string, name: string): string | undefined {
    return this.filesNamed(folder, name).flatMap((file) => this.whyIgnoredFile(file) ?? [])[0];
  }

  rubyNames(folder: string): Iterable<string> {
    const files = this.holders(folder).flatMap(({ names }) => [...names]);
    return new Set(files.filter((name) => name.endsWith('.rb')).map((name) => name.slice(0, -'.rb'.length)));
  }

  /** The file for `a::b::c`: `a/b/c` below the environment's folder, or below that of the module `a`. */
  namespacedFile(folder: string, name: string, extension: '.rb' | '.pp'): string | undefined {
    const { tree, modules, settings } = this.layout;
    const segments = name.split('::');
    const [moduleName = '', ...rest] = segments;
    const module = rest.length > 0 ? modules.load(moduleName) : undefined;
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
    const module = modules.load(name.toLowerCase().split('::')[0] ?? '');
    if (!module) return [];
    const root = childOf(module.path, folder);
    return filesBelow(tree, root)
      .filter((path) => path.endsWith('.pp'))
      .map((path) => path.slice(root.length + 1, -'.pp'.length))
      .map((path) => (path === 'init' ? module.name : `${module.name}::${path.replaceAll('/', '::')}`));
  }

  private filesNamed(folder: string, name: string): string[] {
    return name.includes('/') ? [] : this.find(`${folder}/${name}.rb`, 'file');
  }

  private whyIgnoredFile(file: string): string | undefined {
    const { modules } = this.layout;
    const module = modules.owning(file);
    return module && modules.whyIgnored(module.name);
  }

  /** The folders with this path below the environment or a module, in that order. */
  private holders(folder: string): readonly Folder[] {
    let folders = this.folders.get(folder);
    if (folders) return folders;
    const { tree, modules, settings } = this.layout;
    const paths =
      folder === 'lib'
        ? [settings.environmentRoot, ...modules.all().map(({ path }) => path)].map((root) =>
            childOf(root, folder),
          )
        : this.find(folder, 'directory');
    folders = paths.flatMap((path) => {
      const entries = tree.list(path);
      return entries ? { path, names: namesIn(entries) } : [];
    });
    this.folders.set(folder, folders);
    return folders;
  }
}
