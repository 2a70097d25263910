import type { Draft } from '../../../src-shared/api/files';
import { joinPath, pathWithin } from '../../source/paths';
import type { Store } from '../../storage/store';

/** Unsaved text, stored as it arrives so that it outlives a crash. */
export class Drafts {
  private readonly byPath: Map<string, Draft>;

  constructor(
    private readonly store: Store<Draft> | undefined,
    private readonly onChange: () => void,
  ) {
    this.byPath = new Map(store?.values().map((draft) => [draft.path, draft]));
  }

  list(): Draft[] {
    return [...this.byPath.values()];
  }

  get(path: string): Draft | undefined {
    return this.byPath.get(path);
  }

  overlay(): Record<string, string> {
    return Object.fromEntries(this.list().map(({ path, text }) => [path, text]));
  }

  /** The draft takes effect even if storing it then fails. */
  set(draft: Draft): void {
    this.byPath.set(draft.path, draft);
    this.onChange();
    this.store?.set(draft.path, draft);
  }

  discard(path: string): void {
    if (!this.byPath.delete(path)) return;
    this.store?.delete(path);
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
}
