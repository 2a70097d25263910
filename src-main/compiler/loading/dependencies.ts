import type { Related } from '../../../src-shared/diagnostic';
import type { Span } from '../../language';
import type { LoadPaths } from '../environment';
import { metadataIn } from './metadata';
import { metadataFileOf } from './module-path';

interface Limit {
  readonly file: string;
  /** The module itself, and those that it depends on. */
  readonly visible: ReadonlySet<string>;
}

/** Before Puppet 6, a module with a `metadata.json` sees only its dependencies' 4.x functions and data types. */
export class Dependencies {
  private readonly limitsByFile = new Map<string, Limit | undefined>();

  constructor(private readonly layout: LoadPaths) {}

  limits(code: Span): boolean {
    return this.limitOf(code) !== undefined;
  }

  /** Undefined unless there are `owners`, and the code sees none of them. */
  whyHidden(owners: readonly string[], code: Span): Related[] | undefined {
    const limit = this.limitOf(code);
    if (!limit || owners.length === 0 || owners.some((name) => limit.visible.has(name))) return undefined;
    const message = `The module '${owners[0]}' has it, but is not among these dependencies. Before Puppet 6, it must be`;
    return [{ file: limit.file, message }];
  }

  private limitOf({ source: { path } }: Span): Limit | undefined {
    if (!this.layout.dialect.seesOnlyDependencies) return undefined;
    if (!this.limitsByFile.has(path)) this.limitsByFile.set(path, this.read(path));
    return this.limitsByFile.get(path);
  }

  private read(path: string): Limit | undefined {
    const module = this.layout.modules.owning(path);
    if (!module) return undefined;
    const file = metadataFileOf(module);
    const names = metadataIn(this.layout.tree, file).dependencies;
    return names && { file, visible: new Set([module.name, ...names]) };
  }
}
