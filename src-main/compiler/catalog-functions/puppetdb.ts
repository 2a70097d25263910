/** Questions to PuppetDB, which only a server can answer. */
import { PuppetHash, puppetLiteral, type Value } from '../../values';
import type { PuppetFunction } from '../context';

function question(name: string, nothing: () => Value): [string, PuppetFunction] {
  const call: PuppetFunction['call'] = (context, args) => {
    const key = `${name}(${args.map(puppetLiteral).join(', ')})`;
    const message = `${name}() asks PuppetDB, which cannot be reached from here. It is taken to find nothing.`;
    return context.unknown({ kind: 'puppetdb', key, message }, nothing());
  };
  return [name, { call }];
}

/** This comes with PuppetDB's own package on the server, so no module defines it. */
export const SERVER_FUNCTIONS: ReadonlyMap<string, PuppetFunction> = new Map([
  question('puppetdb_query', () => []),
]);

/** These take the place of the puppetdbquery module's, which need a connection even to load. */
export const QUERY_MODULE_FUNCTIONS: ReadonlyMap<string, PuppetFunction> = new Map([
  question('query_nodes', () => []),
  question('query_facts', () => new PuppetHash()),
  question('query_resources', () => new PuppetHash()),
]);
