import { z } from 'zod';
import { FailureError } from '../../../src-shared/failure';
import type { ForgeModule, Requirement } from '../../../src-shared/modules';
import { attempt } from '../../storage/disk-errors';
import { metadataFrom, slugOf } from '../metadata';
import { withoutPassword } from '../pin';
import { newestFirst } from '../versions';
import { verifyArchive } from './archive';
import { HttpFailure, type Downloader, type DownloadOptions } from './http';

const MAX_PAGES = 50;
const BULKY_FIELDS = 'exclude_fields=readme,changelog,license,reference';

const optionalText = z.string().nullish();

const releaseSchema = z.object({
  version: z.string(),
  metadata: z.unknown().optional(),
  file_uri: z.string(),
  file_sha256: optionalText,
  file_md5: optionalText,
  deleted_at: optionalText,
});

const moduleSchema = z.object({
  slug: z.string(),
  current_release: z
    .object({ version: z.string(), metadata: z.object({ summary: optionalText }).nullish() })
    .nullish(),
  releases: z.array(z.object({ version: z.string(), deleted_at: optionalText })).default([]),
  deprecated_at: optionalText,
  deprecated_for: optionalText,
  superseded_by: z.object({ slug: z.string() }).nullish(),
});

const searchPageSchema = z.object({ results: z.array(moduleSchema) });

const releasePageSchema = z.object({
  results: z.array(releaseSchema),
  pagination: z.object({ next: optionalText }).optional(),
});

export type Release = z.infer<typeof releaseSchema> & { requirements: Requirement[] };

const releaseOf = (release: z.infer<typeof releaseSchema>): Release => ({
  ...release,
  requirements: metadataFrom(release.metadata).requirements,
});

function moduleOf(module: z.infer<typeof moduleSchema>): ForgeModule {
  const deprecation = { reason: module.deprecated_for ?? undefined, successor: module.superseded_by?.slug };
  return {
    slug: slugOf(module.slug) ?? module.slug,
    summary: module.current_release?.metadata?.summary ?? '',
    latest: module.current_release?.version,
    versions: module.releases
      .flatMap(({ version, deleted_at }) => (deleted_at ? [] : version))
      .sort(newestFirst),
    deprecation: module.deprecated_at ? deprecation : undefined,
  };
}

/** A client for version 3 of the Forge's API. */
export class Forge {
  private readonly base: URL;

  /** `address` may end in a path, as a mirror's often does. */
  constructor(
    address: string,
    private readonly downloader: Downloader,
    private readonly token?: string,
  ) {
    const base = attempt(() => new URL(address.replace(/\/*$/, '/')));
    if (!base || !/^https?:$/.test(base.protocol)) {
      throw new FailureError(
        'bad-address',
        `'${withoutPassword(address)}' is not the http or https address of a Forge.`,
      );
    }
    this.base = base;
  }

  get address(): string {
    return withoutPassword(this.base.href).replace(/\/$/, '');
  }

  async module(slug: string): Promise<ForgeModule> {
    return moduleOf(await this.json(`/v3/modules/${slug}?${BULKY_FIELDS}`, moduleSchema, `module ${slug}`));
  }

  async search(query: string): Promise<ForgeModule[]> {
    const path = `/v3/modules?query=${encodeURIComponent(query)}&limit=20&${BULKY_FIELDS}`;
    return (await this.json(path, searchPageSchema, 'search')).results.map(moduleOf);
  }

  async release(slug: string, version: string): Promise<Release> {
    const path = `/v3/releases/${slug}-${encodeURIComponent(version)}?${BULKY_FIELDS}`;
    return releaseOf(await this.json(path, releaseSchema, `release ${version} of ${slug}`));
  }

  /** Newest first, without deleted ones. */
  async releases(slug: string): Promise<Release[]> {
    const releases: Release[] = [];
    let path: string | null | undefined = `/v3/releases?module=${slug}&limit=100&${BULKY_FIELDS}`;
    for (let pages = 0; path && pages < MAX_PAGES; pages++) {
      const page: z.infer<typeof releasePageSchema> = await this.json(
        path,
        releasePageSchema,
        `module ${slug}`,
      );
      releases.push(...page.results.filter(({ deleted_at }) => !deleted_at).map(releaseOf));
      path = page.pagination?.next;
    }
    return releases.sort((a, b) => newestFirst(a.version, b.version));
  }

  /** The release's archive, checked against the Forge's checksum. */
  async download(release: Release, onProgress?: DownloadOptions['onProgress']): Promise<Buffer> {
    const checksum = release.file_sha256 || release.file_md5;
    if (!checksum)
      throw new FailureError('bad-checksum', `The Forge gives no checksum for release ${release.version}.`);
    const archive = await this.get(release.file_uri, `archive for release ${release.version}`, onProgress);
    verifyArchive(archive, release.file_sha256 ? 'sha256' : 'md5', checksum);
    return archive;
  }

  private async json<T>(path: string, schema: z.ZodType<T>, subject: string): Promise<T> {
    const body = await this.get(path, subject);
    const parsed = schema.safeParse(attempt(() => JSON.parse(body.toString())));
    if (parsed.success) return parsed.data;
    throw new FailureError(
      'bad-answer',
      `${this.address} did not answer as a Forge does when asked for the ${subject}.`,
    );
  }

  private async get(
    path: string,
    subject: string,
    onProgress?: DownloadOptions['onProgress'],
  ): Promise<Buffer> {
    // A mirror passes on the Forge's own links, which know nothing of the mirror's path.
    const url = attempt(() => new URL(path.replace(/^\/v3\//, 'v3/'), this.base));
    if (!url) throw new FailureError('bad-answer', `${this.address} gave a bad address for the ${subject}.`);
    const token = url.origin === this.base.origin ? this.token : undefined;
    const headers = token ? { authorization: token.includes(' ') ? token : `Bearer ${token}` } : undefined;
    return this.downloader.get(url.href, { headers, onProgress }).catch((error: unknown) => {
      const status = error instanceof HttpFailure ? error.status : undefined;
      if (status === 404) throw new FailureError('not-on-forge', `${this.address} has no ${subject}.`);
      if (status !== 401 && status !== 403) throw error;
      const advice = token
        ? 'Check CATWALK_FORGE_TOKEN.'
        : 'Name it in CATWALK_FORGE, with a token in CATWALK_FORGE_TOKEN.';
      throw new FailureError(
        'not-authorised',
        `${this.address} refused (${status}) to give the ${subject}. ${advice}`,
      );
    });
  }
}
