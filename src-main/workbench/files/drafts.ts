import type { Draft } from '../../../src-shared/api/files';
import { joinPath, pathWithin } from '../../source';
import type { Store } from '../../storage/store';

/** Unsaved text, stored as it arrives so that it outlives a crash. */
export class Drafts {
  private readonly byPath: Map<string, Draft>;
  private readonly lastStored: Map<string, string>;

  constructor(
    private readonly store: Store<Draft>,
    private readonly onChange: () => void,
  ) {
    this.byPath = new Map(store.values().map((draft) => [draft.path, draft]));
    this.lastStored = new Map(Object.entries(this.overlay()));
  }

  list(): Draft[] {
    return [...this.byPath.values()];
  }

  overlay(): Record<string, string> {
    return Object.fromEntries(this.list().map(({ path, text }) => [path, text]));
  }

  /** The draft takes effect even if storing it then fails. */
  set(draft: Draft): void {
    this.byPath.set(draft.path, draft);
    this.onChange();
    this.write(draft);
  }

  /** Tries again to store the drafts that could not be stored. Fails if it still cannot. */
  flush(): void {
    for (const draft of this.list()) if (this.lastStored.get(draft.path) !== draft.text) this.write(draft);
  }

  discard(path: string): void {
    if (!this.byPath.delete(path)) return;
    // What another instance has stored since is not this one's to drop.
    const stored = this.store.get(path);
    if (stored?.text === this.lastStored.get(path)) this.store.delete(path);
    this.lastStored.delete(path);
    this.onChange();
  }

  /** The drafts of a file, or of all files in a folder. */
  below(path: string): Draft[] {
    return this.list().filter((draft) => pathWithin(path, draft.path) !== undefined);
  }

  move(from: string, to: string): void {
    for (const draft of this.below(from)) {
      this.set({ ...draft, path: joinPath(to, draft.path.slice(from.length)) });
      this.discard(draft.path);
    }
  }

  private write(draft: Draft): void {
    this.store.set(draft.path, draft);
    this.lastStored.set(draft.path, draft.text);
  }
}
