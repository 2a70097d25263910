import { remembered } from '../../../src-shared/collections';
import { once } from '../../../src-shared/once';
import type { Program } from '../../language/ast';
import { childOf, filesBelow } from '../../source';
import type { Workspace } from '../editor/workspace';

/**
 * Definitions that the autoloader would not find by their names. A compile knows one if it has loaded its file for
 * some other reason, so without a node a use of it cannot be called wrong.
 */
export class StrayDefinitions {
  private readonly inModule = remembered((name: string) => {
    const { tree, modules } = this.workspace;
    const module = modules.find(name);
    return this.namesIn(module ? filesBelow(tree, childOf(module.path, 'manifests')) : []);
  });

  private readonly anywhere = once(() => this.namesIn(this.workspace.paths()));

  constructor(private readonly workspace: Workspace) {}

  /** `name` is in normal form, and is used in `user`. */
  mayDefine(name: string, user: Program): boolean {
    if (namesDefinedBy(user).includes(name) || this.inModule(name.split('::')[0] ?? '').has(name))
      return true;
    // Puppet 3 lets any file define anything.
    const { relativeNames } = this.workspace.dialect;
    return relativeNames && this.anywhere().has(name);
  }

  private namesIn(paths: readonly string[]): Set<string> {
    const programs = paths.flatMap(
      (path) => (path.endsWith('.pp') && this.workspace.parse(path)?.program) || [],
    );
    return new Set(programs.flatMap(namesDefinedBy));
  }
}

const namesDefinedBy = ({ definitions }: Program): string[] =>
  definitions.flatMap((definition) => (definition.kind === 'node' ? [] : definition.name.toLowerCase()));
