/** Finds the definitions of classes, types and functions by name. */
import { findModuleFile } from '../../compiler/loading';
import type { Definition, NodeDefinition } from '../../language/ast';
import { isAbsolutePath, joinPath, pathWithin } from '../../source';
import { normalName } from './mentions/mention';
import { OWN_MODULE } from './mentions/puppet';
import { languageOf, type Workspace } from './workspace';

export type NamedDefinition = Exclude<Definition, NodeDefinition>;
export type NameKind = 'class' | 'type' | 'function';

export const RUBY_FUNCTIONS = 'lib/puppet/functions';
export const LEGACY_RUBY_FUNCTIONS = 'lib/puppet/parser/functions';
export const RUBY_TYPES = 'lib/puppet/type';

const KIND_OF: Record<NamedDefinition['kind'], NameKind> = {
  class: 'class',
  define: 'type',
  'type-alias': 'type',
  function: 'function',
};

function definitionsIn(workspace: Workspace, paths: readonly (string | undefined)[]): NamedDefinition[] {
  return paths
    .flatMap((path) => (path && workspace.parse(path)?.program.definitions) || [])
    .filter((definition) => definition.kind !== 'node');
}

export const allDefinitions = (workspace: Workspace): NamedDefinition[] =>
  definitionsIn(
    workspace,
    workspace.paths().filter((path) => languageOf(path) === 'manifest'),
  );

/** The files outside any module, where anything at all may be defined. */
export const mainManifests = (workspace: Workspace): string[] =>
  workspace.paths().filter((path) => languageOf(path) === 'manifest' && !workspace.modules.owning(path));

/** Where the autoloader expects a class or a define. Undefined if there is no such module. */
export function manifestPathFor({ modules }: Workspace, name: string): string | undefined {
  const [moduleName = '', ...rest] = name.split('::');
  const module = modules.find(moduleName);
  return module && `${joinPath(module.path, 'manifests', ...(rest.length > 0 ? rest : ['init']))}.pp`;
}

const found = new WeakMap<Workspace, Map<string, NamedDefinition | undefined>>();

export function findDefinition(
  workspace: Workspace,
  kind: NameKind,
  name: string,
): NamedDefinition | undefined {
  const known = found.get(workspace) ?? new Map<string, NamedDefinition | undefined>();
  found.set(workspace, known);
  const key = `${kind} ${name}`;
  if (!known.has(key)) known.set(key, search(workspace, kind, name));
  return known.get(key);
}

function search(workspace: Workspace, kind: NameKind, name: string): NamedDefinition | undefined {
  if (!/^[\w:-]+$/.test(name)) return undefined;
  const among = (paths: readonly (string | undefined)[]): NamedDefinition | undefined =>
    definitionsIn(workspace, paths).find(
      (each) => KIND_OF[each.kind] === kind && normalName(each.name) === name,
    );

  const segments = name.split('::');
  const enclosing = segments.map((_, index) => segments.slice(0, segments.length - index).join('::'));
  const autoloaded = [
    workspace.library.namespacedFile(kind === 'function' ? 'functions' : 'types', name, '.pp'),
    ...enclosing.map((each) => manifestPathFor(workspace, each)),
  ];
  // Puppet 3 modules may `import` a definition from any of their files.
  const module = workspace.dialect.relativeNames ? workspace.modules.find(segments[0] ?? '') : undefined;
  const imported = (): string[] =>
    workspace.paths().filter((path) => module && pathWithin(module.path, path));
  return among(autoloaded) ?? among(mainManifests(workspace)) ?? among(imported());
}

/** The Ruby file behind a function or a resource type. */
export function findRubyFile({ library }: Workspace, kind: NameKind, name: string): string | undefined {
  if (kind !== 'function') return kind === 'type' ? library.rubyFiles(RUBY_TYPES, name)[0] : undefined;
  return (
    library.namespacedFile(RUBY_FUNCTIONS, name, '.rb') ??
    library.rubyFiles(RUBY_FUNCTIONS, name)[0] ??
    library.rubyFiles(LEGACY_RUBY_FUNCTIONS, name)[0]
  );
}

/** The file that `module/name` means, written in the file `from`. */
export function findFile(
  workspace: Workspace,
  folder: 'files' | 'templates',
  written: string,
  from: string,
): string | undefined {
  const name = written.replace(OWN_MODULE, () => workspace.modules.owning(from)?.name ?? '');
  const path = isAbsolutePath(name) ? undefined : findModuleFile(workspace, folder, name);
  // `epp` adds the ending where it is left out.
  return path ?? (folder === 'templates' ? findModuleFile(workspace, folder, `${name}.epp`) : undefined);
}
