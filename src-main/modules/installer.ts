import { readFileSync, rmSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FailureError, failureOf } from '../../src-shared/failure';
import type { InstallProgress, InstallResult } from '../../src-shared/modules';
import { folderTree, type SourceTree } from '../source';
import { attempt } from '../storage/disk-errors';
import { metadataOf, shortModuleName } from './metadata';
import {
  isExactRelease,
  withoutPassword,
  type FetchableSource,
  type ForgeSource,
  type GitSource,
  type TarballSource,
} from './pin';
import type { ModuleRepository, PinRecord } from './repository';
import { digestOfArchive, unpackModule, verifyArchive } from './sources/archive';
import { Forge, type Release } from './sources/forge';
import { fetchCommit } from './sources/git';
import { MAX_DOWNLOAD_BYTES, type Downloader, type DownloadOptions } from './sources/http';
import { isPrerelease, satisfies } from './versions';

type OnBytes = DownloadOptions['onProgress'];

/** The user's own Forge. Only it is sent the token. */
export interface ForgeAccess {
  address: string;
  /** False for the public Forge that serves until the user names one. */
  isChosen: boolean;
  token?: string | undefined;
}

const isModule = (tree: SourceTree, folder: string): boolean =>
  ['metadata.json', 'Modulefile', 'manifests', 'lib'].some((name) =>
    tree.kind(folder ? `${folder}/${name}` : name),
  );

function readArchive(file: string): Buffer {
  const stats = attempt(() => statSync(file));
  const archive =
    stats?.isFile() && stats.size <= MAX_DOWNLOAD_BYTES ? attempt(() => readFileSync(file)) : undefined;
  if (archive) return archive;
  throw new FailureError(
    'no-such-file',
    `${file} is not a readable archive of at most ${MAX_DOWNLOAD_BYTES / 2 ** 20} MB.`,
  );
}

/** Brings modules into the repository. The only part of Catwalk that uses the network. */
export class Installer {
  constructor(
    private readonly repository: ModuleRepository,
    private readonly downloader: Downloader,
    private readonly ownForge: ForgeAccess,
  ) {}

  /** As in r10k, a Forge that a Puppetfile names does not override the user's. */
  forge(named?: string): Forge {
    const { address, isChosen, token } = this.ownForge;
    const isOwn = named === undefined || isChosen;
    return isOwn ? new Forge(address, this.downloader, token) : new Forge(named, this.downloader);
  }

  /** With `update`, a pin that can move is looked up again. A damaged copy is always replaced. */
  async install(
    { name, source }: { name: string; source: FetchableSource },
    { update = false, onProgress }: { update?: boolean; onProgress?(progress: InstallProgress): void } = {},
  ): Promise<InstallResult> {
    const known = this.repository.find(source);
    const isWhole = known !== undefined && this.repository.isWhole(known.checksum);
    if (isWhole && !(update && known.moving)) return { name, state: 'present', resolved: known.resolved };
    const onBytes: OnBytes = (received, total) => onProgress?.({ name, state: 'fetching', received, total });
    try {
      onBytes(0, undefined);
      const { resolved, checksum } = await this.fetch(name, source, onBytes);
      return { name, state: isWhole && checksum === known.checksum ? 'present' : 'installed', resolved };
    } catch (error) {
      this.downloader.signal?.throwIfAborted();
      return { name, state: 'failed', failure: failureOf(error) };
    }
  }

  /** Stores an archive, a module's folder, or a folder of either, each as the release that its metadata names. */
  add(given: string): InstallResult[] {
    const path = resolve(given);
    if (!attempt(() => statSync(path).isDirectory())) return [this.addArchive(path)];
    const tree = folderTree(path);
    // Each is opened by itself, because a server's module path is often made of links.
    const inner = (tree.list('') ?? []).map(({ name }) => join(path, name));
    const modules = isModule(tree, '') ? [path] : inner.filter((each) => isModule(folderTree(each), ''));
    const archives = isModule(tree, '') ? [] : inner.filter((each) => /\.(tar\.gz|tgz)$/.test(each));
    if (modules.length + archives.length === 0)
      throw new FailureError('no-modules', `${given} is not a module and holds none.`);
    const results = modules.map((each) => this.addRelease(folderTree(each), '', each));
    for (const each of archives) {
      try {
        results.push(this.addArchive(each));
      } catch (error) {
        results.push({ name: basename(each), state: 'failed', failure: failureOf(error) });
      }
    }
    return results;
  }

  private addArchive(path: string): InstallResult {
    const archive = readArchive(path);
    const { tree, folder } = unpackModule(archive);
    return this.addRelease(tree, folder, path, {
      kind: 'tarball',
      url: path,
      sha256: digestOfArchive(archive),
    });
  }

  private addRelease(
    tree: SourceTree,
    folder: string,
    origin: string,
    archive?: TarballSource,
  ): InstallResult {
    const { slug, version } = metadataOf(tree, folder);
    const name = slug ? shortModuleName(slug) : basename(origin);
    try {
      const resolved = (slug && version) || archive?.sha256;
      if (!resolved)
        throw new FailureError(
          'bad-module',
          'Its metadata gives no name and version, so no pin could ask for it.',
        );
      const record = { checksum: this.repository.add(tree, folder), name, resolved, moving: false, origin };
      if (archive) this.repository.remember(archive, record);
      if (slug && version) this.repository.remember({ kind: 'forge', slug, version }, { ...record, slug });
      return { name, state: 'installed', resolved };
    } catch (error) {
      return { name, state: 'failed', failure: failureOf(error) };
    }
  }

  private fetch(name: string, source: FetchableSource, onBytes: OnBytes): Promise<PinRecord> {
    switch (source.kind) {
      case 'forge':
        return this.fromForge(name, source, onBytes);
      case 'git':
        return this.fromGit(name, source);
      case 'tarball':
        return this.fromTarball(name, source, onBytes);
    }
  }

  private async fromForge(name: string, source: ForgeSource, onBytes: OnBytes): Promise<PinRecord> {
    const forge = this.forge(source.forge);
    const release = await releaseFor(source, forge);
    const archive = await forge.download(release, onBytes);
    if (source.sha256) verifyArchive(archive, 'sha256', source.sha256);
    const { tree, folder } = unpackModule(archive);
    const record = {
      checksum: this.repository.add(tree, folder),
      name,
      resolved: release.version,
      origin: forge.address,
    };
    const slug = source.forge ? undefined : source.slug;
    const exact = { ...source, version: release.version, sha256: undefined };
    this.repository.remember(exact, { ...record, slug, moving: false });
    return this.repository.remember(source, { ...record, slug, moving: !isExactRelease(source) });
  }

  private async fromGit(name: string, source: GitSource): Promise<PinRecord> {
    const scratch = this.repository.scratchFolder();
    try {
      const { tree, folder, commit, moving } = await fetchCommit(source, scratch, this.downloader.signal);
      const record = {
        checksum: this.repository.add(tree, folder),
        name,
        resolved: commit,
        origin: withoutPassword(source.url),
      };
      this.repository.remember(
        { ...source, refKind: 'commit', refs: [commit] },
        { ...record, moving: false },
      );
      return this.repository.remember(source, { ...record, moving });
    } finally {
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async fromTarball(name: string, source: TarballSource, onProgress: OnBytes): Promise<PinRecord> {
    const { url, sha256 } = source;
    const file = url.startsWith('file:')
      ? attempt(() => fileURLToPath(url))
      : isAbsolute(url)
        ? url
        : undefined;
    if (!file && !/^https?:\/\//.test(url)) {
      throw new FailureError(
        'bad-address',
        `'${url}' is neither an http or https address nor an absolute path.`,
      );
    }
    const archive = file ? readArchive(file) : await this.downloader.get(url, { onProgress });
    if (sha256) verifyArchive(archive, 'sha256', sha256);
    const { tree, folder } = unpackModule(archive);
    const checksum = this.repository.add(tree, folder);
    const resolved = digestOfArchive(archive);
    return this.repository.remember(source, {
      checksum,
      name,
      resolved,
      moving: !sha256,
      origin: withoutPassword(url),
    });
  }
}

async function releaseFor(source: ForgeSource, forge: Forge): Promise<Release> {
  const { slug, version: wanted = 'latest' } = source;
  if (isExactRelease(source)) return forge.release(slug, wanted);
  const fitting = (await forge.releases(slug)).filter(
    ({ version }) => wanted === 'latest' || satisfies(version, wanted),
  );
  const release = fitting.find(({ version }) => !isPrerelease(version)) ?? fitting[0];
  if (release) return release;
  throw new FailureError('not-on-forge', `${forge.address} has no release of ${slug} that fits '${wanted}'.`);
}
