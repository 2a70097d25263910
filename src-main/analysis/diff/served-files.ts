import { isUtf8 } from 'node:buffer';
import type { CatalogResource, Json } from '../../../src-shared/catalog';
import type { TextChange } from '../../../src-shared/diff/change';
import { ignorerOf, isPuppetUrl, type Location, MAX_DEPTH, type Mounts, recursionDepth } from '../../agent';
import { childOf, Links, parentOf, versionOf, type SourceTree } from '../../source';
import { declaredType } from './exports';

/** A file, folder or link that the agent fetches. */
export interface ServedFile extends Location {
  tree: SourceTree;
  kind: 'file' | 'directory' | 'link';
  /** A link's, as written. */
  target?: string;
  /** Set where the agent copies the mode. */
  isExecutable?: boolean;
}

/** By the path below the source, which is `''` for the source itself. */
export type Served = ReadonlyMap<string, ServedFile>;

/** What a resource asks of the file server. */
interface Request {
  urls: string[];
  /** How many levels below a folder are fetched. */
  depth: number;
  mergesSources: boolean;
  followsLinks: boolean;
  copiesModes: boolean;
  ignore: string[];
}

const MOST_BYTES_SHOWN = 512 * 1024;
/** These only ever print or run their parameters. */
const FETCHES_NOTHING = ['Exec', 'Notify'];

const listOf = (value: Json | undefined): unknown[] => ([value ?? []] as unknown[]).flat(Infinity);

const hasUrl = (value: Json | undefined): boolean =>
  Array.isArray(value) ? value.some(hasUrl) : isPuppetUrl(value);

/** How many levels below its own path a File reaches. */
export const depthOf = ({ parameters = {} }: CatalogResource): number =>
  recursionDepth(parameters.recurse, parameters.recurselimit);

/** Finds what is behind `puppet:///…` in one tree. */
export class ServedFiles {
  readonly links: Links;
  private readonly answers = new Map<string, Served>();

  /** `copiesModesByDefault`: as `source_permissions` did until Puppet 4. */
  constructor(
    private readonly tree: SourceTree,
    private readonly mounts: Mounts,
    private readonly copiesModesByDefault: boolean,
  ) {
    this.links = new Links(tree);
  }

  behind(resource: CatalogResource, parameter = 'source'): Served {
    const request = this.requestOf(resource, parameter);
    if (!request) return new Map();
    const key = JSON.stringify(request);
    const served = this.answers.get(key) ?? this.answer(request);
    this.answers.set(key, served);
    return served;
  }

  /** Every path of the tree that has a say in what a resource fetches, and the sources that it looks for in vain. */
  pathsUsedBy(resource: CatalogResource): string[] {
    const { parameters = {} } = resource;
    const fetching = Object.keys(parameters).filter((name) => hasUrl(parameters[name]));
    return fetching.flatMap((parameter) => [
      ...(this.requestOf(resource, parameter)?.urls ?? [])
        .flatMap((url) => this.mounts.locate(url) ?? [])
        .flatMap(({ path, declaredIn }) => (declaredIn ? [path, declaredIn] : path)),
      ...[...this.behind(resource, parameter).values()].flatMap((file) => this.pathsBehind(file)),
    ]);
  }

  /** The file and the links that lead to it. */
  pathsBehind({ path, kind }: ServedFile): string[] {
    return kind === 'link' ? [path] : [...new Set([path, ...this.links.trail(path)])];
  }

  private requestOf(resource: CatalogResource, parameter: string): Request | undefined {
    const { parameters = {} } = resource;
    if (!hasUrl(parameters[parameter]) || parameter === 'content') return undefined;
    const type = declaredType(resource);
    if (FETCHES_NOTHING.includes(type)) return undefined;
    const urls = listOf(parameters[parameter]).filter(isPuppetUrl);
    if (type !== 'File') {
      // What a module's type does with a URL is not known, so all that lies there counts.
      const mergesSources = parameter !== 'source';
      return { urls, depth: MAX_DEPTH, mergesSources, followsLinks: true, copiesModes: false, ignore: [] };
    }
    const { ensure, links, mode, sourceselect, source_permissions: permissions } = parameters;
    if (parameter !== 'source' || ensure === 'absent') return undefined;
    const depth = depthOf(resource);
    return {
      urls,
      depth,
      mergesSources: depth > 0 && sourceselect === 'all',
      followsLinks: links === 'follow',
      copiesModes:
        mode === undefined &&
        (permissions === undefined ? this.copiesModesByDefault : permissions !== 'ignore'),
      ignore: listOf(parameters.ignore).map(String),
    };
  }

  /** Of several sources the first that exists is used. Where they are merged, the first to have a name wins. */
  private answer(request: Request): Served {
    const served = new Map<string, ServedFile>();
    const isIgnored = ignorerOf(request.ignore);
    const visit = (file: ServedFile, inner: string, depth: number): void => {
      if (!served.has(inner)) served.set(inner, file);
      if (file.kind !== 'directory' || depth >= request.depth) return;
      for (const name of this.namesIn(file.path).filter((each) => !isIgnored(each))) {
        const child = this.fileAt({ ...file, path: childOf(file.path, name) }, request);
        if (child) visit(child, childOf(inner, name), depth + 1);
      }
    };
    for (const url of request.urls) {
      const location = this.mounts.locate(url);
      const top = location && this.fileAt(location, request);
      if (!top) continue;
      visit(top, '', 0);
      if (!request.mergesSources) break;
    }
    return served;
  }

  private namesIn(directory: string): string[] {
    const listed = this.tree.list(directory)?.map(({ name }) => name) ?? [];
    return [...new Set([...listed, ...this.links.in(directory).keys()])].sort();
  }

  private fileAt({ path, declaredIn }: Location, request: Request): ServedFile | undefined {
    const { tree } = this;
    const [kind, target] = [tree.kind(path), this.links.targetOf(path)];
    // A link that cannot be followed here may well lead somewhere on the server.
    if (target !== undefined && !(request.followsLinks && kind))
      return { tree, path, declaredIn, kind: 'link', target };
    const isExecutable = request.copiesModes ? tree.isExecutable(path) : undefined;
    return kind && { tree, path, declaredIn, kind, isExecutable };
  }
}

/** Its text, or undefined if it is not text or too long to show. */
export function servedText({ tree, path, kind }: ServedFile): string | undefined {
  const bytes = kind === 'file' ? tree.readBytes(path) : undefined;
  return bytes && bytes.length <= MOST_BYTES_SHOWN && isUtf8(bytes) && !bytes.includes(0)
    ? tree.readText(path)
    : undefined;
}

/** Equal where the agent would put the same thing in place, modes apart. */
export const servedId = (file: ServedFile | undefined): string | undefined =>
  file?.kind === 'file' ? versionOf(file.tree, file.path) : file && describe(file);

function describe({ tree, path, kind, target }: ServedFile): string {
  if (kind === 'link') return `a link to ${target}`;
  if (kind === 'directory') return 'a folder';
  const bytes = tree.readBytes(path);
  return `${bytes ? `${bytes.length} bytes` : 'not read'}, version ${versionOf(tree, path)?.slice(0, 7) ?? 'unknown'}`;
}

/** One name below a source, whose two sides differ. */
export interface ServedDifference {
  from?: ServedFile;
  to?: ServedFile;
  inContent: boolean;
  inMode: boolean;
}

export function servedDifferences(from: Served = new Map(), to: Served = new Map()): ServedDifference[] {
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((inner) => {
    const [before, after] = [from.get(inner), to.get(inner)];
    const inContent = servedId(before) !== servedId(after);
    const modes = [before?.isExecutable, after?.isExecutable];
    const inMode = modes.includes(true) && modes.includes(false);
    return inContent || inMode ? { from: before, to: after, inContent, inMode } : [];
  });
}

export function servedChanges(from: Served | undefined, to: Served | undefined): TextChange[] {
  const differences = servedDifferences(from, to);
  const parents = new Set(
    differences.flatMap((each) => [each.from, each.to].flatMap((file) => (file ? parentOf(file.path) : []))),
  );
  // A folder that comes or goes with what is in it is no news.
  const isImplied = (file: ServedFile | undefined): boolean =>
    !file || (file.kind === 'directory' && parents.has(file.path));
  return differences.filter((each) => !isImplied(each.from) || !isImplied(each.to)).flatMap(textChangesOf);
}

function textChangesOf({ from, to, inContent, inMode }: ServedDifference): TextChange[] {
  const name = (to ?? from)?.path ?? '';
  const described = (how: (file: ServedFile) => string): TextChange => ({
    name,
    from: from && how(from),
    to: to && how(to),
    opaque: true,
  });
  const modes = inMode ? [described((file) => (file.isExecutable ? 'executable' : 'not executable'))] : [];
  if (!inContent) return modes;
  const [before, after] = [from && servedText(from), to && servedText(to)];
  if ((!from || before !== undefined) && (!to || after !== undefined))
    return [{ name, from: before, to: after }, ...modes];
  return [described(describe), ...modes];
}
