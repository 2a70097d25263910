import type { FileServer, Layout, LayoutKind } from '../../../src-shared/discovery';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { hieraVersionOf } from '../../analysis';
import {
  parseIni,
  baseName,
  childOf,
  isAbsolutePath,
  joinPath,
  parentOf,
  type SourceTree,
} from '../../source';
import type { SnapshotSettings } from '../settings/agreed';
import { appliedManifests } from './applied-manifests';
import {
  absentModules,
  moduleDependencies,
  moduleNameAt,
  puppetfileModules,
  submoduleNames,
} from './declared-modules';
import { readFileServer } from './file-server';
import {
  deployedServerFiles,
  filesIn,
  findRoot,
  foldersIn,
  holdsModules,
  isEnvironment,
  isFile,
  isFolder,
  isModule,
  moduleFoldersIn,
  serverFile,
} from './folders';
import { findGlobalHieraConfig, dataFoldersIn } from './hiera-config';
import { ServerPaths } from './server-paths';

/** What is found in the tree, with the user's settings in place of whatever they name. */
export function detectLayout(tree: SourceTree, settings: SnapshotSettings): Layout {
  const found = settings.root === undefined ? findRoot(tree) : joinPath(settings.root);
  const root = found ?? '';
  const environments = foldersIn(tree, childOf(root, 'environments'))
    .filter((each) => isEnvironment(tree, each))
    .map(baseName);
  const [fallback = 'production'] =
    environments.includes('production') || isFile(tree, root, 'manifests/site.pp') ? [] : environments;
  const environment = settings.environment ?? fallback;
  const environmentRoot = environmentRootOf(tree, root, environment);
  const kind = found === undefined ? 'none' : kindOf(tree, root, environmentRoot);
  const server = new ServerConfiguration(tree, root, environment, environmentRoot, settings.serverPaths);
  const modulePath =
    settings.modulePath?.map((path) => joinPath(path)) ??
    server.modulePath(kind, settings.agreed?.hasDirectoryEnvironments);
  const layout = { kind, root, environment, environments, environmentRoot, modulePath };
  const globalHieraConfig =
    kind === 'module' ? settings.hieraConfig : server.hieraConfig(settings, modulePath);
  const declared = [
    ...(kind === 'module' ? moduleDependencies(tree, root) : []),
    ...[root, environmentRoot].flatMap((folder) => puppetfileModules(tree, folder)),
    ...submoduleNames(tree, modulePath),
    ...(settings.absentModules ?? []),
  ];
  return {
    ...layout,
    // A module's hiera.yaml, functions and manifests are its own, not those of an environment around it.
    ...(kind === 'module' && {
      environmentRoot: NOWHERE,
      rootModule: { name: moduleNameAt(tree, root), path: root },
    }),
    manifest: settings.manifest === undefined ? server.manifest(kind) : joinPath(settings.manifest),
    templateDirectories: server.paths('templatedir') ?? [childOf(root, 'templates')],
    globalHieraConfig,
    fileServer: server.fileServer(modulePath),
    serverPaths: server.serverPaths.known,
    serverFolders: server.serverPaths.elsewhere(),
    classifier: server.classifier(),
    trustedNodeData: server.hasTrustedNodeData(modulePath),
    missingModules: absentModules(tree, modulePath, declared),
  };
}

export function environmentConfIn(
  tree: SourceTree,
  { root, environment, environmentRoot }: Pick<Layout, 'root' | 'environment' | 'environmentRoot'>,
): ReadonlyMap<string, string> {
  const [text] = [environmentRoot, childOf(root, `environments/${environment}`)].flatMap(
    (folder) => tree.readText(childOf(folder, 'environment.conf')) ?? [],
  );
  return new Map(parseIni(text).get('main'));
}

/** Stands for a folder or manifest that the layout does not have. */
const NOWHERE = '(none)';

/** Some repositories are the environment themselves, and keep only its environment.conf in `environments/`. */
function environmentRootOf(tree: SourceTree, root: string, environment: string): string {
  const folder = childOf(root, `environments/${environment}`);
  const hasCode =
    isFolder(tree, folder, 'manifests') || moduleFoldersIn(tree, folder).some((path) => tree.kind(path));
  return hasCode ? folder : root;
}

function kindOf(tree: SourceTree, root: string, environmentRoot: string): LayoutKind {
  if (environmentRoot !== root) return 'environments';
  if (isModule(tree, root)) return 'module';
  if (isFile(tree, root, 'puppet.conf')) return 'confdir';
  if (appliedManifests(tree, root).length > 0) return 'manifests';
  if (isFile(tree, root, 'environment.conf') || isFile(tree, root, 'Puppetfile')) return 'control-repo';
  if (isFolder(tree, root, 'manifests') || isFile(tree, root, 'site.pp')) return 'plain';
  if (filesIn(tree, root, /\.pp$/).length > 0) return 'manifests';
  return holdsModules(tree, root) ? 'modules' : 'plain';
}

/** What puppet.conf and environment.conf say, with their paths brought into the tree. */
class ServerConfiguration {
  readonly serverPaths: ServerPaths;
  private readonly puppetConfFile: string | undefined;
  private readonly puppetConf: ReadonlyMap<string, string>;
  private readonly environmentConf: ReadonlyMap<string, string>;

  constructor(
    private readonly tree: SourceTree,
    private readonly root: string,
    private readonly environment: string,
    private readonly environmentRoot: string,
    givenPaths: CodebaseSettings['serverPaths'],
  ) {
    this.serverPaths = new ServerPaths(tree, root, { name: environment, root: environmentRoot }, givenPaths);
    this.puppetConfFile = serverFile(tree, root, 'puppet.conf');
    const sections = parseIni(this.puppetConfFile && tree.readText(this.puppetConfFile));
    const order = ['main', 'puppetmasterd', 'master', 'server', environment];
    this.puppetConf = new Map(order.flatMap((name) => [...(sections.get(name) ?? [])]));
    this.environmentConf = environmentConfIn(tree, { root, environment, environmentRoot });
  }

  hasTrustedNodeData(modulePath: readonly string[]): boolean {
    const { tree } = this;
    if (this.puppetConfFile) return this.puppetConf.get('trusted_node_data') === 'true';
    // In Puppet 3's day, the server was managed from a module named for Puppet.
    return deployedServerFiles(tree, modulePath, /puppet[^/]*\.conf(\.erb)?$/, /puppet/).some((path) =>
      [...parseIni(tree.readText(path)).values()].some(
        (section) => section.get('trusted_node_data') === 'true',
      ),
    );
  }

  /** The program or service that the server asks for each node's classes. */
  classifier(): string | undefined {
    const terminus = this.puppetConf.get('node_terminus') ?? 'plain';
    if (terminus === 'plain') return undefined;
    return terminus === 'exec' ? this.puppetConf.get('external_nodes') : terminus;
  }

  /** Beside puppet.conf, or else the copy that a module puts on the server. */
  fileServer(modulePath: readonly string[]): FileServer | undefined {
    const { tree, root } = this;
    const file =
      this.paths('fileserverconfig')?.find((path) => tree.kind(path)) ??
      serverFile(tree, root, 'fileserver.conf') ??
      deployedServerFiles(tree, modulePath, /fileserver\.conf$/, /puppet/)[0];
    return file === undefined ? undefined : readFileServer(file, tree.readText(file) ?? '', this.serverPaths);
  }

  /** A setting of puppet.conf that lists paths. */
  paths(name: string): string[] | undefined {
    const value = this.puppetConf.get(name);
    return value === undefined ? undefined : this.split(value, this.root);
  }

  modulePath(kind: LayoutKind, hasDirectoryEnvironments = false): string[] {
    const { tree, root, environmentRoot } = this;
    if (kind === 'module') return ['modules', 'spec/fixtures/modules'].map((name) => childOf(root, name));
    if (kind === 'modules') return [root];
    const base =
      this.paths('basemodulepath') ?? (environmentRoot === root ? [] : moduleFoldersIn(tree, root));
    const own = this.environmentConf.get('modulepath');
    const listed = own
      ?.split(/[:;]/)
      .flatMap((entry) => (entry.trim() === '$basemodulepath' ? base : this.split(entry, environmentRoot)));
    const old = this.paths('modulepath');
    const usable = old?.some((folder) => tree.kind(folder)) ? old : undefined;
    const unlisted = (): string[] =>
      hasDirectoryEnvironments
        ? [childOf(environmentRoot, 'modules')]
        : moduleFoldersIn(tree, environmentRoot);
    return [...new Set(listed ?? usable ?? [...unlisted(), ...base])];
  }

  manifest(kind: LayoutKind): string {
    const { tree, root, environmentRoot } = this;
    if (kind === 'module' || kind === 'modules' || kind === 'manifests') return NOWHERE;
    const own = this.environmentConf.get('manifest');
    if (own !== undefined) return this.split(own, environmentRoot)[0] ?? NOWHERE;
    const usual = childOf(environmentRoot, 'manifests');
    const candidates = [
      ...(this.paths('manifest') ?? []),
      ...(this.paths('manifestdir') ?? []).map((folder) => childOf(folder, 'site.pp')),
      ...(this.paths('default_manifest') ?? []),
      usual,
      childOf(root, 'manifests'),
      childOf(root, 'site.pp'),
    ];
    return candidates.find((path) => tree.kind(path)) ?? usual;
  }

  hieraConfig(
    { madeUp, hieraConfig = madeUp?.hieraConfig }: CodebaseSettings,
    modulePath: readonly string[],
  ): string | undefined {
    const { tree, root, environmentRoot } = this;
    const own = childOf(environmentRoot, 'hiera.yaml');
    const named =
      hieraConfig === undefined
        ? this.paths('hiera_config')?.find((path) => tree.kind(path))
        : joinPath(hieraConfig);
    const global = named ?? findGlobalHieraConfig(tree, { root, environmentRoot, modulePath });
    for (const path of new Set([own, global ?? own])) {
      const folders = dataFoldersIn(tree, path, this.environment);
      for (const folder of folders.filter(isAbsolutePath)) this.serverPaths.resolve(folder, '');
      // The server has its file in its own configuration folder, wherever the codebase keeps the copy.
      if (path !== own)
        for (const folder of folders) this.serverPaths.resolveInConfiguration(folder, parentOf(path));
    }
    return global === own && hieraVersionOf(tree.readText(own) ?? '') > 3 ? undefined : global;
  }

  private split(value: string, base: string): string[] {
    return this.expand(value, 0)
      .split(/[:;]/)
      .map((entry) => entry.trim())
      .filter((entry) => entry !== '' && !entry.includes('$'))
      .map((entry) => this.serverPaths.resolve(entry, base));
  }

  private expand(value: string, depth: number): string {
    const fixed = new Map([
      ['confdir', '/etc/puppet'],
      ['codedir', '/etc/puppetlabs/code'],
      ['environment', this.environment],
    ]);
    return value.replace(/\$\{?(\w+)\}?/g, (variable, name: string) => {
      const setting = depth < 2 ? this.puppetConf.get(name) : undefined;
      return fixed.get(name) ?? (setting === undefined ? variable : this.expand(setting, depth + 1));
    });
  }
}
