/** What a newer Puppet would break or change. */
export { UNSUPPORTED_MODULES } from './causes';
export { type FileScan, scanFiles } from './files/scan';
export { settledByFixes } from './fixes';
export { combined, findingKey, grouped, merged } from './report';
export { proposeFix } from './rewrites';
export { survey } from './survey';
