import type { Caches, Entry, EntryKind, Obstacle, SourceTree } from '../../../source';
import type { CallSite } from '../call-site';
import { QUESTIONS } from './questions';

/** The files as a call sees them while it is being recorded. It may read one, and anything else ends the recording. */
export class WatchedTree implements SourceTree {
  constructor(private readonly site: CallSite) {}

  get caches(): Caches {
    return this.site.evaluator.tree.caches;
  }

  contentId(path: string): string | undefined {
    return QUESTIONS.content.ask(this.site, path);
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.contentId(path) === undefined ? undefined : this.site.evaluator.tree.readBytes(path);
  }

  readText(path: string): string | undefined {
    return this.contentId(path) === undefined ? undefined : this.site.evaluator.tree.readText(path);
  }

  kind(path: string): EntryKind | undefined {
    return this.unrecorded.kind(path);
  }

  list(path: string): readonly Entry[] | undefined {
    return this.unrecorded.list(path);
  }

  obstacle(path: string): Obstacle | undefined {
    return this.unrecorded.obstacle(path);
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    return this.unrecorded.linksIn(directory);
  }

  isExecutable(path: string): boolean | undefined {
    return this.unrecorded.isExecutable(path);
  }

  private get unrecorded(): SourceTree {
    return this.site.evaluator.unrecorded().tree;
  }
}
