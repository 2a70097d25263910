/** The variables that exist before any code runs. */
import type { Json } from '../../../src-shared/catalog';
import { fromJson, PuppetHash, rubyToS, toJson, type Value } from '../../values';
import type { Environment } from '../environment';

const valuesOf = (fields: Readonly<Record<string, Json>> = {}): [string, Value][] =>
  Object.entries(fields).map(([name, json]) => [name, fromJson(json)]);

function factsOf({ node, dialect }: Pick<Environment, 'node' | 'dialect'>): Map<string, Value> {
  const facts = new Map(valuesOf(node.facts));
  facts.set('clientcert', node.name);
  if (!facts.has('clientversion')) facts.set('clientversion', dialect.version);
  if (!facts.has('clientnoop')) facts.set('clientnoop', false);
  // PuppetDB stores the trusted data among the facts; the server takes it out again.
  if (dialect.structuredFacts) facts.delete('trusted');
  else for (const [name, value] of facts) facts.set(name, rubyToS(value));
  return facts;
}

function trustedOf({ node }: Pick<Environment, 'node'>): PuppetHash {
  const [hostname = '', ...domain] = node.name.split('.');
  return new PuppetHash([
    ['authenticated', 'remote'],
    ['certname', node.name],
    ['extensions', new PuppetHash()],
    ['hostname', hostname],
    ['domain', domain.length > 0 ? domain.join('.') : null],
    ['external', new PuppetHash()],
    ...valuesOf(node.trusted),
  ]);
}

/** As PuppetDB holds them. */
export function storedFacts(environment: Pick<Environment, 'node' | 'dialect'>): Record<string, Json> {
  const facts = [...factsOf(environment), ['trusted', trustedOf(environment)] as const];
  return Object.fromEntries(facts.map(([name, value]) => [name, toJson(value)]));
}

export function nodeVariables(environment: Environment): Map<string, Value> {
  const { node, dialect, settings } = environment;
  const facts = factsOf(environment);
  const variables = new Map([...facts, ...valuesOf(node.parameters)]);
  variables.set('environment', settings.environment);
  if (!dialect.structuredFacts) return variables;

  const server = { servername: 'puppet', serverversion: dialect.version, environment: settings.environment };
  for (const [name, value] of Object.entries(server)) if (!variables.has(name)) variables.set(name, value);
  variables.set('trusted', trustedOf(environment));
  variables.set('server_facts', PuppetHash.of(server));
  variables.set('facts', new PuppetHash(facts));
  return variables;
}
