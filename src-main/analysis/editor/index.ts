/** What an editor asks about a place in a file. */
export { completionsAt } from './completion/complete';
export { definitionAt } from './go-to-definition';
export { hoverAt } from './hover';
export { referencesAt, type NodeCompile } from './navigation';
export { fileOnNode } from './node/file-on-node';
export { planRename, prepareRename } from './rename';
export { signatureAt } from './signature';
export { structureOf } from './structure';
export { Workspace } from './workspace';
