/** Finds the codebase of each file that the editor opens, and keeps the editor's text in it. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MessageType } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import { failureOf } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { attempt } from '../../storage/disk-errors';
import { locate, looksLikeCodebase, pathBelow, type Located } from '../../workbench/enclosing';
import { Workbench } from '../../workbench/workbench';
import { Codebase } from './codebase';
import { Document } from './document';
import type { Editor } from './editor';
import { Service } from './service';

export interface ServerOptions {
  readonly jobs: number | undefined;
  settingsFor(root: string): CodebaseSettings;
}

export interface OpenFile {
  readonly codebase: Codebase;
  readonly document: Document;
}

/** Under VS Code the server runs in Electron, whose V8 leaves all threads of a process this much heap together. */
const ELECTRON_HEAP_MB = 4096;

const IS_PUPPETS = /\.(pp|epp)$/;

/** Undefined for text that is on no disk, such as a side of a comparison. */
const fileOf = (uri: string): string | undefined => attempt(() => fileURLToPath(uri));

/** The root as the editor spells it, so that a folder that was opened through a link stays one folder. */
function shownRootOf(file: string, { root, path }: Located): string {
  const above = resolve(file, ...path.split('/').flatMap((part) => (part ? '..' : [])));
  return pathBelow(above, file) === path && locate(above).root === root ? above : root;
}

export class Workspace {
  private readonly codebases = new Set<Codebase>();
  private readonly files = new Map<string, OpenFile>();
  /** Open files in no codebase, by URI. The first manifest of a new one is such until it is saved. */
  private readonly strays = new Map<string, Lsp.TextDocumentItem>();
  private readonly folders = new Set<string>();
  private lastUri: string | undefined;
  /** Opening a codebase takes a while, and what the editor sends meanwhile must wait its turn. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly editor: Editor,
    private readonly options: ServerOptions,
  ) {}

  changeFolders(added: readonly string[], removed: readonly string[] = []): void {
    for (const folder of removed.flatMap((uri) => fileOf(uri) ?? [])) this.folders.delete(folder);
    for (const folder of added.flatMap((uri) => fileOf(uri) ?? [])) this.folders.add(folder);
    this.inTurn(() => this.closeIdle());
  }

  open(item: Lsp.TextDocumentItem): void {
    this.inTurn(() => this.place(item));
  }

  placeStrays(): void {
    this.inTurn(async () => {
      for (const item of [...this.strays.values()]) await this.place(item);
    });
  }

  change({ uri, version }: Lsp.VersionedTextDocumentIdentifier, text: string): void {
    this.inTurn(() => {
      const stray = this.strays.get(uri);
      if (stray) this.strays.set(uri, { ...stray, version, text });
      const opened = this.turnTo(uri);
      if (!opened) return;
      opened.document.update(version, text);
      this.share(opened, text);
      for (const codebase of this.holdersOf(opened)) codebase.editCount++;
    });
  }

  close(uri: string): void {
    this.inTurn(async () => {
      this.strays.delete(uri);
      const opened = this.files.get(uri);
      if (!opened) return;
      this.files.delete(uri);
      const { codebase, document } = opened;
      const twin = [...this.files.values()].find(
        (each) => each.codebase === codebase && each.document.path === document.path,
      );
      if (twin) return this.putInFront(twin);
      codebase.forgetFile(document);
      this.share(opened, undefined);
      await this.closeIdle();
    });
  }

  /** A file, once all that the editor sent before has taken effect. By default, the last that was worked on. */
  async fileAt(given?: string): Promise<OpenFile | undefined> {
    await this.queue;
    const uri = given ?? this.lastUri ?? '';
    return this.files.get(uri) ?? this.savedFileAt(uri);
  }

  /** The same for a question that shows where the user is. */
  async focusOn(uri: string): Promise<OpenFile | undefined> {
    await this.queue;
    return this.turnTo(uri) ?? this.savedFileAt(uri);
  }

  /** With those of the workspace's folders in which no file is open yet. */
  async allCodebases(): Promise<Codebase[]> {
    await this.next(async () => {
      for (const folder of this.folders)
        if (![...this.codebases].some((each) => overlaps(folder, each)))
          await this.codebaseOf(folder, locate(folder));
    });
    return [...this.codebases];
  }

  removeCopies(): void {
    for (const { files } of this.codebases) files.removeCopies();
  }

  private inTurn(work: () => unknown): void {
    this.editor.inBackground(this.next(work));
  }

  private next<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async place(item: Lsp.TextDocumentItem): Promise<void> {
    const { uri, version, text } = item;
    const found = await this.find(uri);
    if (!found) return void this.strays.set(uri, item);
    this.strays.delete(uri);
    const { codebase, path } = found;
    const opened = { codebase, document: new Document(uri, path, version, text, this.editor.encoding) };
    this.files.set(uri, opened);
    this.lastUri = uri;
    this.putInFront(opened);
  }

  /** Through a link, an editor can have one file open twice. The text that was last worked on counts. */
  private putInFront(opened: OpenFile): void {
    const { codebase, document } = opened;
    codebase.open(document);
    this.share(opened, document.text);
    codebase.diagnostics.refresh();
  }

  /** An editor may also ask about a file that it has not opened. */
  private async savedFileAt(uri: string): Promise<OpenFile | undefined> {
    const found = await this.next(() => this.find(uri));
    if (!found) return undefined;
    const { codebase, path } = found;
    const { text } = await codebase.service.call('files/read', { path });
    return { codebase, document: new Document(uri, path, 0, text, this.editor.encoding) };
  }

  private turnTo(uri: string): OpenFile | undefined {
    const opened = this.files.get(uri);
    if (!opened) return undefined;
    this.lastUri = uri;
    const { codebase, document } = opened;
    if (codebase.files.documents.get(document.path) !== document) this.putInFront(opened);
    codebase.nodes.active = document.path;
    return opened;
  }

  /** The environments of one root are codebases of their own, which share the files outside them. */
  private holdersOf({ codebase }: OpenFile): Codebase[] {
    return [...this.codebases].filter(({ whereabouts }) => whereabouts.root === codebase.whereabouts.root);
  }

  private share(opened: OpenFile, text: string | undefined): void {
    const { codebase, document } = opened;
    const isCopy = codebase.files.originalOf(fileOf(document.uri) ?? '') !== undefined;
    for (const holder of this.holdersOf(opened)) holder.setText(document.path, isCopy ? undefined : text);
  }

  private async find(uri: string): Promise<{ codebase: Codebase; path: string } | undefined> {
    const file = fileOf(uri);
    if (file === undefined) return undefined;
    for (const codebase of this.codebases) {
      const path = codebase.files.originalOf(file);
      if (path !== undefined) return { codebase, path };
    }
    const located = locate(file);
    if (!IS_PUPPETS.test(file) && !looksLikeCodebase(located.root)) return undefined;
    const codebase = await this.codebaseOf(file, located);
    return codebase && { codebase, path: located.path };
  }

  private async codebaseOf(file: string, located: Located): Promise<Codebase | undefined> {
    const { root, environment } = located;
    const known = [...this.codebases].find(
      ({ whereabouts: each }) =>
        each.root === root && (environment === undefined || each.environment === environment),
    );
    if (known) return known;
    const sharedHeapMb = process.versions.electron ? ELECTRON_HEAP_MB : undefined;
    const workbench = Workbench.forEditor({ jobs: this.options.jobs, sharedHeapMb });
    const settings = { ...(environment !== undefined && { environment }), ...this.options.settingsFor(root) };
    try {
      await workbench.open(root, settings);
    } catch (error) {
      await workbench.close();
      const { code, message } = failureOf(error);
      if (code !== 'no-puppet-code')
        this.editor.tell(`Catwalk could not open ${root}. ${message}`, MessageType.Error);
      return undefined;
    }
    const whereabouts = { root, environment, settings, shownRoot: shownRootOf(file, located) };
    const codebase = new Codebase(whereabouts, new Service(workbench), this.editor);
    this.codebases.add(codebase);
    for (const opened of this.files.values())
      if (opened.codebase.whereabouts.root === root) this.share(opened, opened.document.text);
    return codebase;
  }

  /** Those of the workspace's folders stay, with their warm workers. */
  private async closeIdle(): Promise<void> {
    for (const codebase of this.codebases) {
      if (codebase.files.documents.size > 0 || [...this.folders].some((folder) => overlaps(folder, codebase)))
        continue;
      this.codebases.delete(codebase);
      await codebase.close();
    }
  }
}

const overlaps = (folder: string, { whereabouts: { shownRoot } }: Codebase): boolean =>
  (pathBelow(folder, shownRoot) ?? pathBelow(shownRoot, folder)) !== undefined;
