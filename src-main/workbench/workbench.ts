import { homedir } from 'node:os';
import type { EventName, Events } from '../../src-shared/api';
import type { CodebaseInfo } from '../../src-shared/api/codebase';
import { FailureError } from '../../src-shared/failure';
import type { CodebaseSettings } from '../../src-shared/settings';
import { Codebase } from './codebase/codebase';
import { rememberCodebase } from './codebase/recent';
import { FolderWatcher } from './codebase/watcher';
import type { Dialogs } from './host';
import type { TaskRunner } from './workers/runner';

type Listener = (name: EventName, payload: unknown) => void;

interface Opened {
  codebase: Codebase;
  info: CodebaseInfo;
  watchers: FolderWatcher[];
}

/** The state behind the API: at most one open codebase, shared by every connected page. */
export class Workbench {
  private opened: Opened | undefined;
  private readonly listeners = new Set<Listener>();

  constructor(
    private readonly runner: TaskRunner,
    readonly dialogs?: Dialogs,
  ) {}

  get codebase(): Codebase {
    if (this.opened) return this.opened.codebase;
    throw new FailureError('no-codebase', 'No codebase is open.');
  }

  current(): CodebaseInfo | null {
    return this.opened?.info ?? null;
  }

  /** If this fails, the codebase that was open stays open. */
  async open(path: string, overrides?: CodebaseSettings): Promise<CodebaseInfo> {
    const codebase: Codebase = Codebase.open(path.replace(/^~(?=$|[\\/])/, homedir()), {
      runner: this.runner,
      overrides,
      withDrafts: true,
      onChange: (cause) => this.opened?.codebase === codebase && this.emit('inputs/changed', { cause }),
    });
    const [info, repository] = await Promise.all([
      codebase.info(),
      codebase.repository().catch(() => undefined),
      requirePuppetCode(codebase),
    ]);
    this.stopWatching();
    const opened: Opened = { codebase, info, watchers: [] };
    opened.watchers.push(new FolderWatcher(codebase.root, (paths) => this.filesChanged(paths)));
    if (repository) {
      opened.watchers.push(
        new FolderWatcher(repository.gitDirectory, () => void this.followHead(opened), 'shallow'),
      );
    }
    this.opened = opened;
    rememberCodebase(codebase.root);
    this.emit('codebase/changed', info);
    return info;
  }

  closeCodebase(): void {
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
    await this.runner.close();
  }

  private async followHead(opened: Opened): Promise<void> {
    const info = await opened.codebase.info();
    if (this.opened !== opened || JSON.stringify(info) === JSON.stringify(opened.info)) return;
    opened.info = info;
    this.emit('codebase/changed', info);
    opened.codebase.changed('disk');
  }

  private stopWatching(): void {
    for (const watcher of this.opened?.watchers ?? []) watcher.close();
  }
}

/** Any other failure, such as a bad setting, is one that the user needs the window to mend. */
async function requirePuppetCode(codebase: Codebase): Promise<void> {
  await codebase.nodes(await codebase.plainSnapshot()).catch((error: unknown) => {
    if (error instanceof FailureError && error.code === 'no-puppet-code') throw error;
  });
}
