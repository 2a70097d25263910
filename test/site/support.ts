/** Free of Vitest, so that the end-to-end tests can use it too. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createSecureServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';

export const LAB = join(import.meta.dirname, 'lab');

/** What a real PuppetDB 7.12 gave for the lab. `npm run puppetdb` records it. */
export const recorded = (name: string) => join(import.meta.dirname, 'recorded', `${name}.json`);
export const RECORDED_SITE = ['nodes', 'factsets', 'catalogs', 'reports'].map(recorded);

export type Rows = Record<string, string[]>;

/** As text, in which large integers stay exact. */
export const labRows = (): Rows =>
  Object.fromEntries(
    ['nodes', 'factsets', 'catalogs', 'reports'].map((entity) => [
      entity,
      readFileSync(recorded(entity), 'utf8').match(/^\{.*\}/gm)!,
    ]),
  );

export interface Asked {
  request: IncomingMessage;
  query: unknown;
  /** Undefined for a query in PQL. */
  entity?: string;
  names?: string[];
}

interface Options {
  rows?: Rows;
  tls?: ServerOptions;
  /** Returns true where it takes the request over. */
  intercept?: (response: ServerResponse, asked: Asked) => unknown;
}

/** As much of PuppetDB as an import needs, on loopback. */
export async function startPuppetDb({ rows = labRows(), tls, intercept }: Options = {}) {
  const asked: Asked[] = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('request', async (request: IncomingMessage, response: ServerResponse) => {
    const { query } = (await json(request)) as {
      query: string | [string, string, [string, string, [string, string[]]][]?];
    };
    const [, entity, filter] = typeof query === 'string' ? [] : query;
    const names = filter?.at(-1)?.[2][1];
    asked.push({ request, query, entity, names });
    if (intercept?.(response, asked.at(-1)!)) return;
    const wanted = rows[entity!]?.filter((row) => names?.includes(JSON.parse(row).certname) ?? true);
    response.end(`[${wanted?.join(',') ?? ''}]`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked,
    stop: () => void server.close().closeAllConnections(),
  };
}

export type Resource = [type: string, title: string, parameters?: object, more?: object];

/** A row of PuppetDB's `catalogs`, with what every catalog has. */
export function catalogRow(certname: string, resources: Resource[], environment = 'production') {
  const all: Resource[] = [
    ['Stage', 'main', { name: 'main' }],
    ['Class', 'Settings'],
    ['Class', 'main', { name: 'main' }],
    ...resources,
  ];
  const data = all.map(([type, title, parameters = {}, more]) => ({
    type,
    title,
    tags: [],
    exported: false,
    parameters,
    ...more,
  }));
  const edges = all.slice(1).map(([type, title]) => ({
    relationship: 'contains',
    source_type: type === 'Class' ? 'Stage' : 'Class',
    source_title: 'main',
    target_type: type,
    target_title: title,
  }));
  return { certname, environment, resources: { data }, edges: { data: edges } };
}

export const inventoryRow = (certname: string, facts: object = {}) => ({
  certname,
  facts: { kernel: 'Linux', clientversion: '7.23.0', ...facts },
});
