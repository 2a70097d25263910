import type { Place } from '../../../src-shared/diagnostic';
import type { KnownNode } from '../../../src-shared/discovery';
import { FailureError } from '../../../src-shared/failure';
import { compareReleases } from '../../compiler/settings';
import { placeOf, SourceFile } from '../../language';
import { childOf, invalidByteAt, savedText, type SourceTree } from '../../source';
import { attempt } from '../../storage/disk-errors';
import { filesIn, stemOf } from '../discovery/folders';
import { isPreset, PRESETS } from './presets';
import { reportedRelease } from './reported-release';
import { impliedName, readFactSets, type FactSet } from './shapes';
import { locate, type Located } from './user-file';

export interface StoredFacts extends FactSet {
  readonly source: string;
  readonly guessedAt?: Place | undefined;
  /** They come from the site's snapshot. */
  readonly isImported?: true;
}

const ENDINGS = ['json', 'yaml', 'yml', 'txt', 'facts'];
const FACTS_FILE = new RegExp(`^(?!readme|\\.).*\\.(${ENDINGS.join('|')})$`, 'i');
const FILES_SAMPLED = 8;
const USUAL_FOLDERS = ['facts', 'yaml/facts', 'server_data/facts'];

/** A few, evenly spaced. */
export function spreadOver<Item>(items: readonly Item[]): Item[] {
  const stride = Math.ceil(items.length / FILES_SAMPLED);
  return items.filter((_, index) => index % stride === 0);
}

export const newestOf = (sets: readonly StoredFacts[]): StoredFacts | undefined =>
  sets.toSorted((one, other) => compareReleases(reportedRelease(other.facts), reportedRelease(one.facts)))[0];

/** The first byte that is neither UTF-8 nor part of UTF-16. No file says which code page such a byte is from. */
function firstGuess({ tree, show }: Located, file: string): Place | undefined {
  const text = tree.readText(file) ?? '';
  const start = invalidByteAt(text);
  if (start === undefined || text.includes('\0')) return undefined;
  return placeOf({ source: new SourceFile(show(file), text), start, end: start + 1 });
}

/** Saved facts: a folder with a file for each node, an export of many nodes, or one file that serves every node. */
export class FactsStore {
  private index: Map<string, string> | undefined;
  private readonly exports = new Map<string, FactSet[]>();

  private constructor(private readonly place: Located | undefined) {}

  /** `setting` is a file, a folder or a preset. Without it, the codebase's own `facts/` is used if it has one. */
  static open(tree: SourceTree, root: string, setting: string | undefined): FactsStore {
    if (setting === undefined) {
      const folders = [root, ''].flatMap((base) => USUAL_FOLDERS.map((name) => childOf(base, name)));
      // Such a folder may also hold external facts, for agents to load.
      const isSaved = (file: string): boolean =>
        !file.endsWith('.txt') || !/^\w+=/.test(savedText(tree.readBytes(file)));
      const folder = folders.find((path) => filesIn(tree, path, FACTS_FILE).some(isSaved));
      return new FactsStore(folder === undefined ? undefined : locate(tree, folder));
    }
    return new FactsStore(isPreset(setting) ? undefined : locate(tree, setting));
  }

  get namesItsNodes(): boolean {
    if (!this.place) return false;
    return this.kind(this.place) === 'directory' || this.read(this.place.path).length > 1;
  }

  nodes(): KnownNode[] {
    return [...this.files()].map(([name, file]) => ({
      name,
      origin: 'facts',
      place: { file: this.place?.show(file) },
    }));
  }

  of(name: string): StoredFacts | undefined {
    if (!this.place) return undefined;
    const { tree, path, show } = this.place;
    const named = ENDINGS.map((ending) => childOf(path, `${name}.${ending}`));
    const direct = /^[\w-]+\.[\w.-]+$/.test(name)
      ? named.find((each) => tree.kind(each) === 'file')
      : undefined;
    const file = this.namesItsNodes ? (direct ?? this.files().get(name)) : path;
    if (file === undefined) return undefined;
    const sets = this.read(file);
    const set = sets.length === 1 ? sets[0] : sets.find((each) => impliedName(each) === name);
    return set && { ...set, source: show(file), guessedAt: firstGuess(this.place, file) };
  }

  /** Of a few nodes, the one with the newest Puppet, since no server is older than its agents. */
  sample(): StoredFacts | undefined {
    if (!this.place) return undefined;
    const { tree, path, show } = this.place;
    const files = filesIn(tree, path, FACTS_FILE);
    return newestOf(
      // A damaged file fails only its own node.
      (files.length > 0 ? spreadOver(files) : [path]).flatMap((file) =>
        (attempt(() => this.read(file)) ?? []).map((set) => ({ ...set, source: show(file) })),
      ),
    );
  }

  /** By node. A file named like a certname is taken at its word, so that a thousand of them need no parsing. */
  private files(): Map<string, string> {
    if (this.index || !this.place) return this.index ?? new Map();
    const { tree, path } = this.place;
    const files = this.kind(this.place) === 'file' ? [path] : filesIn(tree, path, FACTS_FILE);
    const entries = files.flatMap((file): [string, string][] => {
      const stem = stemOf(file);
      if (stem.includes('.') && !/^\s*\[/.test(this.text(file, 64))) return [[stem, file]];
      return this.namesIn(file, stem).map((name) => [name, file]);
    });
    return (this.index = new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1))));
  }

  private namesIn(file: string, stem: string): string[] {
    try {
      const sets = this.read(file);
      return sets.map((set) => (sets.length === 1 ? set.name : impliedName(set)) ?? stem);
    } catch (error) {
      // One damaged file should fail its own node, not the list of them.
      if (error instanceof FailureError) return [stem];
      throw error;
    }
  }

  private kind({ tree, path, show }: Located): 'file' | 'directory' {
    const kind = tree.kind(path);
    if (kind) return kind;
    const presets = PRESETS.map(({ id }) => id).join(', ');
    throw new FailureError(
      'bad-facts',
      tree.obstacle(path)?.message ??
        `${show(path)} is neither a file, a folder nor a preset of facts. The presets are ${presets}.`,
    );
  }

  private text(file: string, limit?: number): string {
    return savedText(this.place?.tree.readBytes(file)?.subarray(0, limit));
  }

  private read(file: string): FactSet[] {
    const sets = this.exports.get(file) ?? readFactSets(this.place?.show(file) ?? file, this.text(file));
    if (sets.length > 1 || file === this.place?.path) this.exports.set(file, sets);
    return sets;
  }
}
