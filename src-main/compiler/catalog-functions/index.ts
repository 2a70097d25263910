import { CLASS_FUNCTIONS } from './classes';
import { FILE_FUNCTIONS } from './files';
import { RESOURCE_FUNCTIONS } from './resources';
import { TEMPLATE_FUNCTIONS } from './templates';

/** The built-ins that need more than their arguments: the catalog, or the codebase's files. */
export const CATALOG_FUNCTIONS = [
  ...CLASS_FUNCTIONS,
  ...RESOURCE_FUNCTIONS,
  ...FILE_FUNCTIONS,
  ...TEMPLATE_FUNCTIONS,
];
