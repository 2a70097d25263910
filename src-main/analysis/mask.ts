import type { CatalogResource, PuppetCatalog } from '../../src-shared/catalog';
import { maskSensitive, REDACTED } from '../../src-shared/json';

function maskResource(resource: CatalogResource): CatalogResource {
  const { parameters, sensitive_parameters: secrets } = resource;
  if (!parameters) return resource;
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
