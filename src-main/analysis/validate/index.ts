/** What is wrong with a codebase's files, found with no node. */
export { filesOf, type ListedFile } from './files';
export { validate, type Validated } from './validate';
