/** Pages and processes on one codebase, joined by wires whose messages move only when a test says so. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Connection } from '../../src-main/workbench/connection';
import { Workbench } from '../../src-main/workbench/workbench';
import { DraftOutbox, sendChange, type OutboxLinks } from '../../src-renderer/api/draft-outbox';
import { FileBuffer } from '../../src-renderer/editor/documents/file-buffer';
import { ApiClient } from '../../src-shared/api/client';
import type { ServiceMessage } from '../../src-shared/api/protocol';
import { DISCONNECTED, FailureError } from '../../src-shared/failure';
import { inlineEngine } from './workbench';

function memoryShelf(): OutboxLinks['shelf'] {
  const items = new Map<string, string>();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** One Catwalk, with the storage that a browser keeps for its port. */
export class Process {
  workbench = new Workbench(inlineEngine());
  readonly shelf = memoryShelf();

  constructor(readonly root: string) {}

  async restart() {
    await this.workbench.close();
    this.workbench = new Workbench(inlineEngine());
    await this.workbench.open(this.root);
  }
}

/** A page that shows one file, with the window's own buffer and outbox. */
export class Page {
  buffer!: FileBuffer;
  /** Until then the editor shows nothing to type into. */
  isLoaded = false;
  api!: ApiClient;
  private outbox!: DraftOutbox;
  private connection: Connection | undefined;
  private outgoing: string[] = [];
  private incoming: string[] = [];
  private listener = (_message: string) => {};
  private onAnswer = () => {};

  constructor(
    readonly process: Process,
    private readonly path: string,
  ) {
    this.load();
  }

  get isQuiet() {
    return !this.connection || this.outgoing.length + this.incoming.length === 0;
  }

  /** Forgets all that is not on the shelf. */
  load() {
    this.outgoing = [];
    this.api = new ApiClient({
      send: (message) => this.outgoing.push(message),
      listen: (listener) => (this.listener = listener),
    });
    this.outbox = new DraftOutbox({
      send: async (change) =>
        this.connection ? sendChange(this.api, change) : { ok: false, failure: DISCONNECTED },
      shelf: this.process.shelf,
      onStranded() {},
    });
    this.api.on('drafts/changed', async (drafts) => {
      const { buffer } = this;
      if ((await buffer.isBehind(drafts.map(({ id }) => id))) && buffer === this.buffer) this.refresh();
    });
    this.openFile();
    this.connect();
  }

  openFile() {
    const { api, outbox, path } = this;
    this.isLoaded = false;
    this.buffer = new FileBuffer({ root: this.process.root, path }, { api, outbox });
    this.refresh();
  }

  refresh() {
    const { buffer } = this;
    this.start(buffer.refresh().then(() => (this.isLoaded ||= buffer === this.buffer)));
  }

  /** Work may fail because the connection is lost, and for no other reason. */
  start(work: Promise<unknown>) {
    void work.catch((error: unknown) => {
      if (!(error instanceof FailureError) || error.code !== DISCONNECTED.code) throw error;
    });
  }

  connect() {
    if (this.connection) return;
    this.connection = new Connection(this.process.workbench, (message) => {
      const sent = JSON.parse(message) as ServiceMessage;
      // Other events come from watchers and timers, which no seed controls.
      if (sent.type === 'answer' || (sent.type === 'event' && sent.name === 'drafts/changed'))
        this.incoming.push(message);
      if (sent.type === 'answer') this.onAnswer();
    });
    void this.outbox.deliver(this.process.root);
    this.refresh();
  }

  /** What is on the wire is lost, in both directions. */
  async disconnect() {
    this.connection?.close();
    this.connection = undefined;
    this.outgoing = [];
    this.incoming = [];
    this.api.failPending(DISCONNECTED);
    await nextTurn();
  }

  async sendRequests(count = Infinity) {
    for (const message of this.connection ? this.outgoing.splice(0, count) : []) {
      await new Promise<void>((resolve) => {
        this.onAnswer = resolve;
        this.connection?.receive(message);
      });
    }
  }

  async takeAnswers() {
    for (const message of this.incoming.splice(0)) {
      this.listener(message);
      await nextTurn();
    }
  }
}
