/** What a role, a class or a node puts on a machine, and a whole codebase told that way. */
import type { Basis } from '../basis';
import type { PuppetVersion } from '../catalog';
import type { MapSource } from '../code-map';
import type { Place, Ref } from '../diagnostic';

/** In the order in which they are told. */
export const TOPICS = [
  'profile',
  'package',
  'service',
  'port',
  'user',
  'schedule',
  'key',
  'file',
  'command',
  'export',
  'other',
  'default',
] as const;
export type Topic = (typeof TOPICS)[number];

/** One thing that a node gets. The node's own name and address read `<certname>`, `<ip>` and so on. */
export interface Item {
  topic: Topic;
  /** A package's name, a path, a port, a Hiera key. */
  label: string;
  /** Its state, its time, its value. */
  detail: string;
  ref?: Ref;
  /** The innermost class of the codebase's own that leads to it. */
  owner?: string;
  /** The line of that, or of a key's data. */
  place: Place;
}

export interface Description {
  /** A class, or else what stands for the nodes. */
  name: string;
  place?: Place;
  /** From the comment above the class. */
  summary?: string;
  /** Those that are described. */
  nodes: string[];
  /** Those that have the class too, but no catalog. They are described only if no node has one. */
  failed: string[];
  /** No known node has the class, so it was compiled alone on a made-up one. */
  standsAlone?: true;
  /** Each with the nodes that have it, unless all do. */
  items: (Item & { nodes?: string[] })[];
  basis: Basis;
}

export interface Chapter extends Omit<Description, 'basis'> {
  /** The order of one of its nodes, as SVG. */
  graph?: { node: string; svg: string };
}

export interface ModuleEntry {
  name: string;
  path: string;
  version?: string;
  isOwn: boolean;
  /** How many run some of its code. */
  nodes: number;
}

export interface Handbook {
  name: string;
  revision?: string;
  puppet: PuppetVersion;
  manifest: string;
  modulePath: string[];
  /** The paths that Hiera tries, in order. */
  hierarchy: string[];
  modules: ModuleEntry[];
  missingModules: string[];
  /** How many nodes have made-up facts. */
  madeUp: number;
  map: MapSource;
  /** What every described node gets. The chapters leave it out. */
  common: Item[];
  /** One for each role, or each set of nodes with the same classes. */
  chapters: Chapter[];
  /** The first error of each node that has one. */
  errors: { message: string; place: Place; nodes: string[] }[];
  basis: Basis;
}
