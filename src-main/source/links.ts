import { remembered } from '../../src-shared/collections';
import { baseName, childOf, isAbsolutePath, joinPath, parentOf } from './paths';
import type { SourceTree } from './source-tree';

const MAX_LINK_HOPS = 40;

/** Answers questions about a tree's links, with one look at each directory. */
export class Links {
  private readonly byDirectory = new Map<string, ReadonlyMap<string, string>>();

  constructor(private readonly tree: SourceTree) {}

  in(directory: string): ReadonlyMap<string, string> {
    const links = this.byDirectory.get(directory) ?? this.tree.linksIn(directory);
    this.byDirectory.set(directory, links);
    return links;
  }

  /** Undefined unless `path` itself is a link. */
  targetOf(path: string): string | undefined {
    return this.in(parentOf(path)).get(baseName(path));
  }

  /** Where `path` leads, with no link left in it. */
  readonly endOf = remembered((path: string): string => this.trail(path).at(-1) ?? path);

  /** Each link that is passed on the way to `path`, and then where the way ends. */
  trail(path: string): string[] {
    const passed: string[] = [];
    const names = path.split('/');
    let at = isAbsolutePath(path) ? '/' : '';
    for (let name = names.shift(); name !== undefined; name = names.shift()) {
      const target = passed.length < MAX_LINK_HOPS ? this.in(at).get(name) : undefined;
      if (target === undefined) {
        at = joinPath(at, name);
        continue;
      }
      passed.push(childOf(at, name));
      names.unshift(...target.split('/'));
      if (isAbsolutePath(target)) at = '/';
    }
    return [...passed, at];
  }
}
