import { setTimeout as sleep } from 'node:timers/promises';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { attempt } from '../../storage/disk-errors';
import { withoutPassword } from '../pin';

export const MAX_DOWNLOAD_BYTES = 200 * 1024 * 1024;

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
const SILENCE_MS = 60_000;

export interface DownloadOptions {
  headers?: Record<string, string>;
  onProgress?(received: number, total: number | undefined): void;
}

/** The server answered, but not with the thing that was asked for. */
export class HttpFailure extends FailureError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super('http-error', message);
  }
}

const isWorthRetrying = (status: number): boolean => status === 429 || status >= 500;

/** `Retry-After` is a number of seconds or a date. */
function pauseAfter(response: Response, attemptNumber: number): number {
  const header = response.headers.get('retry-after') ?? '';
  const asked = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Math.min(asked >= 0 ? asked : FIRST_PAUSE_MS * 4 ** (attemptNumber - 1), LONGEST_PAUSE_MS);
}

/** Downloads through the proxy that the environment names. A redirect to another host is sent no credentials. */
export class Downloader {
  private readonly dispatcher = new EnvHttpProxyAgent({
    headersTimeout: SILENCE_MS,
    bodyTimeout: SILENCE_MS,
  });

  constructor(
    private readonly userAgent: string,
    readonly signal?: AbortSignal,
  ) {}

  async get(address: string, options: DownloadOptions = {}): Promise<Buffer> {
    const shown = withoutPassword(address);
    const response = await this.respond(address, options.headers).catch((error: unknown) => {
      throw this.worded(error, 'unreachable', `Could not reach ${shown}`);
    });
    const body = await this.bodyOf(response, shown, options).catch((error: unknown) => {
      throw this.worded(error, 'cut-off', `The download of ${shown} was cut off`);
    });
    if (response.ok) return body;
    const said = attempt(() => (JSON.parse(body.toString()) as { message?: unknown }).message);
    throw new HttpFailure(
      response.status,
      `${shown} answered ${response.status}${typeof said === 'string' ? `: ${said}` : '.'}`,
    );
  }

  private async respond(address: string, given: DownloadOptions['headers']): Promise<Response> {
    const { signal, dispatcher } = this;
    const { username, password } = new URL(address);
    const login = username && Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
    const headers = {
      'user-agent': this.userAgent,
      // An archive has to arrive as it is, for its checksum to match.
      'accept-encoding': 'identity',
      ...(login && { authorization: `Basic ${login}` }),
      ...given,
    };
    for (let attemptNumber = 1; ; attemptNumber++) {
      const response = await fetch(withoutPassword(address), { headers, signal, dispatcher });
      if (!isWorthRetrying(response.status) || attemptNumber === ATTEMPTS) return response;
      await response.body?.cancel();
      await sleep(pauseAfter(response, attemptNumber), undefined, { signal });
    }
  }

  private async bodyOf(response: Response, shown: string, { onProgress }: DownloadOptions): Promise<Buffer> {
    const total = Number(response.headers.get('content-length')) || undefined;
    const chunks: Uint8Array[] = [];
    let received = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      received += chunk.length;
      if (Math.max(received, total ?? 0) > MAX_DOWNLOAD_BYTES) {
        throw new FailureError('too-large', `${shown} is larger than ${MAX_DOWNLOAD_BYTES / 2 ** 20} MB.`);
      }
      onProgress?.(received, total);
    }
    return Buffer.concat(chunks);
  }

  private worded(error: unknown, code: string, sentence: string): unknown {
    if (error instanceof FailureError || this.signal?.aborted) return error;
    return new FailureError(code, `${sentence} (${messageOf((error as Error).cause ?? error)}).`);
  }
}
