/** PuppetDB changes what it stores, past undoing. So against its catalog, the other side gets the same treatment. */
import type { CatalogResource, Json } from '../../../src-shared/catalog';
import { storedValue } from '../../compiler';
import { fromJson } from '../../values';
import type { Side, Sides } from './side';

function stored({ sensitive_parameters: sensitive = [], ...resource }: CatalogResource): CatalogResource {
  const parameters = Object.entries(resource.parameters ?? {})
    .filter(([name]) => !sensitive.includes(name))
    .map(([name, json]): [string, Json] => [name, storedValue(name, fromJson(json))]);
  return { ...resource, parameters: Object.fromEntries(parameters) };
}

export function asStoredIfEitherIs(sides: Sides): Sides {
  if (sides.from.saved !== 'puppetdb' && sides.to.saved !== 'puppetdb') return sides;
  const treated = (side: Side): Side => ({
    ...side,
    catalog: side.catalog && { ...side.catalog, resources: side.catalog.resources.map(stored) },
    exports: side.exports.map(stored),
  });
  return { from: treated(sides.from), to: treated(sides.to) };
}
