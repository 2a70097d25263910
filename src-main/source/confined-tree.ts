import type { Caches } from './caches';
import { Content } from './content';
import { baseName, childOf, folderAbove, isAbsolutePath, leavesRoot, parentOf, pathWithin } from './paths';
import { byName, type Entry, type EntryKind, type Obstacle, type SourceTree } from './source-tree';
import type { Unreadable, Volume } from './volume';

const MAX_LINK_HOPS = 40;
const MAX_PATH_LENGTH = 4096;

/** Where a path leads, with no link left in `real`. */
interface Found {
  kind: EntryKind;
  real: string;
  /** The links in the path so far. Passing one twice is a loop, which keeps every tree finite. */
  links: readonly string[];
}
type Resolution = Found | Obstacle | undefined;

const isFound = (resolution: Resolution): resolution is Found =>
  resolution !== undefined && 'real' in resolution;

const entryFor = (name: string, { kind, links }: Found, parent: Found): Entry =>
  kind === 'directory' && links.length > parent.links.length
    ? { name, kind, isLinked: true }
    : { name, kind };

const loopAt = (path: string): Obstacle => ({
  reason: 'link-loop',
  message: `The link ${path} leads back to itself.`,
});

/** Follows a volume's links, and shows only what ends up in the codebase or in an allowed folder. */
export class ConfinedTree implements SourceTree {
  private readonly resolutions = new Map<string, Resolution>();
  /** Each stored result asks again for thousands of these. Null is for none. */
  private readonly found = new Map<string, Found | null>();
  private readonly ids = new Map<string, string | null>();
  private readonly listings = new Map<string, readonly Entry[]>();
  private readonly contents = new Map<string, Content | Unreadable>();

  /** `root` and `allowed` are absolute, with `/`, and hold no links. */
  constructor(
    private readonly volume: Volume,
    private readonly root: string,
    private readonly allowed: readonly string[],
    readonly caches: Caches,
  ) {}

  kind(path: string): EntryKind | undefined {
    return this.find(path)?.kind;
  }

  /** A link that leads outside is listed, so that whoever follows it learns why it cannot be read. */
  list(path: string): readonly Entry[] | undefined {
    const directory = this.find(path);
    if (directory?.kind !== 'directory') return undefined;
    const known = this.listings.get(path);
    if (known) return known;
    const entries: Entry[] = [];
    for (const name of this.volume.names(directory.real)) {
      const child = this.resolve(childOf(path, name));
      if (isFound(child)) entries.push(entryFor(name, child, directory));
      else if (child?.reason === 'missing-submodule') entries.push({ name, kind: 'directory' });
    }
    this.listings.set(path, entries.sort(byName));
    return entries;
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.content(path)?.bytes;
  }

  readText(path: string): string | undefined {
    return this.content(path)?.text;
  }

  contentId(path: string): string | undefined {
    const known = this.ids.get(path);
    if (known !== undefined) return known ?? undefined;
    const file = this.find(path);
    const id = file?.kind === 'file' ? (this.volume.knownId(file.real) ?? this.content(path)?.id) : undefined;
    this.ids.set(path, id ?? null);
    return id;
  }

  obstacle(path: string): Obstacle | undefined {
    const resolution = this.resolve(path);
    if (!isFound(resolution)) return resolution ?? this.obstacleAbove(path);
    if (!this.mayRead(resolution.real)) return this.outside(path, resolution);
    const content = resolution.kind === 'file' ? this.load(resolution.real) : undefined;
    if (!content || content instanceof Content) return undefined;
    const { predicate, ...facts } = content;
    return { ...facts, message: `${path} ${predicate}.` };
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    const links = new Map<string, string>();
    const found = this.find(directory);
    if (found?.kind !== 'directory') return links;
    for (const name of this.volume.names(found.real)) {
      const stored = childOf(found.real, name);
      const target = this.volume.kind(stored) === 'link' ? this.volume.linkTarget(stored) : undefined;
      if (target !== undefined) links.set(name, target);
    }
    return links;
  }

  isExecutable(path: string): boolean | undefined {
    const file = this.find(path);
    return file?.kind === 'file' ? this.volume.isExecutable(file.real) : undefined;
  }

  private find(path: string): Found | undefined {
    const known = this.found.get(path);
    if (known !== undefined) return known ?? undefined;
    const resolution = this.resolve(path);
    const found = isFound(resolution) && this.mayRead(resolution.real) ? resolution : undefined;
    this.found.set(path, found ?? null);
    return found;
  }

  private mayRead(real: string): boolean {
    const holds = (folder: string): boolean => pathWithin(folder, real) !== undefined;
    return holds(this.root) || this.allowed.some(holds);
  }

  private content(path: string): Content | undefined {
    const file = this.find(path);
    const content = file?.kind === 'file' ? this.load(file.real) : undefined;
    return content instanceof Content ? content : undefined;
  }

  private load(real: string): Content | Unreadable {
    const content = this.contents.get(real) ?? this.volume.read(real);
    this.contents.set(real, content);
    return content;
  }

  /** A missing file behind a link that leads outside is reported like one that exists. */
  private obstacleAbove(path: string): Obstacle | undefined {
    if (leavesRoot(path) || path.length > MAX_PATH_LENGTH) return undefined;
    const above = path === '' ? undefined : this.obstacle(parentOf(path));
    return above?.reason === 'outside' ? above : undefined;
  }

  private outside(path: string, { kind, real }: Found): Obstacle {
    const above = this.obstacleAbove(path);
    if (above) return above;
    const folder = kind === 'directory' ? real : parentOf(real);
    const fact = leavesRoot(path) ? 'is' : `leads to ${real},`;
    return {
      reason: 'outside',
      folder,
      message: `${path} ${fact} outside the codebase, so it was not read.`,
    };
  }

  private resolve(path: string): Resolution {
    const known = this.resolutions.get(path);
    if (known || this.resolutions.has(path)) return known;
    const resolution = this.resolveAfresh(path);
    this.resolutions.set(path, resolution);
    return resolution;
  }

  private resolveAfresh(path: string): Resolution {
    const root: Found = { kind: 'directory', real: this.root, links: [] };
    if (path === '') return root;
    if (path.length > MAX_PATH_LENGTH || path.includes('\0')) return undefined;
    if (leavesRoot(path)) return this.walk(root, path, { hops: 0, shown: path });
    const parent = this.resolve(parentOf(path));
    if (!isFound(parent)) return parent;
    const name = baseName(path);
    const child = this.step(parent, name, { hops: 0, shown: path });
    const stored = childOf(parent.real, name);
    if (!isFound(child) || child.real === stored) return child;
    return parent.links.includes(stored) ? loopAt(path) : { ...child, links: [...parent.links, stored] };
  }

  private walk(start: Found, path: string, trail: { hops: number; shown: string }): Resolution {
    const names = path.split('/');
    let at: Resolution = isAbsolutePath(path) ? { ...start, real: names.shift() || '/' } : start;
    for (const name of names) {
      if (!isFound(at)) break;
      at = this.step(at, name, trail);
    }
    return at;
  }

  private step(from: Found, name: string, trail: { hops: number; shown: string }): Resolution {
    // A repository's own folder holds credentials and hooks, and is no part of the code.
    if (from.kind !== 'directory' || name === '.git') return undefined;
    if (name === '' || name === '.') return from;
    if (name === '..') return { ...from, real: folderAbove(from.real) };
    const real = childOf(from.real, name);
    const kind = this.volume.kind(real);
    if (kind === 'missing-submodule') {
      const message = `The submodule ${trail.shown} has not been fetched at this commit; run git submodule update --init.`;
      return { reason: kind, message };
    }
    if (kind !== 'link') return kind && { kind, real, links: from.links };
    if (++trail.hops > MAX_LINK_HOPS) return loopAt(trail.shown);
    const target = this.volume.linkTarget(real);
    return target === undefined ? undefined : this.walk(from, target, trail);
  }
}
