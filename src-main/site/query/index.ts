/** PuppetDB's query languages, answered from nodes at hand. */
export { FleetDatabase, NO_DOUBTS, OfflinePuppetDb, type Doubts, type Leeway } from './fleet-database';
export { importedFacts, importedResources } from './imported';
export { normalised } from './jsonb';
export { storedNode, type StoredNode, type StoredResource } from './stored-node';
