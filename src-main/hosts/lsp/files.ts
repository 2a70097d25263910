/** A codebase's files as the editor knows them: by URI, and with the text in which its positions count. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Lsp from 'vscode-languageserver/node';
import { remembered } from '../../../src-shared/collections';
import type { Place } from '../../../src-shared/diagnostic';
import { outcomeOf } from '../../../src-shared/failure';
import { attempt } from '../../storage/disk-errors';
import { pathBelow } from '../../workbench/enclosing';
import type { Document } from './document';
import { Lines, type Encoding } from './lines';
import type { Service } from './service';

export interface FileView {
  readonly uri: string;
  readonly lines: Lines;
}

/** Reads each file once, so it serves one answer. */
export type Viewer = (path: string) => Promise<FileView>;

const READ_ONLY = 0o444;

export class Files {
  /** The open ones, by path. */
  readonly documents = new Map<string, Document>();
  /** Holds copies of the files of pinned modules, which are on no disk. */
  private copies: string | undefined;

  constructor(
    private readonly service: Service,
    /** As the editor spells it, which may be through a link. */
    private readonly root: string,
    private readonly encoding: Encoding,
  ) {}

  uriOf(path: string): string {
    return this.documents.get(path)?.uri ?? pathToFileURL(resolve(this.root, path)).href;
  }

  /** The same for all the names that links give one file. */
  identityOf(path: string): string {
    const file = resolve(this.root, path);
    return attempt(() => realpathSync.native(file)) ?? file;
  }

  /** The file wherever it is open, under this name or another. */
  documentsOf(path: string): Document[] {
    const identity = this.identityOf(path);
    return [...this.documents.values()].filter((each) => this.identityOf(each.path) === identity);
  }

  exists(path: string): boolean {
    return this.documents.has(path) || existsSync(resolve(this.root, path));
  }

  /** The path that a file stands for, if it is one of the copies. */
  originalOf(file: string): string | undefined {
    return this.copies === undefined ? undefined : pathBelow(this.copies, file);
  }

  viewer(): Viewer {
    return remembered(async (path) => this.documents.get(path) ?? this.viewOfSaved(path));
  }

  removeCopies(): void {
    if (this.copies !== undefined) rmSync(this.copies, { recursive: true, force: true });
  }

  private async viewOfSaved(path: string): Promise<FileView> {
    const [alias] = this.documentsOf(path);
    if (alias) return { uri: this.uriOf(path), lines: alias.lines };
    const read = await outcomeOf(() => this.service.call('files/read', { path }));
    const text = read.ok ? read.value.text : '';
    const isMounted = read.ok && read.value.readOnly && !this.exists(path);
    return {
      uri: isMounted ? this.copy(path, text) : this.uriOf(path),
      lines: new Lines(text, this.encoding),
    };
  }

  private copy(path: string, text: string): string {
    this.copies ??= mkdtempSync(join(tmpdir(), 'catwalk-modules-'));
    const file = join(this.copies, path);
    if (pathBelow(this.copies, file) === undefined) return this.uriOf(path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    writeFileSync(file, text, { mode: READ_ONLY });
    return pathToFileURL(file).href;
  }
}

export async function locationOf(place: Place & { file: string }, view: Viewer): Promise<Lsp.Location> {
  const { uri, lines } = await view(place.file);
  return { uri, range: lines.firstLineOf(place) };
}
