/** Calls of the puppetdbquery module's functions, and a way to have a real Puppet Server make them. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import type { Question } from '../../../src-main/compiler/settings';
import type { Json, PuppetCatalog } from '../../../src-shared/catalog';
import { readJson, writeJson } from '../../../src-shared/json';
import type { Recorded } from './judge';

const NODE_QUERIES = String.raw`
  role=web
  role="web" and zone!=a
  role=db or role=lb and zone=a
  not role=web and zone=a
  (role=db or role=lb) and not zone=a
  rack>1
  rack<=2
  load>1.3
  mixed=8
  mixed="8"
  is_virtual=true
  os.family=Debian
  os.release.major~"^1"
  role!~"b$"
  disks.0.size>100
  disks.*.name=sdb
  networking.interfaces.~"eth.*".ip~"^198"
  networking.interfaces."eth0.5".ip="198.51.100.1"
  trusted.extensions.pp_role=web
  Class[web]
  class["Web"]{port=8081}
  Class[Web]{port>8081}
  Class[~"^(Db|Lb)$"]
  Site[shop]{port=8082 or port=8081}
  Service[nginx]{ensure=running and tag=web}
  Host["db1.a.example.com"]
  @@Host["db1.a.example.com"]
  not Class[web] and Class[base]
  web1
  "web1.a"
  web1.a
  #node.catalog_environment=production
  #node{certname~web and report_timestamp>"2020-01-01T00:00:00Z"}
  #node.report_timestamp<@"now"
  role=
  role==web
  role=web-1
  Class[web
  role=web zone=a`
  .trim()
  .split(/\n\s*/);

const calls = (name: Question['name'], ...lists: Json[][]): Question[] =>
  lists.map((args) => ({ name, args }));

export const MODULE_CALLS: Question[] = [
  ...calls('query_nodes', ...NODE_QUERIES.map((query) => [query]), [''], [['~', 'certname', '^web']]),
  ...calls(
    'query_nodes',
    ['Class[web]', 'rack'],
    ['Class[web]', 'networking.ip'],
    ['', 'owner.team'],
    ['', 'disks.0'],
    ['', 'role.length'],
    ['', 'nothing'],
    [['~', 'certname', '^web'], 'zone'],
  ),
  ...calls(
    'query_facts',
    ['role=web', ['zone', 'rack']],
    ['', ['os.family', 'networking.ip']],
    ['', ['os.family', 'os.release.major']],
    ['', ['os', 'os.family']],
    ['zone=b', ['/^r/']],
    ['role=none', ['zone']],
    [['=', 'name', 'zone'], ['role']],
  ),
  ...calls(
    'query_resources',
    ['zone=a', 'Class[web]'],
    ['zone=a', 'Site[~"."]', true],
    [false, 'Site[shop]{port=8081}', false],
    [false, '@@Notify[~"^blog"]', true],
    ['', ['=', 'type', 'Exec']],
    ['role=none', 'Class[web]', true],
    ['role=web', ''],
  ),
  ...calls('puppetdb_query', ['nodes[count()] {}'], ['facts[value] { name = "load" }']),
];

/** The lab's site.pp makes the call that the fact `call` describes. Nothing is stored. */
export async function callOnServer(
  server: string,
  cacert: string | undefined,
  call: Question,
): Promise<Recorded> {
  const asking = request(`${server}/puppet/v4/catalog`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    ca: cacert && readFileSync(cacert),
  }).end(
    writeJson({
      certname: 'asker',
      environment: 'production',
      persistence: { facts: false, catalog: false },
      facts: { values: { call } },
      trusted_facts: { values: {} },
    }),
  );
  const [response] = (await once(asking, 'response')) as [IncomingMessage];
  const body = await text(response);
  if (response.statusCode !== 200)
    return { call, refusal: body.replace(/^.*Function Call, | \(file: .*/gs, '').slice(0, 120) };
  const { catalog } = readJson(body) as unknown as { catalog: PuppetCatalog };
  const message = catalog.resources.find(({ title }) => title === 'answer')?.parameters?.message;
  return { call, value: (message as Json[])[0] ?? null };
}
