import type { ApiClient } from '../../../src-shared/api/client';
import type { Draft, FileText } from '../../../src-shared/api/files';
import { FailureError, valueOf } from '../../../src-shared/failure';
import type { DraftOutbox } from '../../api/draft-outbox';

/** What stands against a file's unsaved edits: the file on disk, or the edits of another window. */
export type Collision = { kind: 'changed' | 'rival'; text: string } | { kind: 'deleted' };

export interface FileAddress {
  root: string;
  path: string;
  rev?: string;
}

export interface BufferLinks {
  api: Pick<ApiClient, 'request'>;
  outbox: DraftOutbox;
}

export const isSameText = (one: string, other: string): boolean =>
  one === other || one.replace(/\r\n?/g, '\n') === other.replace(/\r\n?/g, '\n');

const idsOf = (drafts: readonly Draft[]): string[] => drafts.map(({ id }) => id);

/**
 * One file's text in one page, kept in step with the disk and with the file's drafts. It replaces only drafts
 * whose text it has shown, so a page that is idle or behind can drop nothing. It knows no editor.
 */
export class FileBuffer {
  text = '';
  isUnsaved = false;
  /** Called when the text, `isUnsaved` or the collision may have changed. */
  onChange: () => void = () => {};

  private file: FileText | undefined;
  /** The file that the edits began from: undefined if there was none, without text if it is gone since. */
  private base: { contentId: string; text?: string } | undefined;
  /** The ids of the drafts that hold `text`. */
  private shown: string[] = [];
  /** Drafts with other text. */
  private rivals: Draft[] = [];
  private lastPost: { id: string; delivered: Promise<void> } | undefined;
  private lastHeard: readonly string[] = [];
  /** Saves and reloads take turns, so that a save is never mistaken for someone else's change. */
  private turn: Promise<unknown> = Promise.resolve();
  private waitingRefresh: Promise<boolean> | undefined;

  /** It is empty until the first `refresh`. */
  constructor(
    readonly address: FileAddress,
    private readonly links: BufferLinks,
  ) {}

  get isReadOnly(): boolean {
    return this.address.rev !== undefined || (this.file?.readOnly ?? false);
  }

  get collision(): Collision | undefined {
    const [rival] = this.rivals;
    if (!this.isUnsaved) return undefined;
    if (rival) return { kind: 'rival', text: rival.text };
    if (this.isOnItsBase) return undefined;
    return this.file ? { kind: 'changed', text: this.file.text } : { kind: 'deleted' };
  }

  /** Every change goes to the service at once, so that compiles see it and no crash can lose it. */
  edit(text: string): void {
    if (this.isReadOnly || isSameText(text, this.text)) return;
    this.text = text;
    this.publish();
  }

  /** Writes the text, unless there is a collision. True if saved. */
  save(): Promise<boolean> {
    return this.inTurn(async () => {
      if (!this.isUnsaved) return true;
      if (this.rivals.length > 0) return false;
      const { text } = this;
      const { root, path } = this.address;
      const baseId = this.base?.contentId ?? null;
      const outcome = await this.links.api.request('files/save', { path, text, baseId }, { root });
      if (!outcome.ok && outcome.failure.code === 'changed-on-disk') {
        await this.compare();
        return false;
      }
      this.file = { readOnly: false, text, ...valueOf(outcome) };
      this.base = this.file;
      this.publish();
      return true;
    });
  }

  /** Takes up what has changed on disk and in other windows. False if nothing is left to show. */
  refresh(): Promise<boolean> {
    return (this.waitingRefresh ??= this.inTurn(() => {
      this.waitingRefresh = undefined;
      return this.compare();
    }));
  }

  /** Whether a `refresh` is due, now that these are the ids of the file's drafts. */
  async isBehind(ids: readonly string[]): Promise<boolean> {
    this.lastHeard = ids;
    await this.lastPost?.delivered;
    if (this.lastHeard !== ids) return false;
    const known = [...this.shown, ...idsOf(this.rivals)];
    const isKnown = ids.length === known.length && ids.every((id) => known.includes(id));
    return !isKnown || (!this.isUnsaved && (ids.length > 0 || !this.isOnItsBase));
  }

  /** Goes back to what is on disk. False if no file is there. */
  revert(): Promise<boolean> {
    const { text } = this;
    return this.inTurn(async () => {
      const file = await this.read();
      // What has been typed since is not what the user gave up.
      if (this.text !== text) return true;
      this.file = file;
      this.discard();
      return file !== undefined;
    });
  }

  /** Gives up the edits that are shown. */
  discard(): void {
    this.showFile();
    this.post(undefined, this.shown);
  }

  /** Settles the collision in favour of this text, which the next save then writes. */
  keepEdits(): void {
    const [rival] = this.rivals;
    if (rival) return this.publish(this.takeRivals(rival.text));
    this.base = this.file;
    this.publish();
  }

  /** Settles a collision with another window in favour of its text. */
  adoptRival(): void {
    const [rival] = this.rivals;
    if (!rival) return;
    this.showDraft(rival);
    // As a new draft, since the other window may be giving up its own at this moment.
    this.publish(this.takeRivals(rival.text));
  }

  private get isOnItsBase(): boolean {
    return this.file?.contentId === this.base?.contentId;
  }

  private takeRivals(text: string): string[] {
    const taken = this.rivals.filter((rival) => isSameText(rival.text, text));
    this.rivals = this.rivals.filter((rival) => !taken.includes(rival));
    return idsOf(taken);
  }

  private publish(alsoReplaces: readonly string[] = []): void {
    const { text, base } = this;
    this.isUnsaved = base?.text === undefined || !isSameText(base.text, text);
    const draft = { path: this.address.path, text, baseId: base?.contentId ?? null };
    this.post(this.isUnsaved ? draft : undefined, [...this.shown, ...alsoReplaces]);
  }

  private post(draft: Omit<Draft, 'id'> | undefined, replaces: readonly string[]): void {
    const id = crypto.randomUUID();
    this.shown = draft ? [id] : [];
    if (draft || replaces.length > 0) {
      this.lastPost = {
        id,
        delivered: this.links.outbox.post({ id, root: this.address.root, draft, replaces }),
      };
    }
    this.onChange();
  }

  private async compare(): Promise<boolean> {
    const { lastPost } = this;
    const wasDelivered = !lastPost || !this.links.outbox.holds(lastPost.id);
    // Drafts first: if one is gone because it was saved, the file then has its text.
    const [drafts, file] = await Promise.all([this.listDrafts(), this.read()]);
    this.file = file;
    if (wasDelivered && lastPost === this.lastPost) this.follow(drafts);
    else if (!this.isUnsaved) this.showFile();

    if (this.isUnsaved && file && isSameText(file.text, this.text)) this.discard();
    else if (this.isOnItsBase) this.base = file;
    this.onChange();
    return file !== undefined || this.isUnsaved;
  }

  /** If this page's draft is gone, another page has shown it and then edited, saved or discarded it. */
  private follow(drafts: readonly Draft[]): void {
    const own = drafts.find(({ id }) => this.shown.includes(id));
    const current = own ?? drafts[0];
    if (!current) this.showFile();
    else if (!own) this.showDraft(current);
    const isTwin = ({ text }: Draft): boolean => isSameText(text, this.text);
    this.shown = idsOf(drafts.filter(isTwin));
    this.rivals = drafts.filter((draft) => !isTwin(draft));
  }

  private showFile(): void {
    this.text = this.file?.text ?? '';
    this.base = this.file;
    this.isUnsaved = false;
  }

  private showDraft({ text, baseId }: Draft): void {
    this.text = text;
    this.isUnsaved = true;
    if (baseId === null) this.base = undefined;
    else this.base = baseId === this.file?.contentId ? this.file : { contentId: baseId };
  }

  private async listDrafts(): Promise<Draft[]> {
    const { root, path, rev } = this.address;
    return rev ? [] : valueOf(await this.links.api.request('drafts/list', { path }, { root }));
  }

  /** Undefined if there is no such file. */
  private async read(): Promise<FileText | undefined> {
    const { root, path, rev } = this.address;
    const outcome = await this.links.api.request('files/read', { path, rev }, { root });
    if (outcome.ok) return outcome.value;
    if (outcome.failure.code === 'no-such-file') return undefined;
    throw new FailureError(outcome.failure.code, outcome.failure.message);
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }
}
