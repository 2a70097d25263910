/** What a newer Puppet would break or change. */
export { settledByFixes } from './fixes';
export { findingKey, grouped, merged } from './report';
export { proposeFix } from './rewrites';
export { survey } from './survey';
