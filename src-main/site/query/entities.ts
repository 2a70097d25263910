/** PuppetDB's entities: their fields, and the rows that each node adds to them. */
import type { Json } from '../../../src-shared/catalog';
import { isObject } from '../../../src-shared/settings';
import { Refusal, Unsupported } from './errors';
import { descendants } from './jsonb';
import { factsOf, resourcesOf, type StoredNode } from './stored-node';

/** `value`: any JSON. `document`: a hash that dotted fields lead into. */
export type FieldType = 'text' | 'number' | 'boolean' | 'time' | 'value' | 'document' | 'tags' | 'path';

export interface Row {
  /** Undefined is SQL's NULL. */
  readonly fields: Readonly<Record<string, Json | undefined>>;
  /** The fields that only the real PuppetDB knows, and that are made up here. */
  readonly madeUp?: readonly string[];
  readonly secrets?: readonly string[] | undefined;
}

export interface Entity {
  readonly name: string;
  readonly fields: Readonly<Record<string, FieldType>>;
  readonly restsOn: 'names' | 'facts' | 'catalogs';
  /** The fields by which a subquery of another entity is joined, by that entity. */
  readonly joins: Readonly<Record<string, readonly string[]>>;
  /** Some versions of PuppetDB fail to order or group by these, unless the query also gives or tests them. */
  readonly joinedOnDemand?: readonly string[];
  /** The field by whose values `rowsOf` can leave rows out. */
  readonly partition?: string;
  rowsOf(node: StoredNode, isWanted: (partition: string) => boolean): Iterable<Row>;
}

const OTHER_ENTITIES = new Set(
  `aggregate_event_counts catalog_input_contents catalog_inputs catalogs edges environments event_counts events
   fact_names fact_paths factsets package_inventory packages producers reports params latest_report`.split(
    /\s+/,
  ),
);

const BY_CERTNAME = Object.fromEntries(
  ['nodes', 'inventory', 'facts', 'fact_contents', 'resources'].map((name) => [name, ['certname']]),
);

/** What only agents' runs tell. */
const RUN_FIELDS = {
  facts_timestamp: 'time',
  catalog_timestamp: 'time',
  report_timestamp: 'time',
  report_environment: 'text',
  latest_report_hash: 'text',
  latest_report_status: 'text',
  latest_report_job_id: 'text',
  latest_report_noop: 'boolean',
  latest_report_noop_pending: 'boolean',
  latest_report_corrective_change: 'boolean',
  cached_catalog_status: 'text',
} as const;

const NEVER = new Date(0).toISOString();

const nodes: Entity = {
  name: 'nodes',
  fields: {
    certname: 'text',
    deactivated: 'time',
    expired: 'time',
    facts_environment: 'text',
    catalog_environment: 'text',
    ...RUN_FIELDS,
  },
  restsOn: 'names',
  joinedOnDemand: ['facts_environment', 'catalog_environment', ...Object.keys(RUN_FIELDS)],
  joins: BY_CERTNAME,
  *rowsOf({ name, environment, status }) {
    const known = status ?? {
      facts_environment: environment,
      catalog_environment: environment,
      facts_timestamp: NEVER,
      catalog_timestamp: NEVER,
    };
    const fields = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== null));
    yield { fields: { ...fields, certname: name }, madeUp: status ? [] : Object.keys(RUN_FIELDS) };
  },
};

const ownerOf = ({ name, environment, status }: StoredNode): Row['fields'] => ({
  certname: name,
  environment: status?.facts_environment ?? environment,
});

const inventory: Entity = {
  name: 'inventory',
  fields: {
    certname: 'text',
    environment: 'text',
    timestamp: 'time',
    facts: 'document',
    trusted: 'document',
  },
  restsOn: 'facts',
  joinedOnDemand: ['environment'],
  joins: BY_CERTNAME,
  *rowsOf(node) {
    const facts = factsOf(node);
    const timestamp = node.status?.facts_timestamp;
    if (!facts) return;
    yield {
      fields: { ...ownerOf(node), timestamp: timestamp ?? NEVER, facts, trusted: facts.trusted },
      madeUp: timestamp ? [] : ['timestamp'],
      secrets: node.secretsInFacts,
    };
  },
};

const facts: Entity = {
  name: 'facts',
  fields: { certname: 'text', environment: 'text', name: 'text', value: 'value' },
  restsOn: 'facts',
  joinedOnDemand: ['environment'],
  joins: { ...BY_CERTNAME, fact_contents: ['certname', 'name'] },
  partition: 'name',
  *rowsOf(node, isWanted) {
    for (const [name, value] of Object.entries(factsOf(node) ?? {}))
      if (isWanted(name)) yield { fields: { ...ownerOf(node), name, value }, secrets: node.secretsInFacts };
  },
};

const factContents: Entity = {
  name: 'fact_contents',
  fields: { ...facts.fields, path: 'path' },
  restsOn: 'facts',
  joinedOnDemand: ['environment'],
  joins: { ...BY_CERTNAME, facts: ['certname', 'name'] },
  partition: 'name',
  *rowsOf(node, isWanted) {
    for (const { fields, secrets } of facts.rowsOf(node, isWanted))
      for (const [path, value] of descendants({ [String(fields.name)]: fields.value ?? null }))
        if (!Array.isArray(value) && !isObject(value)) yield { fields: { ...fields, path, value }, secrets };
  },
};

const resources: Entity = {
  name: 'resources',
  fields: {
    certname: 'text',
    environment: 'text',
    type: 'text',
    title: 'text',
    exported: 'boolean',
    tags: 'tags',
    file: 'text',
    line: 'number',
    parameters: 'document',
    resource: 'text',
  },
  restsOn: 'catalogs',
  joins: { nodes: ['certname'] },
  partition: 'type',
  *rowsOf(node, isWanted) {
    for (const { secrets, resource, file, line, tags, ...rest } of resourcesOf(node, isWanted)) {
      const fields = {
        ...rest,
        certname: node.name,
        environment: node.environment,
        tags: [...tags],
        file: file ?? undefined,
        line: line ?? undefined,
        resource: resource ?? '0'.repeat(40),
      };
      yield { fields, secrets, madeUp: resource === undefined ? ['resource', 'file'] : [] };
    }
  },
};

const ENTITIES = new Map([nodes, inventory, facts, factContents, resources].map((each) => [each.name, each]));

/** Throws `Refusal` or `Unsupported`. */
export function entityNamed(given: Json | undefined): Entity {
  const name = String(given).replaceAll('-', '_');
  const entity = ENTITIES.get(name);
  if (entity) return entity;
  throw OTHER_ENTITIES.has(name)
    ? new Unsupported(`the entity ${name}`)
    : new Refusal(`there is no entity '${name}'`);
}
