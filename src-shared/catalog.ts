import type { Cause, Diagnostic, Place, Ref } from './diagnostic';

/** Oldest first. Each is one digit, so `<` orders them. */
export const PUPPET_VERSIONS = ['3', '4', '5', '6', '7', '8', '9'] as const;

export type PuppetVersion = (typeof PUPPET_VERSIONS)[number];

/** There is no open Puppet after 8. */
export const versionName = (version: PuppetVersion): string =>
  `${version === '9' ? 'OpenVox' : 'Puppet'} ${version}`;

export const versionsAfter = (version: PuppetVersion): PuppetVersion[] =>
  PUPPET_VERSIONS.filter((each) => each > version);

/**
 * A number that JavaScript's own cannot write back exactly, as its JSON text:
 * a Float with no fraction (`1.0`), or an Integer beyond 2^53.
 */
export interface ExactNumber {
  __number: string;
}

/** A value as a catalog holds it. Rich values use Puppet's `__ptype` and `__pvalue`. */
export type Json = null | boolean | number | string | ExactNumber | Json[] | { [key: string]: Json };

export interface CatalogResource {
  type: string;
  title: string;
  tags: string[];
  file?: string;
  line?: number;
  exported: boolean;
  kind?: string;
  parameters?: Record<string, Json>;
  sensitive_parameters?: string[];
}

/** The document that Puppet's compiler sends to an agent. */
export interface PuppetCatalog {
  tags: string[];
  name: string;
  version: number;
  code_id: null;
  catalog_uuid: string;
  catalog_format: number;
  environment: string;
  resources: CatalogResource[];
  /** Containment only. */
  edges: { source: Ref; target: Ref }[];
  classes: string[];
}

/** A catalog without its values and tags, which are most of its size. */
export interface CatalogOutline extends Pick<PuppetCatalog, 'edges'> {
  resources: Pick<CatalogResource, 'type' | 'title' | 'file' | 'line'>[];
  /** As written, where a pattern matched the node. */
  nodePattern?: string;
}

/** `from` runs first. */
export interface Relationship extends Place {
  from: Ref;
  to: Ref;
  refresh: boolean;
  cause: Cause;
  /** Only there through a resource that the agent generates, such as concat's File. */
  generated?: true;
}

export interface Report {
  node: string;
  puppet: PuppetVersion;
  /** Null where Puppet would not compile. */
  catalog: PuppetCatalog | null;
  /** Without containment. */
  relationships: Relationship[];
  diagnostics: Diagnostic[];
  /** Something that cannot be known offline was replaced by a placeholder. */
  incomplete: boolean;
}

export const refOf = ({ type, title }: { type: string; title: string }): Ref => `${type}[${title}]`;

/** Puppet's title for a node that a pattern matched starts with this, and so does a tag of all that it holds. */
export const PATTERN_TITLE = '__node_regexp__';

/** A reference for people to read. The title that Puppet makes of a node's pattern has lost most of it. */
export const shownRef = (ref: Ref, nodePattern = '/…/'): string =>
  ref.startsWith(`Node[${PATTERN_TITLE}`) ? `Node[${nodePattern}]` : ref;

export function splitRef(ref: Ref): { type: string; title: string } {
  const bracket = ref.indexOf('[');
  return bracket < 0
    ? { type: ref, title: '' }
    : { type: ref.slice(0, bracket), title: ref.slice(bracket + 1, -1) };
}
