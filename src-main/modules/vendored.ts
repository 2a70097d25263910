import { LRUCache } from 'lru-cache';
import { FailureError } from '../../src-shared/failure';
import { childOf, SubTree, type SourceTree } from '../source';
import type { ForgeSource, ModuleSource } from './pin';
import { MAX_UNPACKED_BYTES, unpackModule, verifyArchive, type UnpackedModule } from './sources/archive';
import { isExactVersion, newestFirst, satisfies } from './versions';

const ENDING = '.tar.gz';

const unpackedArchives = (): LRUCache<string, UnpackedModule> =>
  new LRUCache({
    maxSize: MAX_UNPACKED_BYTES,
    sizeCalculation: ({ size }) => size + 1,
  });

/**
 * The archives that `librarian-puppet package` commits beside a Puppetfile. They are unpacked in memory and never
 * stored, so that one codebase cannot plant a release for the others.
 */
export class VendoredArchives {
  /** Shared by all of them, since they are held at once. */
  private bytesLeft = MAX_UNPACKED_BYTES;

  constructor(private readonly tree: SourceTree) {}

  /** The path of the archive that serves a pin of the Puppetfile in `folder`. */
  find(source: ModuleSource, folder: string): string | undefined {
    if (source.kind === 'forge') return this.release(source, childOf(folder, 'vendor/puppet/cache'));
    if (source.kind !== 'git' || !/^[\da-f]{40}$/.test(source.refs[0] ?? '')) return undefined;
    const path = childOf(folder, `vendor/puppet/source/${source.refs[0]}${ENDING}`);
    return this.tree.kind(path) === 'file' ? path : undefined;
  }

  /** Fails with `bad-archive` or `bad-checksum`. */
  open(path: string, source: ModuleSource): SourceTree {
    const [bytes, id] = [this.tree.readBytes(path), this.tree.contentId(path)];
    if (!bytes || id === undefined)
      throw new FailureError('bad-archive', this.tree.obstacle(path)?.message ?? 'It cannot be read.');
    if (source.kind === 'forge' && source.sha256) verifyArchive(bytes, 'sha256', source.sha256);
    const unpacked = this.tree.caches.of(unpackedArchives);
    const module = unpacked.get(id) ?? unpackModule(Buffer.from(bytes));
    unpacked.set(id, module);
    if ((this.bytesLeft -= module.size) < 0)
      throw new FailureError(
        'bad-archive',
        `The archives hold more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB.`,
      );
    return new SubTree(module.tree, (source.kind === 'git' && source.folder) || module.folder);
  }

  private release({ slug, version: wanted = 'latest' }: ForgeSource, cache: string): string | undefined {
    const prefix = `${slug.toLowerCase()}-`;
    const [newest] = (this.tree.list(cache) ?? [])
      .filter(({ name }) => name.toLowerCase().startsWith(prefix) && name.endsWith(ENDING))
      .map(({ name }) => ({ name, version: name.slice(prefix.length, -ENDING.length) }))
      .filter(({ version }) => (wanted === 'latest' ? isExactVersion(version) : satisfies(version, wanted)))
      .sort((a, b) => newestFirst(a.version, b.version));
    return newest && childOf(cache, newest.name);
  }
}
