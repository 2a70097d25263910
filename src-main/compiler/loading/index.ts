/** Finding and parsing files by Puppet's rules, with no node and no compile. */
export { findModuleFile, whyMissing } from '../catalog-functions/module-files';
export type { LoadPaths } from '../environment';
export { importedFiles } from './imports';
export { Library } from './library';
export { missingModuleBehind } from './missing-modules';
export { type Module, ModulePath, modulePathOf, whyIgnored } from './module-path';
export { shortenings } from './nodes';
export { parseFile } from './parse-cache';
