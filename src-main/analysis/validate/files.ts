/** The walk over a codebase's files that needs no node: what each is, and whose. */
import { remembered } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import type { Module } from '../../compiler/loading';
import type { DataFormat } from '../../hiera';
import { baseName, childOf, leavesRoot, parentOf, pathWithin } from '../../source';
import { languageOf, type Workspace } from '../editor/workspace';
import { filesFor, hieraLevels } from '../hiera-levels';
import { Ownership } from '../ownership';

export type FileRole =
  | { readonly kind: 'manifest' | 'epp' | 'erb' | 'ruby' | 'hiera-config' | 'metadata' }
  | { readonly kind: 'hiera-data'; readonly format: DataFormat }
  /** No hierarchy leads to it. */
  | { readonly kind: 'yaml' };

export type ListedFile = FileRole & {
  readonly path: string;
  readonly module: Module | undefined;
  /** Not a third party's. */
  readonly isOwn: boolean;
};

/** A `.pp` file in the first may be an SELinux policy, and one in the others is in Bolt's language. */
const NOT_PUPPETS = /^(files|plans|tasks)\//;

/**
 * Every file of Puppet code, template and data, each once. With `within`, only those in these folders, and these
 * files themselves even where no compile would look for them.
 */
export function filesOf(workspace: Workspace, within: readonly string[] = ['']): ListedFile[] {
  const { tree, modules, settings } = workspace;
  const ownership = new Ownership(workspace);
  const data = new HieraFiles(workspace);
  const paths = within.flatMap((start) =>
    tree.kind(start) === 'file'
      ? start
      : workspace.paths().filter((path) => pathWithin(start, path) !== undefined),
  );
  return [...new Set(paths)].flatMap((path) => {
    const module = modules.owning(path);
    const isPuppets = !NOT_PUPPETS.test(pathWithin(module?.path ?? settings.environmentRoot, path) ?? '');
    const role = isPuppets && !leavesRoot(path) && roleOf(path, module, data);
    return role ? listed(role, path, workspace, ownership) : [];
  });
}

/** The facts, functions, types, providers and helpers of modules, which `filesOf` leaves out. */
export function rubyFilesOf(workspace: Workspace): ListedFile[] {
  const ownership = new Ownership(workspace);
  return workspace
    .paths()
    .filter((path) => languageOf(path) === 'ruby')
    .map((path) => listed({ kind: 'ruby' }, path, workspace, ownership))
    .filter((file) => placeInModule(file)?.folder === 'lib');
}

function listed(
  role: FileRole,
  path: string,
  { modules, settings }: Workspace,
  ownership: Ownership,
): ListedFile {
  const module = modules.owning(path);
  const isOwn = (module && module.path === settings.rootModule?.path) || ownership.isOwn(path);
  return { ...role, path, module, isOwn };
}

function roleOf(path: string, module: Module | undefined, data: HieraFiles): FileRole | undefined {
  const language = languageOf(path);
  if (language !== 'data') return language && language !== 'ruby' ? { kind: language } : undefined;
  if (data.isConfig(path, module)) return { kind: 'hiera-config' };
  if (module && path === childOf(module.path, 'metadata.json')) return { kind: 'metadata' };
  const format = data.formatOf(path, module);
  if (format) return { kind: 'hiera-data', format };
  return path.endsWith('.json') ? undefined : { kind: 'yaml' };
}

/** The files that some node's hierarchy could lead to. */
class HieraFiles {
  private readonly ofSite = once(() => this.formatsIn(this.workspace.settings));
  private readonly ofModule = remembered((environmentRoot: string) =>
    this.formatsIn({ ...this.workspace.settings, environmentRoot, globalHieraConfig: undefined }),
  );

  constructor(private readonly workspace: Workspace) {}

  isConfig(path: string, module: Module | undefined): boolean {
    const { environmentRoot, globalHieraConfig } = this.workspace.settings;
    if (path === globalHieraConfig) return true;
    return baseName(path) === 'hiera.yaml' && parentOf(path) === (module?.path ?? environmentRoot);
  }

  formatOf(path: string, module: Module | undefined): DataFormat | undefined {
    const isHieraOne = this.workspace.dialect.hiera === 1;
    const format = (module && !isHieraOne && this.ofModule(module.path).get(path)) || this.ofSite().get(path);
    return format === 'yaml' && isHieraOne ? 'unsafe-yaml' : format;
  }

  private formatsIn(layer: Workspace['settings']): Map<string, DataFormat> {
    const { tree } = this.workspace;
    return new Map(
      hieraLevels(tree, layer).flatMap(({ folder, paths, format }) =>
        format
          ? paths.flatMap((path) => filesFor(tree, folder, path)).map(({ file }) => [file, format] as const)
          : [],
      ),
    );
  }
}

/** The part of a module that a file is in, such as `manifests`, and its path below that. */
export function placeInModule({ module, path }: ListedFile): { folder: string; rest: string } | undefined {
  const [folder, ...rest] = (module && pathWithin(module.path, path))?.split('/') ?? [];
  return folder === undefined ? undefined : { folder, rest: rest.join('/') };
}

/** Whether the file is meant for this environment's compiles, unlike an example or a script for `puppet apply`. */
export function isCompiled(file: ListedFile, { settings, tree }: Workspace): boolean {
  if (file.module) return /^(manifests|functions|types|templates)$/.test(placeInModule(file)?.folder ?? '');
  if (!tree.kind(settings.manifest)) return true;
  const folders = ['manifests', 'functions', 'types'].map((name) => childOf(settings.environmentRoot, name));
  return [settings.manifest, ...folders].some((folder) => pathWithin(folder, file.path) !== undefined);
}
