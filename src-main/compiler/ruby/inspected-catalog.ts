import { Sensitive, type Value } from '../../values/value';
import type { AgentCatalog, AgentResource } from '../resource-types';

/** Names and values in turn. The agent takes the wrapper off a sensitive parameter before the type sees it. */
export function valuesOnAgent({ parameters }: AgentResource): Value[] {
  const values: Value[] = [];
  parameters.forEach((value, name) => values.push(name, value instanceof Sensitive ? value.value : value));
  return values;
}

/** The agent's catalog as module types see it. They know a resource by its position. */
export class InspectedCatalog {
  private readonly positions: ReadonlyMap<AgentResource, number>;

  constructor(private readonly catalog: AgentCatalog) {
    this.positions = new Map(catalog.resources.map((resource, position) => [resource, position]));
  }

  get resources(): readonly AgentResource[] {
    return this.catalog.resources;
  }

  positionOf(resource: AgentResource | undefined): number {
    return (resource && this.positions.get(resource)) ?? -1;
  }

  find(type: string, name: string): AgentResource | undefined {
    return this.catalog.find(type, name);
  }
}
