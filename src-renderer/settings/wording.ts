import type { LayoutKind, NodeOrigin } from '../../src-shared/discovery';

export const LAYOUT_TITLES: Record<LayoutKind, string> = {
  'control-repo': 'Control repository',
  environments: 'Folder of environments',
  confdir: "Puppet server's configuration folder",
  plain: 'Manifests and modules',
  module: 'Single module',
  modules: 'Folder of modules',
  manifests: 'Loose manifests',
  none: 'No Puppet code',
};

/** Only what a user could mistake for a real node with real facts needs saying. */
export const ORIGIN_WORDS: Partial<Record<NodeOrigin, string>> = {
  pattern: 'sample name',
  role: 'sample of a role',
  default: 'any other node',
  hiera: 'named in Hiera',
  settings: 'added by hand',
  class: 'class on its own',
  manifest: 'manifest on its own',
};
