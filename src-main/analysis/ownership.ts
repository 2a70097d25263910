import type { LoadPaths, Module } from '../compiler/loading';
import { childOf, parentOf } from '../source';

/** Where a control repository keeps the modules that were written for it. */
const SITE_FOLDER = /(^|\/)(site|site[-_]modules|dist|local[-_]modules)$/;
const SITE_MODULE = /^(roles?|profiles?|site)$/;

/** Tells the user's own files from those of third-party modules, which fixes leave alone. */
export class Ownership {
  private readonly verdicts = new Map<string, boolean>();

  constructor(private readonly environment: Pick<LoadPaths, 'tree' | 'settings' | 'modules'>) {}

  isOwn(file: string | undefined): boolean {
    if (file === undefined || file.startsWith('/') || file.startsWith('../')) return false;
    const module = this.environment.modules.owning(file);
    return !module || this.isOwnModule(module);
  }

  /** The main manifest, a role or a profile: the code that puts modules together, and the first place to edit. */
  isSiteCode(file: string | undefined): boolean {
    if (file === undefined || !this.isOwn(file)) return false;
    const module = this.environment.modules.owning(file);
    return !module || SITE_MODULE.test(module.name);
  }

  isOwnModule(module: Module): boolean {
    const verdict = this.verdicts.get(module.name) ?? this.judge(module);
    this.verdicts.set(module.name, verdict);
    return verdict;
  }

  private judge({ name, path }: Module): boolean {
    const { tree, settings } = this.environment;
    if (settings.ownModules.includes(name)) return true;
    if (SITE_FOLDER.test(parentOf(path)) || SITE_MODULE.test(name)) return true;
    const puppetfile = tree.readText(childOf(settings.environmentRoot, 'Puppetfile')) ?? '';
    const entry = new RegExp(`^\\s*mod[\\s(]+['"](?:\\w+[-/])?${name}['"]((?:.*,\\s*\\n)*.*)`, 'm').exec(
      puppetfile,
    );
    if (entry) return /\blocal\b\W+true|\btype\b\W+local\b/.test(entry[1] ?? '');
    return !['metadata.json', 'Modulefile'].some((file) => tree.kind(childOf(path, file)));
  }
}
