import type { CatalogResource, Json, PuppetCatalog } from '../../src-shared/catalog';
import { maskSensitive, REDACTED } from '../../src-shared/json';

const isPlain = (json: Json): boolean =>
  Array.isArray(json) ? json.every(isPlain) : typeof json !== 'object';

function maskResource(resource: CatalogResource): CatalogResource {
  const { parameters, sensitive_parameters: secrets } = resource;
  if (!parameters || (!secrets && Object.values(parameters).every(isPlain))) return resource;
  const masked = Object.entries(parameters).map(([name, value]) => [
    name,
    secrets?.includes(name) ? REDACTED : maskSensitive(value),
  ]);
  return { ...resource, parameters: Object.fromEntries(masked) };
}

export const maskCatalog = (catalog: PuppetCatalog): PuppetCatalog => ({
  ...catalog,
  resources: catalog.resources.map(maskResource),
});
