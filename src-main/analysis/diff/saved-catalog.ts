import {
  refOf,
  splitRef,
  type CatalogResource,
  type Json,
  type Relationship,
} from '../../../src-shared/catalog';
import type { Ref } from '../../../src-shared/diagnostic';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { readJson } from '../../../src-shared/json';
import { asExport, isExport } from './exports';
import { isHash, listOf, ownNamesOf, resourcesOf, textParameter, type Resources, type Side } from './side';

type JsonHash = Record<string, Json>;

export const RELATIONSHIP_PARAMETERS = ['before', 'require', 'notify', 'subscribe'];

/** Reads a catalog as Puppet 3 and later write it, or as PuppetDB's query and command formats hold it. */
export function readSavedCatalog(name: string, text: string): { node: string | undefined; side: Side } {
  const document = documentIn(name, text);
  const resources = rowsOf(document.resources).map((row) => resourceOf(name, row));
  const isFromPuppetDb = 'certname' in document;
  const edges = rowsOf(document.edges).flatMap(containmentOf);
  const node = [document.certname, document.name].find((value) => typeof value === 'string');
  const catalog = { resources, edges };
  return {
    node,
    side: {
      catalog,
      exports: resources.filter(({ exported }) => exported).map(asExport),
      relationships: declaredRelationships(catalog),
      diagnostics: [],
      incomplete: false,
      ownNames: node ? ownNamesOf(node, {}) : new Map(),
      saved: isFromPuppetDb ? 'puppetdb' : 'puppet',
    },
  };
}

/** Puppet 5's names for `__ptype` and `__pvalue`. */
const PUPPET_5_TAGS = /"__pcore_(type|value)__"(?=\s*:)/g;

const notACatalog = (name: string, why: string): FailureError =>
  new FailureError('bad-catalog', `${name} is not a saved catalog: ${why}.`);

function documentIn(name: string, text: string): JsonHash {
  let json: Json;
  try {
    // `puppet catalog compile` prints its notices before the catalog.
    const document = text.slice(Math.max(0, text.search(/^\uFEFF?\s*[[{]/m))).trim();
    json = readJson(document.replace(PUPPET_5_TAGS, '"__p$1"'));
  } catch (error) {
    throw notACatalog(name, `it is not JSON (${messageOf(error)})`);
  }
  const [only, ...more] = listOf(json);
  if (more.length > 0) throw notACatalog(name, 'it holds several documents; save one node to a file');
  const document = [only, ...(isHash(only) ? [only.data, only.catalog] : [])].find(
    (value) => isHash(value) && 'resources' in value,
  );
  if (!isHash(document) || rowsOf(document.resources).length === 0)
    throw notACatalog(name, 'it lists no resources');
  return document;
}

const rowsOf = (value: Json | undefined): JsonHash[] =>
  listOf(isHash(value) ? value.data : value).filter(isHash);

const stringsOf = (value: Json | undefined): string[] =>
  listOf(value)
    .flat()
    .filter((item) => typeof item === 'string');

function resourceOf(name: string, row: JsonHash): CatalogResource {
  const { type, title, file, line, parameters } = row;
  if (typeof type !== 'string' || typeof title !== 'string')
    throw notACatalog(name, 'a resource lacks its type or title');
  return {
    type,
    title,
    tags: stringsOf(row.tags),
    exported: row.exported === true,
    ...(typeof file === 'string' && { file }),
    ...(typeof line === 'number' && { line }),
    parameters: isHash(parameters) ? parameters : {},
    sensitive_parameters: stringsOf(row.sensitive_parameters),
  };
}

function containmentOf(row: JsonHash): Resources['edges'] {
  if ((row.relationship ?? 'contains') !== 'contains') return [];
  const end = (name: 'source' | 'target'): Ref => {
    const value = row[name];
    if (typeof value === 'string') return value;
    const { type, title } = isHash(value)
      ? value
      : { type: row[`${name}_type`], title: row[`${name}_title`] };
    return refOf({ type: String(type), title: String(title) });
  };
  return [{ source: end('source'), target: end('target') }];
}

/** The relationships that a catalog spells out in its parameters, which is all that a saved one has. */
export function declaredRelationships(catalog: Resources): Relationship[] {
  const resources = new Map([...resourcesOf(catalog)].filter(([ref]) => !isExport(ref)));
  const byOtherName = new Map<Ref, Ref>();
  const spelling = (type: string, name: string): Ref =>
    refOf({ type, title: type === 'Class' ? name.toLowerCase() : name.replace(/(?<=.)\/+$/, '') });
  for (const [ref, resource] of resources) {
    const namevar = textParameter(resource, resource.type === 'File' ? 'path' : 'name');
    for (const name of [...stringsOf(resource.parameters?.alias), ...stringsOf(namevar), resource.title])
      byOtherName.set(spelling(resource.type, name), ref);
  }
  return [...resources].flatMap(([ref, { parameters = {}, file, line }]) =>
    RELATIONSHIP_PARAMETERS.flatMap((name) =>
      stringsOf(parameters[name]).map((given): Relationship => {
        const { type, title } = splitRef(given);
        const other = resources.has(given) ? given : (byOtherName.get(spelling(type, title)) ?? given);
        const [from, to] = name === 'before' || name === 'notify' ? [ref, other] : [other, ref];
        return {
          from,
          to,
          refresh: name === 'notify' || name === 'subscribe',
          cause: 'metaparameter',
          file,
          line,
        };
      }),
    ),
  );
}
