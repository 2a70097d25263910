/** A stand-in for PuppetDB with any number of nodes. It prints its port, and runs until it is ended. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const NAMES = times(Number(process.argv[2]), (index) => `node${index}.example.com`);

const facts = times(300, (index) => ({
  name: `fact${index}`,
  value: { size: index, path: `/dev/disk/${index}` },
}));
const resources = times(800, (index) => ({
  type: 'File',
  title: `/etc/service/${index}.conf`,
  tags: ['file', 'class', 'role::web', `service${index % 40}`],
  exported: false,
  file: `/etc/puppetlabs/code/environments/production/modules/service${index % 40}/manifests/init.pp`,
  line: index,
  parameters: { ensure: 'file', mode: '0644', content: `setting${index} = ${index * 7919}\n`.repeat(8) },
}));

/** What follows the certname in a row. */
const ROWS = {
  nodes: JSON.stringify({ facts_timestamp: '2024-01-01T00:00:00.000Z' }),
  factsets: JSON.stringify({ facts: { data: facts, href: '' } }),
  catalogs: JSON.stringify({ resources: { data: resources } }),
  reports: JSON.stringify({ resource_events: { data: [] } }),
};

const server = createServer(async (request, response) => {
  const [, entity, filter] = (await json(request)).query;
  for (const [index, name] of (filter?.at(-1)[2][1] ?? NAMES).entries())
    if (!response.write(`${index ? ',' : '['}{"certname":"${name}",${ROWS[entity].slice(1)}`))
      await once(response, 'drain');
  response.end(']');
});
server.listen(0, '127.0.0.1', () => console.log(server.address().port));
