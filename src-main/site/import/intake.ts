/** Tells from its shape what a row or a document is, and files it in a snapshot. */
import { isDeepStrictEqual } from 'node:util';
import type { Json } from '../../../src-shared/catalog';
import { readJson, readOrderedJson, writeJson } from '../../../src-shared/json';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import type { Draft } from '../snapshots';
import { fieldsOf, MalformedRows } from './rows';

/** A server adds these to the parameters of a node that it caches. */
const SERVERS_OWN = /^(environment|server(name|ip6?|version)|_timestamp|trusted|pe_serverversion)$/;

const textOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;

const hashOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

/** PostgreSQL orders keys by their length. The order in which the agent sent them is lost, and is mostly the alphabet's. */
function inAlphabeticalOrder(json: Json): Json {
  if (Array.isArray(json)) return json.map(inAlphabeticalOrder);
  if (!isObject(json)) return json;
  const entries = Object.entries(json).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, value]) => [key, inAlphabeticalOrder(value)]));
}

const factsFromRows = (rows: readonly Json[]): JsonObject =>
  Object.fromEntries(rows.filter(isObject).map(({ name, value = null }) => [String(name), value]));

export class Intake {
  /** The `facts` endpoint gives a row for each fact, in any order. */
  private readonly looseFacts = new Map<string, { environment: string | undefined; rows: string[] }>();
  private readonly cachedNodes = new Set<string>();
  private readonly active = new Set<string>();
  private readonly inactive = new Set<string>();
  private readonly reportTimes = new Map<string, string>();

  constructor(private readonly draft: Draft) {}

  /** Throws `MalformedRows`. */
  take(text: string): void {
    const row = fieldsOf(text);
    const name = textOf(row.certname) ?? textOf(row.name);
    const environment = textOf(row.environment);
    // Puppet 3 wraps a catalog in `data`, and the server's v4 API in `catalog`.
    const wrapper = name === undefined && ['data', 'catalog'].find((key) => 'resources' in Object(row[key]));
    if (wrapper) return this.take(writeJson(hashOf(readJson(text))[wrapper]));
    const isFromPuppetDb = 'certname' in row;
    if (name === undefined) throw new MalformedRows('does not say which node it is about');
    if ('resource_events' in row) this.takeReport(name, text, String(row.end_time));
    else if ('resources' in row) this.takeCatalog(name, text, row);
    else if (isFromPuppetDb && 'facts_timestamp' in row) this.takeStatus(name, text, row);
    else if (isFromPuppetDb && 'facts' in row) this.takeFactSet(name, hashOf(readJson(text)), environment);
    else if (isFromPuppetDb && 'name' in row && 'value' in row && !('path' in row))
      this.takeFact(name, text, environment);
    else if ('values' in row) this.addFacts(name, hashOf(readOrderedJson(text)).values ?? {});
    else if ('classes' in row || ('parameters' in row && !isFromPuppetDb))
      this.takeCachedNode(name, text, environment);
    else throw new MalformedRows("holds neither a node, facts, a catalog nor one of PuppetDB's reports");
  }

  finish(): void {
    for (const [name, { environment, rows }] of this.looseFacts)
      this.addFacts(name, inAlphabeticalOrder(factsFromRows(rows.map(readJson))), environment);
    for (const name of this.cachedNodes) this.splitCachedNode(name);
    // PuppetDB leaves a deactivated node out of `nodes`, but not out of `catalogs`.
    for (const name of this.draft.names)
      if (this.active.size > 0 ? !this.active.has(name) : this.inactive.has(name)) this.draft.drop(name);
  }

  private takeStatus(name: string, text: string, row: Record<string, unknown>): void {
    if (row.deactivated ?? row.expired) return void this.inactive.add(name);
    this.active.add(name);
    this.draft.add(name, 'status', text, textOf(row.catalog_environment ?? row.facts_environment));
  }

  /** One without resources would stop the drift of every node, so its node counts as having none. */
  private takeCatalog(name: string, text: string, { resources, environment }: Record<string, unknown>): void {
    const rows: unknown = Array.isArray(resources) ? resources : Object(resources).data;
    if (Array.isArray(rows) && rows.length > 0) this.draft.add(name, 'catalog', text, textOf(environment));
  }

  private takeReport(name: string, text: string, time: string): void {
    if (time < (this.reportTimes.get(name) ?? '')) return;
    this.reportTimes.set(name, time);
    this.draft.add(name, 'report', text);
  }

  /** A row of `factsets` or of `inventory`. */
  private takeFactSet(name: string, row: JsonObject, environment: string | undefined): void {
    const { data, href } = hashOf(row.facts);
    const facts = Array.isArray(data) && href !== undefined ? factsFromRows(data) : hashOf(row.facts);
    const { trusted = facts.trusted } = row;
    this.addFacts(
      name,
      inAlphabeticalOrder({ ...facts, ...(isObject(trusted) && { trusted }) }),
      environment,
    );
  }

  private takeFact(name: string, text: string, environment: string | undefined): void {
    const known = this.looseFacts.get(name) ?? { environment, rows: [] };
    known.rows.push(text);
    this.looseFacts.set(name, known);
  }

  /** It waits on disk as it is, since its facts may come later. */
  private takeCachedNode(name: string, text: string, environment: string | undefined): void {
    this.draft.add(name, 'classes', text, environment);
    this.cachedNodes.add(name);
  }

  /** The server has merged the facts into the classifier's parameters. Only old ones keep them apart too. */
  private splitCachedNode(name: string): void {
    const node = hashOf(this.draft.read(name, 'classes'));
    const { classes: listed = [], trusted_data: trusted } = node;
    const saved = hashOf(this.draft.read(name, 'facts')).values;
    const merged = 'clientcert' in hashOf(node.parameters) ? node.parameters : undefined;
    const values = saved ?? hashOf(node.facts).values ?? merged;
    const facts = hashOf(values);
    if (saved === undefined && values !== undefined)
      this.addFacts(name, { ...facts, ...(isObject(trusted) && { trusted }) });
    const isGiven = ([key, value]: [string, Json]): boolean =>
      !SERVERS_OWN.test(key) && !isDeepStrictEqual(value, facts[key]);
    const parameters = Object.entries(hashOf(node.parameters)).filter(isGiven);
    const classes = isObject(listed)
      ? Object.entries(listed).map(([each, given]) => [each, hashOf(given)])
      : [listed ?? []].flat().map((each) => [String(each), {}]);
    const text = writeJson({
      classes: Object.fromEntries(classes),
      parameters: Object.fromEntries(parameters),
    });
    this.draft.add(name, 'classes', text);
  }

  private addFacts(name: string, values: Json, environment?: string): void {
    if (!isObject(values)) throw new MalformedRows(`has facts for ${name} that are not a hash`);
    this.draft.add(name, 'facts', writeJson({ name, values }), environment);
  }
}
