import { createHash } from 'node:crypto';
import { bytesOfString, stringOfBytes } from './text';

/** Far above any manifest, template or data file; a tree reports a larger file as an obstacle. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** Git's id for a blob, so that a file on disk and the same file in a revision share their caches. */
export const contentIdOf = (bytes: Uint8Array): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** A file's bytes, with the text and the id worked out when first wanted. */
export class Content {
  private knownText: string | undefined;

  constructor(
    readonly bytes: Uint8Array,
    private knownId?: string,
  ) {}

  static of(data: string | Uint8Array): Content {
    return new Content(typeof data === 'string' ? bytesOfString(data) : data);
  }

  get text(): string {
    return (this.knownText ??= stringOfBytes(this.bytes));
  }

  get id(): string {
    return (this.knownId ??= contentIdOf(this.bytes));
  }
}
