import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { Header, type HeaderData } from 'tar';
import { metadata } from './metadata';

type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export async function serveOnLoopback(handler: Handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => void server.close().closeAllConnections();
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** A `.tar.gz` with exactly these entries, however wrong: a file's text, or the fields of a header. */
export function archiveOf(entries: Record<string, string | (HeaderData & { text?: string })>) {
  const blocks = Object.entries(entries).flatMap(([path, entry]) => {
    const body = Buffer.from(typeof entry === 'string' ? entry : (entry.text ?? ''));
    const header = Buffer.alloc(512);
    const fields = typeof entry === 'string' ? {} : entry;
    new Header({ path, type: 'File', mode: 0o644, size: body.length, ...fields }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** A module whose class declares `Notify[NAME]` with its version as the message. */
export function moduleFiles(slug: string, version: string, needs: Record<string, string> = {}, folder = '') {
  const name = slug.split('-')[1];
  const dependencies = Object.entries(needs).map(([name, range]) => ({ name, version_requirement: range }));
  return {
    [`${folder}metadata.json`]: metadata({ name: slug, version, dependencies }),
    [`${folder}manifests/init.pp`]: `class ${name} {\n  notify { '${name}': message => '${version}' }\n}\n`,
  };
}

/** Pages are short, so that every client has to follow them. */
const PAGE = 2;

/** A Forge on loopback, under a path as a mirror would be. Archives are reached through a redirect. */
export async function startForge() {
  const releases: { slug: string; archive: Buffer; json: Record<string, unknown> & { version: string } }[] =
    [];
  const deprecations = new Map<string, object>();
  const requests: IncomingMessage[] = [];
  const faults: { pattern: RegExp; handler: Handler; times: number }[] = [];

  function moduleJson(slug: string) {
    const own = releases.filter((release) => release.slug === slug).map(({ json }) => json);
    return own.length > 0
      ? { slug, current_release: own.at(-1), releases: own, ...deprecations.get(slug) }
      : undefined;
  }

  function jsonFor(path: string, query: URLSearchParams) {
    const [, collection, id] = /^\/mirror\/v3\/(\w+)(?:\/(.+))?$/.exec(path) ?? [];
    if (collection === 'modules' && id) return moduleJson(id);
    if (collection === 'modules') {
      const slugs = [...new Set(releases.map(({ slug }) => slug))];
      return { results: slugs.filter((slug) => slug.includes(query.get('query')!)).map(moduleJson) };
    }
    if (id) return releases.find(({ slug, json }) => `${slug}-${json.version}` === id)?.json;
    const [slug, offset] = [query.get('module'), Number(query.get('offset'))];
    const own = releases.filter((release) => release.slug === slug).map(({ json }) => json);
    const next = offset + PAGE < own.length ? `/v3/releases?module=${slug}&offset=${offset + PAGE}` : null;
    return { results: own.slice(offset, offset + PAGE), pagination: { next } };
  }

  const { address, close } = await serveOnLoopback((request, response) => {
    requests.push(request);
    const fault = faults.find(({ pattern, times }) => times > 0 && pattern.test(request.url!));
    if (fault) return (fault.times--, fault.handler(request, response));
    const { pathname, searchParams } = new URL(request.url!, address);
    const [, file] = /^\/mirror\/v3\/files\/(\d+)$/.exec(pathname) ?? [];
    if (file) return response.writeHead(302, { location: `/storage/${file}` }).end();
    if (pathname.startsWith('/storage/')) return response.end(releases[Number(pathname.slice(9))]!.archive);
    const json = jsonFor(pathname, searchParams);
    return response.writeHead(json ? 200 : 404).end(JSON.stringify(json ?? { message: '404 Not Found' }));
  });

  return {
    address: `${address}/mirror`,
    requests,
    close,
    publish(
      slug: string,
      version: string,
      given: { needs?: Record<string, string>; archive?: Buffer; json?: object } = {},
    ) {
      const files = moduleFiles(slug, version, given.needs, `${slug}-${version}/`);
      const archive = given.archive ?? archiveOf(files);
      const described = { ...JSON.parse(Object.values(files)[0]!), summary: `Manages ${slug.split('-')[1]}` };
      const links = { file_uri: `/v3/files/${releases.length}`, file_sha256: sha256(archive) };
      releases.push({ slug, archive, json: { version, metadata: described, ...links, ...given.json } });
      return archive;
    },
    deprecate(slug: string, successor: string) {
      deprecations.set(slug, {
        deprecated_at: '2020-01-01',
        deprecated_for: 'Unmaintained',
        superseded_by: { slug: successor },
      });
    },
    /** Answers the next requests that match in another way. */
    misbehave(pattern: RegExp, handler: Handler, times = 1) {
      faults.push({ pattern, handler, times });
    },
  };
}
