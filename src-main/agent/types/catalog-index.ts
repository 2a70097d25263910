import type { AgentCatalog, AgentResource } from '../catalog';

/** Groups a catalog's resources of one type, once for each catalog, so that rules need not search it. */
export function catalogIndex(
  type: string,
  keysOf: (resource: AgentResource, catalog: AgentCatalog) => Iterable<string>,
): (catalog: AgentCatalog, key: string) => readonly AgentResource[] {
  const kept = (): { index?: Map<string, AgentResource[]> } => ({});

  function build(catalog: AgentCatalog): Map<string, AgentResource[]> {
    const index = new Map<string, AgentResource[]>();
    for (const resource of catalog.resources) {
      if (resource.type !== type) continue;
      for (const key of keysOf(resource, catalog)) {
        if (!index.get(key)?.push(resource)) index.set(key, [resource]);
      }
    }
    return index;
  }

  return (catalog, key) => (catalog.derived.of(kept).index ??= build(catalog)).get(key) ?? [];
}
