import type { ApiClient } from '../../src-shared/api/client';
import type { Draft } from '../../src-shared/api/files';
import type { Failure, Outcome } from '../../src-shared/failure';

/** A new draft in the place of older ones or, without `draft`, the end of them. */
export interface DraftChange {
  id: string;
  /** The codebase that it was typed in. */
  root: string;
  draft?: Omit<Draft, 'id'>;
  replaces: readonly string[];
}

export interface OutboxLinks {
  send(change: DraftChange): Promise<Outcome<unknown>>;
  /** Outlives the page, and is shared with other pages: the browser's `localStorage`. */
  shelf: Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;
  /** Hears of the changes that could not be delivered, and of why the latest could not. */
  onStranded(changes: DraftChange[], failure?: Failure): void;
}

interface Held {
  change: DraftChange;
  isStranded: boolean;
  onDelivered?(): void;
}

/** The number is the version of the format. */
const KEY_PREFIX = 'catwalk.unsent.1.';

/**
 * Holds each change to a draft until the service has stored it. One that cannot be delivered is also put on the
 * shelf, where the next page that has its codebase open finds it.
 */
export class DraftOutbox {
  private readonly held = new Map<string, Held>();

  constructor(private readonly links: OutboxLinks) {}

  /** Whether this page has text that no service has stored. */
  get holdsText(): boolean {
    return [...this.held.values()].some(({ change }) => change.draft);
  }

  holds(id: string): boolean {
    return this.held.has(id);
  }

  /** Settles once the change is stored, or a later one has taken its place. */
  post(posted: DraftChange): Promise<void> {
    // What an undelivered change was to replace, its successor must.
    const overtaken = posted.replaces.flatMap((id) => this.held.get(id) ?? []);
    const replaces = [...posted.replaces, ...overtaken.flatMap(({ change }) => change.replaces)];
    return new Promise((onDelivered) => {
      const entry: Held = { change: { ...posted, replaces }, isStranded: false, onDelivered };
      this.held.set(posted.id, entry);
      if (overtaken.some(({ isStranded }) => isStranded)) this.strand(entry);
      for (const { change } of overtaken) this.release(change.id);
      void this.send(entry);
    });
  }

  /** Sends all that waits for this codebase, from this page or from an earlier one. */
  async deliver(root: string): Promise<void> {
    for (const change of this.shelved()) {
      if (change.root === root && !this.holds(change.id))
        this.held.set(change.id, { change, isStranded: true });
    }
    const waiting = [...this.held.values()].filter(
      ({ change, isStranded }) => isStranded && change.root === root,
    );
    await Promise.all(waiting.map((entry) => this.send(entry)));
  }

  /** Another page has taken this key off the shelf, so it has delivered the change. */
  noteTaken(key: string): void {
    if (key.startsWith(KEY_PREFIX)) this.release(key.slice(KEY_PREFIX.length));
  }

  private async send(entry: Held): Promise<void> {
    const outcome = await this.links.send(entry.change);
    if (outcome.ok) this.release(entry.change.id);
    else if (this.holds(entry.change.id)) this.strand(entry, outcome.failure);
  }

  private strand(entry: Held, failure?: Failure): void {
    entry.isStranded = true;
    try {
      this.links.shelf.setItem(KEY_PREFIX + entry.change.id, JSON.stringify(entry.change));
    } catch {
      // The shelf is full. The change is still held here, and the page objects to being left.
    }
    this.report(failure);
  }

  private release(id: string): void {
    const entry = this.held.get(id);
    this.held.delete(id);
    entry?.onDelivered?.();
    if (!entry?.isStranded) return;
    this.links.shelf.removeItem(KEY_PREFIX + id);
    this.report();
  }

  private report(failure?: Failure): void {
    const stranded = [...this.held.values()].filter(({ isStranded }) => isStranded);
    this.links.onStranded(
      stranded.map(({ change }) => change),
      failure,
    );
  }

  private shelved(): DraftChange[] {
    const { shelf } = this.links;
    return Array.from({ length: shelf.length }, (_, index) => shelf.key(index) ?? '')
      .filter((key) => key.startsWith(KEY_PREFIX))
      .flatMap((key) => (JSON.parse(shelf.getItem(key) ?? 'null') as DraftChange | null) ?? []);
  }
}

/** The request that makes a change. */
export function sendChange(
  api: Pick<ApiClient, 'request'>,
  { id, root, draft, replaces }: DraftChange,
): Promise<Outcome<unknown>> {
  return draft
    ? api.request('drafts/set', { ...draft, id, replaces: [...replaces] }, { root })
    : api.request('drafts/discard', { ids: [...replaces] }, { root });
}
