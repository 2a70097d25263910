/** Words that the window and the command line share, for reports about all nodes. */
import type { LookupStep, UnusedItem, UnusedReport } from './api/overview';
import { isSound } from './basis';

const NAMES_SHOWN = 5;

export function someOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.slice(0, NAMES_SHOWN).join(', ') + more;
}

export const UNUSED_TITLES: Record<UnusedItem['kind'], string> = {
  module: 'Modules',
  class: 'Classes',
  define: 'Defined types',
  function: 'Functions',
  template: 'Templates',
  file: 'Files',
  'hiera-file': 'Hiera files',
  'hiera-key': 'Hiera keys',
};

export const UNREACHED_TITLE = 'Reached by no known node, but not safe to delete';

export const REDUNDANT_TITLE = 'Hiera overrides that equal the value beneath them, on every known node';

export const nothingUnused = ({ basis, unreached }: UnusedReport): string =>
  isSound(basis) && unreached.length === 0 ? 'Nothing is unused' : 'Nothing is known to be safe to delete';

export const LAYER_TITLES: Record<LookupStep['layer'], string> = {
  global: 'Global layer',
  environment: 'Environment layer',
  module: 'Module layer',
  'module-default': "Module's default hierarchy",
};

export const OUTCOME_WORDS: Record<LookupStep['outcome'], string> = {
  found: 'found',
  shadowed: 'overridden',
  'no-key': 'no such key',
  'no-file': 'no such file',
  'not-reached': 'not reached',
};
