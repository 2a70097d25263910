import { TEAM_SETTINGS_FILE } from '../../../../src-shared/settings';
import type { Layout } from '../../../../src-shared/discovery';
import { ModulePath } from '../../../compiler/loading';
import { baseName, childOf, parentOf, pathWithin, type SourceTree } from '../../../source';
import { hieraLevels } from '../../hiera-levels';

export type FileRole =
  /** Puppet code or data, which counts for the nodes whose compiles read it. */
  | { kind: 'code' }
  /** A template or a served file. */
  | { kind: 'content' }
  /** It says how every node is compiled. */
  | { kind: 'setting' }
  /** Every agent gets a copy. `path` is the one within its module. */
  | { kind: 'plugin'; path: string }
  | { kind: 'other-environment'; environment: string }
  /** The program that the server asks for each node's classes. */
  | { kind: 'classifier' }
  /** Documents, tests, tasks and tools. */
  | { kind: 'other' };

const SETTINGS = ['environment.conf', 'puppet.conf', 'fileserver.conf', 'Puppetfile', TEAM_SETTINGS_FILE];
const PLUGIN_FOLDERS = ['lib', 'facts.d'];
const MANIFEST_FOLDERS = ['manifests', 'functions', 'types'];
const CONTENT_FOLDERS = ['templates', 'files'];
const DATA_FOLDERS = ['data', 'hieradata', 'hiera', 'facts', 'enc'];
/** No compile enters these, whatever they hold. */
const ASIDE_FOLDERS = ['spec', 'test', 'tests', 'examples', 'plans', 'tasks', 'doc', 'docs'];
const DOCUMENT = /(\.md|\/README|\/\.git[a-z]+)$/;
const DATA_FILE = /\.(e?ya?ml|json|conf|csv)$/;

/** What follows a variable in a folder's name differs from node to node. */
const fixedPart = (folder: string, mark: string): string =>
  folder.includes(mark) ? parentOf(folder.slice(0, folder.indexOf(mark) + 1)) : folder;

/** What each file of one side is to Puppet, by where it lies. */
export class FileRoles {
  readonly modules: ModulePath;
  private readonly dataFolders: string[];

  constructor(
    tree: SourceTree,
    private readonly layout: Layout,
  ) {
    this.modules = new ModulePath(tree, layout.modulePath, 'old', layout.rootModule);
    this.dataFolders = hieraLevels(tree, layout).map(({ folder }) => fixedPart(folder, '*'));
  }

  of(file: string): FileRole {
    const { root, environmentRoot, environments, globalHieraConfig, classifier } = this.layout;
    const isBesideCode = [root, environmentRoot].includes(parentOf(file));
    if (file === globalHieraConfig || (isBesideCode && SETTINGS.includes(baseName(file))))
      return { kind: 'setting' };

    if (this.isMounted(file)) return { kind: 'content' };
    const module = this.modules.owning(file);
    const inModule = module && pathWithin(module.path, file);
    if (inModule !== undefined) {
      const isPlugin = PLUGIN_FOLDERS.includes(inModule.split('/')[0] ?? '') && !DOCUMENT.test(inModule);
      return isPlugin ? { kind: 'plugin', path: inModule } : { kind: kindByPath(inModule) };
    }
    if (classifier !== undefined && baseName(classifier.split(' ')[0] ?? '') === baseName(file))
      return { kind: 'classifier' };

    const within = (name: string): string | undefined =>
      pathWithin(childOf(root, `environments/${name}`), file);
    const environment = [this.layout.environment, ...environments].find((name) => within(name) !== undefined);
    const path = (environment && within(environment)) ?? pathWithin(root, file) ?? file;
    const kind = this.isInHierarchy(file) ? 'code' : kindByPath(path);
    const isElsewhere = environment !== undefined && environment !== this.layout.environment;
    return isElsewhere && (kind !== 'other' || SETTINGS.includes(path))
      ? { kind: 'other-environment', environment }
      : { kind };
  }

  /** Only the file server and `facts.d` make anything of a mode or a link. */
  isServed(file: string): boolean {
    return file.split('/').some((step) => step === 'files' || step === 'facts.d') || this.isMounted(file);
  }

  private isMounted(file: string): boolean {
    return Object.values(this.layout.fileServer?.mounts ?? {}).some((folder) => {
      const fixed = fixedPart(folder, '%');
      return fixed !== '' && pathWithin(fixed, file) !== undefined && !this.modules.owning(file);
    });
  }

  private isInHierarchy(file: string): boolean {
    // A hierarchy that starts at the top shares it with the settings of every other tool.
    const isInside = (folder: string): boolean =>
      pathWithin(folder, file) !== undefined && !baseName(file).startsWith('.');
    return DATA_FILE.test(file) && this.dataFolders.some(isInside);
  }
}

/** The outermost folder that has a meaning decides, so `files/docs/a.md` is content and `spec/files/a` is not. */
function kindByPath(path: string): 'code' | 'content' | 'other' {
  const name = baseName(path);
  const codeIf = (holds: boolean): 'code' | 'other' => (holds ? 'code' : 'other');
  if (name === '.gitkeep') return 'other';
  for (const folder of path.split('/').slice(0, -1)) {
    if (ASIDE_FOLDERS.includes(folder)) return 'other';
    if (CONTENT_FOLDERS.includes(folder) || folder === 'facts.d') return 'content';
    if (MANIFEST_FOLDERS.includes(folder)) return codeIf(name.endsWith('.pp') || name.endsWith('.rb'));
    if (DATA_FOLDERS.includes(folder)) return codeIf(DATA_FILE.test(name));
  }
  return codeIf(
    name.endsWith('.pp') || name === 'hiera.yaml' || /(^|\/)lib\/(puppet|puppet_x|facter)\//.test(path),
  );
}
