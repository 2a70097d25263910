import type { FileReach } from '../../../src-shared/editor';
import { outcomeOf } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import type { Located } from '../../workbench/enclosing';
import { Diagnostics } from './diagnostics';
import type { Document } from './document';
import type { Editor } from './editor';
import { Files } from './files';
import { Nodes } from './nodes';
import type { Service } from './service';

export interface Whereabouts extends Omit<Located, 'path'> {
  /** As the editor spells the root. */
  readonly shownRoot: string;
  readonly settings: CodebaseSettings;
}

/** One codebase that the editor has files of. It has a workbench of its own, so that it never waits for another. */
export class Codebase {
  readonly files: Files;
  readonly nodes: Nodes;
  readonly diagnostics: Diagnostics;
  /** Rises whenever the user changes the text of an open file. */
  editCount = 0;
  private reaches = { stop: new AbortController(), byPath: new Map<string, Promise<FileReach>>() };

  constructor(
    readonly whereabouts: Whereabouts,
    readonly service: Service,
    readonly editor: Editor,
  ) {
    this.files = new Files(service, whereabouts.shownRoot, editor.encoding);
    this.nodes = new Nodes(service, editor);
    this.diagnostics = new Diagnostics(service, editor, this.files, this.nodes);
    service.on('inputs/changed', ({ cause }) => this.forget(cause === 'buffer' || cause === 'exports'));
    service.on('inputs/settled', () => this.diagnostics.refresh());
  }

  /** Takes effect before any later request. A file that cannot be edited, as in a pinned module, stays as it is. */
  setText(path: string, text: string | undefined): void {
    const { service } = this;
    void outcomeOf(() =>
      text === undefined
        ? service.call('drafts/discard', { ids: [path] })
        : service.call('drafts/set', { path, text, baseId: null }),
    );
  }

  open(document: Document): void {
    this.files.documents.set(document.path, document);
    this.nodes.active = document.path;
    this.nodes.forget('results');
  }

  forgetFile({ path }: Document): void {
    this.files.documents.delete(path);
    if (this.nodes.active === path) this.nodes.active = [...this.files.documents.keys()].at(-1);
  }

  /** Without a node, each file is again given one that uses it. */
  chooseNode(node: string | undefined): void {
    this.nodes.chosen = node;
    this.nodes.forget('results');
    this.diagnostics.refresh();
  }

  /** All who ask share the work. If the saved files change meanwhile, it starts again. */
  reachOf(path: string, caller: AbortSignal): Promise<FileReach> {
    const { stop, byPath } = this.reaches;
    const reach =
      byPath.get(path) ??
      this.editor.withProgress(`Counting the nodes that ${path} reaches`, stop.signal, (work) =>
        this.service.call('editor/reach', { path }, work),
      );
    byPath.set(path, reach);
    return reach.catch((error: unknown) => {
      if (byPath === this.reaches.byPath || caller.aborted) throw error;
      return this.reachOf(path, caller);
    });
  }

  async close(): Promise<void> {
    this.nodes.forget('results-and-searches');
    this.reaches.stop.abort();
    this.files.documents.clear();
    this.diagnostics.refresh();
    this.files.removeCopies();
    await this.service.workbench.close();
  }

  private forget(areSavedFilesSame: boolean): void {
    this.nodes.forget(areSavedFilesSame ? 'results' : 'results-and-searches');
    if (areSavedFilesSame) return;
    const { stop, byPath } = this.reaches;
    this.reaches = { stop: new AbortController(), byPath: new Map() };
    stop.abort();
    if (byPath.size > 0) this.editor.refreshLenses();
  }
}
