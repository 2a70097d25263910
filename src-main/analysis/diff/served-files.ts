import { isUtf8 } from 'node:buffer';
import type { CatalogResource } from '../../../src-shared/catalog';
import type { TextChange } from '../../../src-shared/diff/finding';
import { ModulePath } from '../../compiler/loading/module-path';
import { childOf, joinPath, pathWithin } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';
import { filesBelow } from '../../source/walk';

/** A file that a `source` parameter makes the agent fetch. */
export interface ServedFile {
  /** Where it lies in the codebase. */
  path: string;
  tree: SourceTree;
}

/** By the path below the source, which is `''` for a source that is itself a file. */
export type Served = Map<string, ServedFile>;

const MODULE_URL = /^puppet:\/\/[^/]*\/+(?:modules\/+)?([^/]+)\/*(.*)$/;
const MOST_BYTES_SHOWN = 512 * 1024;

function decodeUrl(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Finds what is behind `puppet:///modules/…` in one tree. */
export class ServedFiles {
  private readonly modules: ModulePath;

  constructor(
    private readonly tree: SourceTree,
    modulePath: readonly string[],
  ) {
    this.modules = new ModulePath(tree, modulePath, 'old');
  }

  /** Of several sources the first that exists is used, unless `sourceselect` is `all`. */
  behind({ parameters }: CatalogResource): Served {
    const served: Served = new Map();
    for (const source of [parameters?.source].flat()) {
      const path = typeof source === 'string' ? this.pathOf(source) : undefined;
      const kind = path === undefined ? undefined : this.tree.kind(path);
      if (path === undefined || !kind) continue;
      const recurses = ![undefined, false, 'false'].includes(
        parameters?.recurse as string | boolean | undefined,
      );
      for (const file of kind === 'file' ? [path] : recurses ? filesBelow(this.tree, path) : []) {
        const name = pathWithin(path, file) ?? '';
        if (!served.has(name)) served.set(name, { path: file, tree: this.tree });
      }
      if (kind === 'file' || parameters?.sourceselect !== 'all') break;
    }
    return served;
  }

  private pathOf(url: string): string | undefined {
    const [, name = '', rest = ''] = MODULE_URL.exec(url) ?? [];
    const module = this.modules.find(name);
    if (!module) return undefined;
    const files = childOf(module.path, 'files');
    const path = joinPath(files, decodeUrl(rest));
    return pathWithin(files, path) === undefined ? undefined : path;
  }
}

/** Its text, or undefined if it is not text or too long to show. */
export function servedText({ tree, path }: ServedFile): string | undefined {
  const bytes = tree.readBytes(path);
  return bytes && bytes.length <= MOST_BYTES_SHOWN && isUtf8(bytes) && !bytes.includes(0)
    ? tree.readText(path)
    : undefined;
}

export const servedId = (file: ServedFile | undefined): string | undefined => file?.tree.contentId(file.path);

export function servedChanges(from: Served | undefined, to: Served | undefined): TextChange[] {
  const names = new Set([...(from?.keys() ?? []), ...(to?.keys() ?? [])]);
  return [...names].flatMap((inner): TextChange[] => {
    const [before, after] = [from?.get(inner), to?.get(inner)];
    if (servedId(before) === servedId(after)) return [];
    const name = (after ?? before)?.path ?? inner;
    const [fromText, toText] = [before && servedText(before), after && servedText(after)];
    if ((!before || fromText !== undefined) && (!after || toText !== undefined))
      return [{ name, from: fromText, to: toText }];
    const size = (file: ServedFile | undefined): string | undefined =>
      file && `${file.tree.readBytes(file.path)?.length ?? 0} bytes`;
    return [{ name, from: size(before), to: size(after), opaque: true }];
  });
}
