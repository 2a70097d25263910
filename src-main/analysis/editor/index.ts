/** What an editor asks about a place in a file. */
export { completionsAt } from './completion/complete';
export { findDefinitions } from './find-definitions';
export { definitionAt } from './go-to-definition';
export { hoverAt } from './hover';
export { likeliestNodesFirst } from './likely-nodes';
export { referencesAt, type NodeCompile } from './navigation';
export { fileOnNode, hasRun, holdsOnlyBodies } from './node/file-on-node';
export { valueHints } from './node/value-hints';
export { planRename, prepareRename } from './rename';
export { signatureAt } from './signature';
export { structureOf } from './structure';
export { Workspace } from './workspace';
