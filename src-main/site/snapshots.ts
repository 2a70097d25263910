import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Json } from '../../src-shared/catalog';
import { readOrderedJson, writeJson } from '../../src-shared/json';
import { writeAtomically } from '../storage/atomic-write';
import { attempt, onDisk } from '../storage/disk-errors';
import type { Home } from '../storage/home';
import { digestOf, type Store } from '../storage/store';
import { fileOf, FORMAT, MANIFEST, SiteSnapshot } from './snapshot';
import type { Manifest, Part, SiteClasses, SiteNode } from './snapshot';

const OWNER_ONLY = { file: 0o600, folder: 0o700 };
/** An import that has written nothing for this long was killed. */
const ABANDONED_MS = 60 * 60 * 1000;

/** The snapshots of one codebase: the current one, and any in the making. */
export class Snapshots {
  private readonly pointer: Store<string>;
  private readonly folder: string;

  constructor(home: Home, codebaseRoot: string) {
    this.pointer = home.store('codebases', digestOf(codebaseRoot), 'site');
    this.folder = join(this.pointer.folder, 'snapshots');
  }

  get currentId(): string | undefined {
    return this.pointer.get('current');
  }

  /** Fails with `bad-snapshot` or `newer-format`. */
  open(id: string): SiteSnapshot {
    return SiteSnapshot.open(join(this.folder, id));
  }

  current(): SiteSnapshot | undefined {
    const id = this.currentId;
    return id === undefined ? undefined : this.open(id);
  }

  begin(origin: Pick<Manifest, 'source' | 'filter'>): Draft {
    for (const name of attempt(() => readdirSync(this.folder)) ?? []) {
      const touched = attempt(() => statSync(join(this.folder, name)).mtimeMs) ?? Date.now();
      if (name !== this.currentId && Date.now() - touched > ABANDONED_MS) this.remove(name);
    }
    return new Draft(this.folder, { format: FORMAT, takenAt: new Date().toISOString(), ...origin });
  }

  /** One atomic write makes it the current one. */
  adopt(id: string): void {
    const previous = this.currentId;
    this.pointer.set('current', id);
    if (previous !== undefined) this.remove(previous);
  }

  forget(): void {
    this.pointer.delete('current');
    rmSync(this.folder, { recursive: true, force: true });
  }

  private remove(id: string): void {
    attempt(() => rmSync(join(this.folder, id), { recursive: true }));
  }
}

/** A snapshot in the making. Each part goes to disk as it arrives. */
export class Draft {
  private readonly nodes = new Map<string, SiteNode>();
  private folder: string;

  constructor(
    private readonly parent: string,
    private readonly header: Omit<Manifest, 'nodes'>,
  ) {
    this.folder = join(parent, randomUUID());
    onDisk(`write in ${parent}`, () => mkdirSync(this.folder, { recursive: true, mode: OWNER_ONLY.folder }));
  }

  get names(): string[] {
    return [...this.nodes.keys()];
  }

  read(name: string, part: Part): Json | undefined {
    if (!this.nodes.get(name)?.parts.includes(part)) return undefined;
    const file = fileOf(this.folder, name, part);
    return readOrderedJson(onDisk(`read ${file}`, () => gunzipSync(readFileSync(file))).toString());
  }

  /** A catalog knows best which environment its node is in. */
  add(name: string, part: Part, text: string, environment?: string): void {
    const file = fileOf(this.folder, name, part);
    onDisk(`write ${file}`, () =>
      writeFileSync(file, gzipSync(text, { level: 3 }), { mode: OWNER_ONLY.file }),
    );
    const known = this.nodes.get(name);
    this.nodes.set(name, {
      ...known,
      name,
      environment: (part === 'catalog' ? environment : undefined) ?? known?.environment ?? environment,
      parts: [...new Set([...(known?.parts ?? []), part])],
    });
  }

  addRecovered(name: string, classes: SiteClasses): void {
    this.add(name, 'classes', writeJson(classes));
    this.nodes.set(name, { name, parts: [], ...this.nodes.get(name), isRecovered: true });
  }

  drop(name: string): void {
    for (const part of this.nodes.get(name)?.parts ?? []) rmSync(fileOf(this.folder, name, part));
    this.nodes.delete(name);
  }

  /** Makes what is there so far readable, and gives its id. That is new each time, since readers remember by id. */
  seal(): string {
    const nodes = [...this.nodes.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
    writeAtomically(join(this.folder, MANIFEST), JSON.stringify({ ...this.header, nodes }), OWNER_ONLY.file);
    const id = randomUUID();
    onDisk(`write in ${this.parent}`, () => renameSync(this.folder, join(this.parent, id)));
    this.folder = join(this.parent, id);
    return id;
  }

  discard(): void {
    attempt(() => rmSync(this.folder, { recursive: true }));
  }
}
