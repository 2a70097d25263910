/** What is wrong with a codebase's files, found with no node. */
export { filesOf, isCompiled, type ListedFile, placeInModule, rubyFilesOf } from './files';
export { guardsOf } from './guards';
export { validate, type Validated } from './validate';
