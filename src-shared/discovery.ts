/** What Catwalk works out about a codebase when it is opened. */
import type { PuppetVersion } from './catalog';
import type { Place, Related } from './diagnostic';

export type LayoutKind =
  | 'control-repo'
  | 'environments'
  /** An old `/etc/puppet`, with `puppet.conf`. */
  | 'confdir'
  /** `manifests/` and `modules/`, with no configuration. */
  | 'plain'
  | 'module'
  /** A folder that holds modules and nothing else. */
  | 'modules'
  | 'manifests'
  | 'none';

/** A fileserver.conf. */
export interface FileServer {
  file: string;
  /** The folder of each mount, which may hold `%h`, `%H` and `%d`. */
  mounts: Record<string, string>;
}

export interface Layout {
  kind: LayoutKind;
  /** Where the Puppet code starts: `''`, or a folder of a larger repository. */
  root: string;
  environment: string;
  /** The others that could be chosen. */
  environments: string[];
  environmentRoot: string;
  manifest: string;
  modulePath: string[];
  /** The module that the codebase is. */
  rootModule?: { name: string; path: string };
  templateDirectories: string[];
  globalHieraConfig?: string;
  fileServer?: FileServer;
  serverPaths: Record<string, string>;
  /** Folders that the configuration names, and that only the server has. */
  serverFolders: string[];
  /** What puppet.conf has the server ask for each node's classes. It is never run. */
  classifier?: string;
  /** Whether puppet.conf gives Puppet 3 its `$trusted`. */
  trustedNodeData: boolean;
  /** Named by a Puppetfile, metadata or a submodule, but not at hand. */
  missingModules: string[];
}

export interface DetectedDialect {
  version: PuppetVersion;
  certainty: Certainty;
  /** Strongest first. */
  reasons: Related[];
}

/** Whether nodes report the version, the codebase declares it, or it is only inferred. */
export type Certainty = 'reported' | 'declared' | 'inferred';

export const CERTAINTY_WORDS: Readonly<Record<Certainty, string>> = {
  reported: 'Fairly sure: nodes report it, though their server may be newer.',
  declared: 'Likely: the Gemfile asks for it, though that may be for tests alone.',
  inferred: 'A guess, from what the code and its modules look like.',
};

export type NodeOrigin =
  | 'facts'
  | 'definition'
  | 'pattern'
  | 'role'
  | 'hiera'
  | 'enc'
  | 'settings'
  | 'class'
  | 'manifest'
  | 'default';

export interface KnownNode {
  name: string;
  /** How Catwalk knows of it. `pattern`: the name is made up to fit a regular expression. `role`: so is the node. */
  origin: NodeOrigin;
  place: Place;
}

export interface FactsPreset {
  id: string;
  title: string;
}
