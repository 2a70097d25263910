/** The variables that exist before any code runs. */
import type { Json } from '../../../src-shared/catalog';
import type { Span } from '../../language';
import { fromJson, isArray, isHash, PuppetHash, rubyToS, Sensitive, toJson, type Value } from '../../values';
import type { Environment } from '../environment';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';

const SERVER_ADDRESS = '$serverip';

/** From a range that is kept for documentation. Whatever reads it marks the node incomplete. */
export const MADE_UP_ADDRESS = '203.0.113.140';

export function admitServerAddress(evaluator: Evaluator, scope: Scope, span: Span): void {
  if (evaluator.top.variables.get('serverip')?.value !== MADE_UP_ADDRESS) return;
  const message = `Only the server knows ${SERVER_ADDRESS}. ${MADE_UP_ADDRESS} stands in for it.`;
  evaluator.unknown({ kind: 'server-file', key: SERVER_ADDRESS, message }, null, scope, span);
}

/** Hiera, Ruby and functions can take it out of `$server_facts` unseen, so it is also looked for in what they gave. */
export function admitAddressInCatalog(evaluator: Evaluator): void {
  if (!evaluator.hasReadServerFacts) return;
  for (const { parameters, title, scope, declaration } of evaluator.catalog.resources) {
    const values = [title, ...[...parameters.values()].map(({ value }) => value)];
    if (scope && declaration.span && values.some(showsAddress))
      admitServerAddress(evaluator, scope, declaration.span);
  }
}

function showsAddress(value: Value): boolean {
  if (value instanceof Sensitive) return showsAddress(value.value);
  if (typeof value === 'string') return value.includes(MADE_UP_ADDRESS);
  return isArray(value) ? value.some(showsAddress) : isHash(value) && value.entries().some(showsAddress);
}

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

function trustedOf({ node, dialect }: Pick<Environment, 'node' | 'dialect'>): PuppetHash {
  const [hostname = '', ...domain] = node.name.split('.');
  return new PuppetHash([
    ['authenticated', 'remote'],
    ['certname', node.name],
    ['extensions', new PuppetHash()],
    ['hostname', hostname],
    ['domain', domain.length > 0 ? domain.join('.') : null],
    ...(dialect.trustedExternal ? [['external', new PuppetHash()] as const] : []),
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

  const server = {
    servername: 'puppet',
    serverversion: dialect.version,
    serverip: variables.get('serverip') ?? fromJson(settings.stubs[SERVER_ADDRESS] ?? MADE_UP_ADDRESS),
    environment: settings.environment,
  };
  for (const [name, value] of Object.entries(server)) if (!variables.has(name)) variables.set(name, value);
  if (!dialect.structuredFacts) return variables;
  variables.set('trusted', trustedOf(environment));
  if (dialect.serverFacts) variables.set('server_facts', PuppetHash.of(server));
  variables.set('facts', new PuppetHash(facts));
  return variables;
}
