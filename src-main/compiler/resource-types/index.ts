import type { PuppetVersion } from '../../../src-shared/catalog';
import { METAPARAMETERS } from './metaparameters';
import type { ResourceType } from './resource-type';

export { isRelationshipParameter, METAPARAMETERS, RELATIONSHIP_PARAMETERS } from './metaparameters';
export type * from './resource-type';

export interface TypeSettings {
  readonly puppet: PuppetVersion;
  /** Know the types that ship with the agent package of Puppet 7 and 8. */
  readonly bundled: boolean;
}

/** Every type known without a module, by its name in lower case. */
export function coreTypes(_settings: TypeSettings): ReadonlyMap<string, ResourceType> {
  return new Map();
}

/** If the answer's `origin` is `bundled`, a module's type of that name takes precedence. */
export function coreType(name: string, settings: TypeSettings): ResourceType | undefined {
  return coreTypes(settings).get(name.toLowerCase());
}

export const acceptsAttribute = (type: ResourceType, name: string): boolean =>
  name === 'name' || type.attributes.has(name) || METAPARAMETERS.has(name);
