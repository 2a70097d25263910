import { readFileSync } from 'node:fs';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest, type RequestOptions } from 'node:https';
import { createSecureContext } from 'node:tls';
import type { ServerRequest } from '../../../src-shared/api/site';
import type { Json } from '../../../src-shared/catalog';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { shorten } from '../../../src-shared/wording';
import { savedText } from '../../source/saved-text';
import { attempt, errorCodeOf } from '../../storage/disk-errors';
import { MalformedRows, rowsIn } from './rows';

const QUERY_PATH = '/pdb/query/v4';
const SILENCE_MS = 5 * 60 * 1000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const CAUSES: readonly (readonly [code: RegExp, cause: string])[] = [
  [/^ECONNREFUSED$/, 'nothing listens there'],
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'that name is not known'],
  [/^(ETIMEDOUT|EHOSTUNREACH|ENETUNREACH)$/, 'it does not answer'],
  [/ALTNAME/, 'its certificate is for another name. Use the name that the certificate has'],
  [/CERT_HAS_EXPIRED/, 'its certificate has expired'],
  [
    /SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/,
    "its certificate is not trusted. Give the certificate of the site's CA",
  ],
  [/ALERT/, 'it refused the connection. It may want a client certificate that its own CA has signed'],
  [
    /^EPROTO$|WRONG_VERSION|PACKET_LENGTH/,
    'TLS failed. The port may be for plain HTTP, or want a client certificate',
  ],
  [/^HPE_/, 'it does not speak plain HTTP. Try https://'],
  [/^(ECONNRESET|EPIPE)$/, 'the connection was cut'],
];

const misuse = (message: string): FailureError => new FailureError('usage', message);

function addressOf(text: string): URL {
  const url = attempt(() => new URL(text));
  if (!url || !/^https?:$/.test(url.protocol))
    throw misuse('The address must be like https://puppetdb.example.com:8081.');
  if (url.username || url.password || url.search)
    throw misuse('The address must hold no name, password or query. Use a certificate or a token.');
  return url;
}

function textIn(file: string | undefined, what: string): string | undefined {
  if (file === undefined) return undefined;
  const text = attempt(() => savedText(readFileSync(file)));
  if (text === undefined) throw new FailureError('no-such-file', `The ${what} ${file} cannot be read.`);
  return text;
}

function tlsOptions({ cacert, cert, key }: ServerRequest): RequestOptions {
  if ((cert === undefined) !== (key === undefined)) throw misuse('A certificate and its key go together.');
  const files = {
    ca: textIn(cacert, "CA's certificate"),
    cert: textIn(cert, 'certificate'),
    key: textIn(key, 'key'),
  };
  if (files.ca?.includes('-----BEGIN CERTIFICATE-----') === false)
    throw misuse(`${cacert} is not a certificate in PEM form.`);
  if (!attempt(() => createSecureContext(files)))
    throw misuse(
      `${cert} and ${key} are not a certificate and its key, in PEM form and without a passphrase.`,
    );
  // Said outright, so that no variable of the environment can switch it off.
  return { ...files, rejectUnauthorized: true };
}

/** Asks one PuppetDB, directly: through no proxy, and following no redirect. It can only query. */
export class PuppetDbClient {
  /** Safe to show and to store. */
  readonly address: string;
  private readonly token: string | undefined;
  private readonly options: RequestOptions;

  /** Fails with `usage` or `no-such-file`. */
  constructor(server: ServerRequest, signal: AbortSignal) {
    const url = addressOf(server.url);
    const isSecure = url.protocol === 'https:';
    this.address = url.origin + url.pathname.replace(/(\/pdb(\/query(\/v4)?)?)?\/*$/, '');
    this.token = (server.token ?? textIn(server.tokenFile, 'token file'))?.trim();
    if (this.token !== undefined && !/^[!-~]+$/.test(this.token))
      throw misuse('A token is one word, with nothing else beside it.');
    if (!isSecure && this.token !== undefined && !LOOPBACK.test(url.hostname))
      throw misuse(
        'A token is not sent in clear to another machine. Use https://, or a tunnel to localhost.',
      );
    if (!isSecure && (server.cacert ?? server.cert ?? server.key) !== undefined)
      throw misuse('Certificates need an address with https://.');
    this.options = {
      ...(isSecure && tlsOptions(server)),
      method: 'POST',
      headers: {
        accept: 'application/json',
        'content-type': 'application/json; charset=UTF-8',
        ...(this.token !== undefined && { 'x-authentication': this.token }),
      },
      agent: false,
      timeout: SILENCE_MS,
      signal,
    };
  }

  /** Hands over the text of each row as it arrives. Fails with `site-refused`, `site-unreachable` or `cancelled`. */
  async query(query: Json, take: (row: string) => void): Promise<void> {
    try {
      const response = await this.send(JSON.stringify({ query }));
      response.setEncoding('utf8');
      if (response.statusCode !== 200) throw await this.refusal(response);
      for await (const row of rowsIn(response)) take(row);
    } catch (error) {
      this.options.signal?.throwIfAborted();
      throw error instanceof FailureError ? error : this.failure(error);
    }
  }

  private send(body: string): Promise<IncomingMessage> {
    const start = this.address.startsWith('https:') ? secureRequest : plainRequest;
    return new Promise((resolve, reject) => {
      const request = start(this.address + QUERY_PATH, this.options, resolve);
      request.on('timeout', () => request.destroy(new Error('it was silent for five minutes')));
      request.on('error', reject).end(body);
    });
  }

  private failure(error: unknown): FailureError {
    const cause =
      error instanceof MalformedRows
        ? `its answer ${error.message}`
        : (CAUSES.find(([code]) => code.test(errorCodeOf(error) ?? ''))?.[1] ?? messageOf(error));
    return new FailureError('site-unreachable', `Could not read from ${this.address}: ${cause}.`);
  }

  private async refusal(response: IncomingMessage): Promise<FailureError> {
    const { statusCode: status = 0, headers } = response;
    let body = '';
    for await (const chunk of response as AsyncIterable<string>) if ((body += chunk).length > 16_384) break;
    const said = (text: string): string =>
      shorten((this.token ? text.replaceAll(this.token, '…') : text).trim(), 400);
    const detail =
      status >= 300 && status < 400
        ? `It redirects to ${said(headers.location ?? 'nowhere')}, which Catwalk does not follow. Give that address if you trust it.`
        : status === 401 || status === 403
          ? "It does not accept these credentials. A certificate must be on PuppetDB's allowlist, and a token still valid."
          : status === 404
            ? "PuppetDB's API, version 4, is not there. Its usual ports are 8081 for TLS and 8080 for plain HTTP."
            : said(body);
    return new FailureError('site-refused', `${this.address} answered with status ${status}. ${detail}`);
  }
}
