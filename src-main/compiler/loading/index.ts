/** Finding and parsing files by Puppet's rules, with no node and no compile. */
export { findModuleFile } from '../catalog-functions/module-files';
export type { LoadPaths } from '../environment';
export { Library } from './library';
export { type Module, ModulePath, modulePathOf } from './module-path';
export { shortenings } from './nodes';
export { parseFile } from './parse-cache';
