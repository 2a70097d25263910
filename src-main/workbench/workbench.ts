import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { EventName, Events } from '../../src-shared/api';
import type { CodebaseInfo } from '../../src-shared/api/codebase';
import { FailureError, failureOf } from '../../src-shared/failure';
import type { CodebaseSettings } from '../../src-shared/settings';
import type { Repository } from '../source/git';
import { Engine, type ChangeCause, type Codebase, type EngineOptions } from '../engine';
import { rememberCodebase } from './codebase/recent';
import { StoredInputs } from './codebase/stored-inputs';
import { FolderWatcher } from './codebase/watcher';
import { isLooseFolder } from './enclosing';
import { compileLastNode, warmUp } from './head-start';
import { Drafts } from './files/drafts';
import { withoutTilde } from './typed-paths';

/** Native dialogs. Each gives null when it is dismissed. */
export interface Dialogs {
  chooseFolder(): Promise<string | null>;
  chooseFileToSave(suggestedName: string): Promise<string | null>;
}

/** Long enough to skip the middle of a word, short enough to feel immediate. */
const TYPING_PAUSE_MS = 120;

type Listener = (name: EventName, payload: unknown) => void;

interface Opened {
  codebase: Codebase;
  drafts: Drafts;
  info: CodebaseInfo;
  watchers: FolderWatcher[];
  stored: StoredInputs;
}

/** A person's state: at most one open codebase, watched and with its drafts, shared by every connected page. */
export class Workbench {
  private opened: Opened | undefined;
  private readonly folderChosen = new AbortController();
  private readonly listeners = new Set<Listener>();
  private pause: NodeJS.Timeout | undefined;

  constructor(
    readonly engine: Engine,
    readonly dialogs?: Dialogs,
    /** The user's own editor keeps its unsaved text itself, and its visits are not the window's. */
    private readonly servesEditor = false,
  ) {}

  static forEditor(limits: Pick<EngineOptions, 'jobs' | 'sharedHeapMb'>): Workbench {
    return new Workbench(new Engine({ ...limits, editor: true }), undefined, true);
  }

  static start({
    dialogs,
    ...limits
  }: Pick<EngineOptions, 'jobs' | 'sharedHeapMb'> & { dialogs?: Dialogs }): Workbench {
    return new Workbench(new Engine({ ...limits, reader: true }), dialogs);
  }

  get codebase(): Codebase {
    return this.whatIsOpen.codebase;
  }

  get drafts(): Drafts {
    return this.whatIsOpen.drafts;
  }

  current(): CodebaseInfo | null {
    return this.opened?.info ?? null;
  }

  /** If this fails, the codebase that was open stays open. */
  async open(path: string, overrides?: CodebaseSettings): Promise<CodebaseInfo> {
    this.keepDrafts();
    this.folderChosen.abort();
    const codebase: Codebase = this.engine.open(withoutTilde(path), {
      overrides,
      live: {
        unsaved: () => drafts.overlay(),
        onChange: (cause) => this.opened?.codebase === codebase && this.announce(cause),
      },
    });
    const drafts = new Drafts(this.servesEditor ? undefined : codebase.store('drafts'), () => {
      codebase.changed('buffer');
      this.emit(
        'drafts/changed',
        drafts.list().map(({ id, path }) => ({ id, path })),
      );
    });
    const snapshot = await codebase.plainSnapshot();
    if (!this.servesEditor) compileLastNode(codebase);
    await codebase.run('settings/requirePuppetCode', snapshot);
    // A worker lists the nodes while the watchers are set and the page loads, so that the answer is ready.
    codebase.nodes(snapshot).catch(() => {});
    const [watchers, info] = await Promise.all([this.watch(codebase, snapshot.now), codebase.info()]);
    this.stopWatching();
    this.opened = { codebase, drafts, info, watchers, stored: new StoredInputs(codebase) };
    void Promise.race(watchers.map(({ failure }) => failure)).then((cause) =>
      this.admitFailure(codebase, cause),
    );
    if (!this.servesEditor) rememberCodebase(this.engine.home, codebase.root);
    this.emit('codebase/changed', info);
    // A page may have typed on while the same folder was opened again.
    drafts.reload();
    return info;
  }

  /** For a window that starts with no folder. */
  warmUp(): void {
    void warmUp(this.engine, this.folderChosen.signal);
  }

  closeCodebase(): void {
    this.keepDrafts();
    this.stopWatching();
    this.opened = undefined;
    this.emit('codebase/changed', null);
  }

  filesChanged(paths: string[]): void {
    this.opened?.codebase.changed('disk');
    this.emit('files/changed', { paths });
  }

  emit<Name extends EventName>(name: Name, payload: Events[Name]): void {
    for (const listener of this.listeners) listener(name, payload);
  }

  /** Returns the function that stops listening. */
  listen(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  async close(): Promise<void> {
    this.stopWatching();
    clearTimeout(this.pause);
    await this.engine.close();
  }

  private get whatIsOpen(): Opened {
    if (this.opened) return this.opened;
    throw new FailureError('no-codebase', 'No codebase is open.');
  }

  private announce(cause: ChangeCause): void {
    this.opened?.stored.noteChange(cause);
    clearTimeout(this.pause);
    this.pause = setTimeout(
      () => this.emit('inputs/settled', null),
      cause === 'buffer' ? TYPING_PAUSE_MS : 0,
    );
    this.emit('inputs/changed', { cause });
  }

  private async watch(codebase: Codebase, since: number): Promise<FolderWatcher[]> {
    const onFiles = (paths: string[]): void =>
      this.opened?.codebase === codebase ? this.filesChanged(paths) : codebase.changed('disk');
    // The user chose a file then, and not the folder.
    const depth = this.servesEditor && isLooseFolder(codebase.root) ? 'shallow' : 'deep';
    const watchers = [new FolderWatcher(codebase.root, onFiles, depth, since)];
    const repository = await codebase.repository().catch(() => undefined);
    if (repository) watchers.push(...(await this.watchRevisions(codebase, repository)));
    return watchers;
  }

  /** A fetch, or a commit in another work tree, moves a branch and leaves HEAD and the files alone. */
  private async watchRevisions(codebase: Codebase, repository: Repository): Promise<FolderWatcher[]> {
    const { gitDirectory, commonDirectory } = repository;
    let known = await repository.revisions();
    const follow = async (): Promise<void> => {
      const [revisions] = await Promise.all([repository.revisions(), this.followHead(codebase)]);
      if (!isDeepStrictEqual(revisions, known)) codebase.changed('revisions');
      known = revisions;
    };
    const stores = ['refs', 'reftable'].map((name) => join(commonDirectory, name)).filter(existsSync);
    return [
      ...[...new Set([gitDirectory, commonDirectory])].map(
        (folder) => new FolderWatcher(folder, () => void follow(), 'shallow'),
      ),
      ...stores.map((folder) => new FolderWatcher(folder, () => void follow(), 'deep')),
    ];
  }

  private async followHead(codebase: Codebase): Promise<void> {
    const { git } = await codebase.info();
    const { opened } = this;
    if (opened?.codebase !== codebase || isDeepStrictEqual(git, opened.info.git)) return;
    opened.info = { ...opened.info, git };
    this.emit('codebase/changed', opened.info);
    opened.codebase.changed('disk');
  }

  private admitFailure(codebase: Codebase, watchFailure: string): void {
    const { opened } = this;
    if (opened?.codebase !== codebase) return;
    opened.info = { ...opened.info, watchFailure };
    this.emit('codebase/changed', opened.info);
  }

  /** A codebase is not let go of while it holds the only copy of an edit. */
  private keepDrafts(): void {
    try {
      this.opened?.drafts.flush();
    } catch (error) {
      const { code, message } = failureOf(error);
      throw new FailureError(
        code,
        `Save or discard your edits first, since they cannot be stored. ${message}`,
      );
    }
  }

  private stopWatching(): void {
    for (const watcher of this.opened?.watchers ?? []) watcher.close();
    this.opened?.stored.close();
  }
}
