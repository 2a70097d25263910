import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Draft } from '../../../src-shared/api/files';
import { joinPath, pathWithin } from '../../source';
import { attempt } from '../../storage/disk-errors';
import type { Store } from '../../storage/store';

/** A draft that was stored without an id has its path as its key. */
export type StoredDraft = Omit<Draft, 'id'> & { id?: string; storedAt?: number };

interface Unstored {
  draft: StoredDraft;
  /** These stay on disk until the draft is there. */
  replaces: readonly string[];
}

/**
 * Unsaved text, stored as it arrives so that it outlives a crash. Each version has an id and a file of its own,
 * and goes only when someone who has seen it names it. So neither two pages nor two processes need a lock:
 * if both edit one file, it has two drafts.
 */
export class Drafts {
  /** Oldest first. */
  private byId = new Map<string, Draft>();
  private readonly unstored = new Map<string, Unstored>();

  constructor(
    /** Without one, they are in memory alone. */
    private readonly store: Store<StoredDraft> | undefined,
    private readonly onChange: () => void,
  ) {
    this.byId = this.read();
  }

  /** Newest first. */
  list(): Draft[] {
    return [...this.byId.values()].reverse();
  }

  /** The newest text of each file. */
  overlay(): Record<string, string> {
    return Object.fromEntries([...this.byId.values()].map(({ path, text }) => [path, text]));
  }

  /** The drafts of a file, or of all files in a folder. */
  below(path: string): Draft[] {
    return this.list().filter((draft) => pathWithin(path, draft.path) !== undefined);
  }

  /** Takes up what other processes have stored and dropped. */
  reload(): void {
    this.noticeLostStore();
    const before = this.byId;
    this.byId = this.read();
    if (!isDeepStrictEqual(before, this.byId)) this.onChange();
  }

  /** The draft takes effect even if storing it then fails. */
  set(draft: Draft, replaces: readonly string[]): void {
    this.noticeLostStore();
    const replaced = this.forget([draft.id, ...replaces]).filter((id) => id !== draft.id);
    this.byId.set(draft.id, draft);
    this.unstored.set(draft.id, { draft: { ...draft, storedAt: Date.now() }, replaces: replaced });
    this.onChange();
    this.write(draft.id);
  }

  /** Tries again to store the drafts that could not be stored. Fails if it still cannot. */
  flush(): void {
    for (const id of [...this.unstored.keys()]) this.write(id);
  }

  discard(ids: readonly string[]): void {
    const forgotten = this.forget(ids);
    this.onChange();
    for (const id of forgotten) this.store?.delete(id);
  }

  /** Drops the drafts that hold nothing but this text, which is now safe in the file. */
  dropSaved(path: string, text: string): void {
    const saved = this.list().filter((draft) => draft.path === path && draft.text === text);
    if (saved.length > 0) this.discard(saved.map(({ id }) => id));
  }

  move(from: string, to: string): void {
    this.reload();
    for (const draft of this.below(from).reverse()) {
      this.set({ ...draft, id: randomUUID(), path: joinPath(to, draft.path.slice(from.length)) }, [draft.id]);
    }
  }

  /** Only someone else removes the whole folder, and that is no answer about the drafts that were in it. */
  private noticeLostStore(): void {
    if (!this.store || existsSync(this.store.folder)) return;
    for (const [id, draft] of this.byId)
      if (!this.unstored.has(id)) this.unstored.set(id, { draft, replaces: [] });
    attempt(() => this.flush());
  }

  private read(): Map<string, Draft> {
    const unstored = [...this.unstored.values()];
    const replaced = new Set(unstored.flatMap(({ replaces }) => replaces));
    const drafts = [...(this.store?.values() ?? []), ...unstored.map(({ draft }) => draft)]
      .sort((one, other) => (one.storedAt ?? 0) - (other.storedAt ?? 0))
      .map(({ path, text, baseId, id = path }) => ({ id, path, text, baseId }));
    return new Map(drafts.filter(({ id }) => !replaced.has(id)).map((draft) => [draft.id, draft]));
  }

  /** Gives the ids that are now to go from the disk. */
  private forget(ids: readonly string[]): string[] {
    const obsolete = new Set(ids.flatMap((id) => [id, ...(this.unstored.get(id)?.replaces ?? [])]));
    for (const id of ids) {
      this.byId.delete(id);
      this.unstored.delete(id);
    }
    return [...obsolete];
  }

  private write(id: string): void {
    const pending = this.unstored.get(id);
    if (!pending || !this.store) return;
    this.store.set(id, pending.draft);
    for (const replaced of pending.replaces) this.store.delete(replaced);
    this.unstored.delete(id);
  }
}
