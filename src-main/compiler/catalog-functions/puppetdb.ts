/** Questions to PuppetDB. `settings.puppetDb` answers them in its place. */
import { placeOf } from '../../language';
import {
  fromJson,
  isTruthy,
  PuppetError,
  PuppetHash,
  puppetLiteral,
  STEPS,
  stepsToScan,
  toJson,
} from '../../values';
import { selectOverload, type Value } from '../../values';
import type { CallContext, PuppetFunction } from '../context';
import type { Answer, Question } from '../settings';

type Name = Question['name'];

const SIGNATURES: Readonly<Record<Name, readonly { signature: string }[]>> = {
  puppetdb_query: [{ signature: '(Variant[String[1], Array[Data, 1]] $query)' }],
  query_nodes: [{ signature: '(Variant[String, Array] $query, String $fact?)' }],
  query_facts: [{ signature: '(Variant[String, Array] $query, Array[String, 1] $facts)' }],
  query_resources: [{ signature: '(Any $nodes, Any $resources, Any $group?)' }],
};

const nothingFor = (name: Name, [, , isGrouped = null]: readonly Value[]): Value =>
  name === 'query_facts' || (name === 'query_resources' && isTruthy(isGrouped)) ? new PuppetHash() : [];

function doubtIn(name: Name, answer: Answer | undefined): string | undefined {
  if (answer?.kind === 'found')
    return answer.doubt && `${name}() is answered from the known nodes. ${answer.doubt}`;
  const why = answer
    ? `about ${answer.reason}, which Catwalk cannot answer`
    : 'about other nodes, which are not known here';
  return `${name}() asks PuppetDB ${why}. It is taken to find nothing.`;
}

function ask(name: Name, context: CallContext, args: readonly Value[]): Value {
  selectOverload(name, SIGNATURES[name], args, undefined);
  const key = `${name}(${args.map(puppetLiteral).join(', ')})`;
  const { stubs, puppetDb } = context.settings;
  if (Object.hasOwn(stubs, key))
    return context.unknown({ kind: 'puppetdb', key, message: `${name}() has a stub.` }, null);

  const question = { name, args: args.map(toJson) };
  const answer = puppetDb?.ask(question);
  const found = answer?.kind === 'found' ? answer : undefined;
  const value = found ? fromJson(found.value) : nothingFor(name, args);
  context.work.count(STEPS.call + stepsToScan(value));
  context.origins.addQuery(
    {
      question,
      key,
      place: placeOf(context.span),
      value,
      digest: answer?.digest,
      sources: found?.sources ?? [],
    },
    found?.secrets,
  );
  if (answer?.kind === 'refused')
    throw new PuppetError('invalid-query', `PuppetDB refuses the query of ${name}(): ${answer.reason}`);
  const message = doubtIn(name, answer);
  return message === undefined ? value : context.unknown({ kind: 'puppetdb', key, message }, value);
}

const functionsNamed = (...names: Name[]): ReadonlyMap<string, PuppetFunction> =>
  new Map(names.map((name) => [name, { call: (context, args) => ask(name, context, args) }]));

/** This comes with PuppetDB's own package on the server, so no module defines it. */
export const SERVER_FUNCTIONS = functionsNamed('puppetdb_query');

/** These take the place of the puppetdbquery module's, which need a connection even to load. */
export const QUERY_MODULE_FUNCTIONS = functionsNamed('query_nodes', 'query_facts', 'query_resources');
