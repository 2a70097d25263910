import { PuppetError } from './error';
import { PuppetHash, Uri, type Value } from './value';

export const URI_PARTS = ['scheme', 'userinfo', 'host', 'port', 'path', 'query', 'fragment', 'opaque'];

type UriParts = Partial<
  Record<'scheme' | 'userinfo' | 'host' | 'port' | 'path' | 'query' | 'fragment' | 'opaque', string>
>;

const DEFAULT_PORTS = new Map(
  Object.entries({ http: '80', https: '443', ftp: '21', ldap: '389', ldaps: '636', ws: '80', wss: '443' }),
);

/** RFC 3986, which unlike the `URL` class takes relative references and rewrites nothing. */
const PLAIN = "[\\w.~!$&'()*+,;=-]|%[\\da-f]{2}";
const URI_SYNTAX = new RegExp(
  '^(?:(?<scheme>[a-z][a-z\\d+.-]*):|(?![^/?#]*:))' +
    `(?://(?:(?<userinfo>(?:${PLAIN}|:)*)@)?(?<host>\\[[\\da-f:.]+\\]|(?:${PLAIN})*)(?::(?<port>\\d*))?(?![^/?#])|(?!//))` +
    `(?<path>(?:${PLAIN}|[:@/])*)(?:\\?(?<query>[^#\\x80-\\uffff]*))?(?:#(?<fragment>(?:${PLAIN}|[:@/?])*))?$`,
  'i',
);

function split(text: string): UriParts {
  const parts: UriParts | undefined = URI_SYNTAX.exec(text)?.groups;
  if (!parts) throw new PuppetError('bad-conversion', `'${text}' is not a valid URI`);
  const scheme = parts.scheme?.toLowerCase();
  if (scheme && parts.host === undefined && parts.path && !parts.path.startsWith('/')) {
    return {
      scheme,
      opaque: parts.path + (parts.query === undefined ? '' : `?${parts.query}`),
      fragment: parts.fragment,
    };
  }
  const query = parts.query?.replace(
    /[ "'<>]/g,
    (unsafe) => `%${unsafe.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return {
    ...parts,
    scheme,
    query,
    port: parts.port || undefined,
    host: scheme === 'file' ? (parts.host ?? '') : parts.host,
  };
}

export function joinUri({ scheme, userinfo, host, port, path = '', query, fragment, opaque }: UriParts): Uri {
  const part = (before: string, text: string | undefined, after = ''): string =>
    text === undefined ? '' : before + text + after;
  const shownPort = port === DEFAULT_PORTS.get(scheme ?? '') ? undefined : port;
  const authority = host === undefined ? '' : `//${part('', userinfo, '@')}${host}${part(':', shownPort)}`;
  return new Uri(
    part('', scheme, ':') + (opaque ?? authority + path + part('?', query)) + part('#', fragment),
  );
}

export const parseUri = (text: string): Uri => joinUri(split(text));

/** Every part by name, undef where it is absent. The port is an Integer, and has a default. */
export function partsOfUri({ text }: Uri): Map<Value, Value> {
  const parts = split(text);
  const port = parts.port ?? DEFAULT_PORTS.get(parts.scheme ?? '');
  const found: Readonly<Record<string, Value | undefined>> = {
    ...parts,
    host: parts.host || null,
    port: port && BigInt(port),
  };
  return new Map(URI_PARTS.map((name) => [name, found[name] ?? null]));
}

/** The parameters of the type that holds just this URI. */
export function constraintsOfUri({ text }: Uri): PuppetHash {
  const parts = split(text);
  const found: Readonly<Record<string, string | undefined>> = { ...parts, host: parts.host?.toLowerCase() };
  return new PuppetHash(URI_PARTS.flatMap((name) => (found[name] ? [[name, found[name]] as const] : [])));
}

/** `base + reference`. */
export function resolveUri(base: Uri, reference: Uri | string): Uri {
  const from = split(base.text);
  const to = split(typeof reference === 'string' ? reference : reference.text);
  if (to.scheme) return joinUri(to);
  if (!from.scheme)
    throw new PuppetError('bad-operand', `Cannot add to '${base.text}': both URIs are relative`);
  if (to.host !== undefined) return joinUri({ ...to, scheme: from.scheme });
  if (!to.path)
    return joinUri({ ...from, query: to.query ?? from.query, fragment: to.fragment ?? from.fragment });
  const directory = to.path.startsWith('/') ? '' : `${(from.path ?? '').replace(/\/?[^/]*$/, '')}/`;
  return joinUri({
    ...from,
    path: withoutDotSegments(directory + to.path),
    query: to.query,
    fragment: to.fragment,
  });
}

function withoutDotSegments(path: string): string {
  const kept: string[] = [];
  for (const segment of path
    .replace(/\/\.\.?$/, '$&/')
    .split('/')
    .slice(1)) {
    if (segment === '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  return `/${kept.join('/')}`;
}
