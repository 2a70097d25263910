/** A snapshot's node, as queries see it. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import type { SiteSnapshot } from '../snapshot';
import type { StoredResource } from './stored-node';

export function importedFacts(site: SiteSnapshot, node: string): JsonObject | undefined {
  const values = site.document(node, 'facts')?.values;
  return isObject(values) ? values : undefined;
}

const textOr = <Fallback>(json: Json | undefined, fallback: Fallback): string | Fallback =>
  typeof json === 'string' ? json : fallback;

/** Undefined unless the catalog is PuppetDB's: one that Puppet served lacks its node's exports. */
export function importedResources(site: SiteSnapshot, node: string): StoredResource[] | undefined {
  const { certname, resources } = site.document(node, 'catalog') ?? {};
  const rows = isObject(resources) ? resources.data : resources;
  if (certname === undefined || !Array.isArray(rows)) return undefined;
  return rows.filter(isObject).map(({ type, title, tags, exported, file, line, parameters, resource }) => ({
    type: textOr(type, ''),
    title: textOr(title, ''),
    tags: Array.isArray(tags) ? tags.map(String) : [],
    exported: exported === true,
    file: textOr(file, null),
    line: typeof line === 'number' ? line : null,
    parameters: isObject(parameters) ? parameters : {},
    resource: textOr(resource, undefined),
  }));
}
