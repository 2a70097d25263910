/** Filling a snapshot. Only this part of `site/` uses the network. */
export { importFiles } from './from-files';
export { importServer } from './from-server';
export { PuppetDbClient } from './client';
