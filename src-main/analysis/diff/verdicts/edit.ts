import type { NodeStatus } from '../../../../src-shared/basis';
import type { Place } from '../../../../src-shared/diagnostic';
import type { FileChange } from '../../../../src-shared/diff/change';
import type { FileRole } from './file-roles';
import type { Dissection } from './parts';

/** What agents do with a file that is synced to them. The names are of the things whose behaviour it decides. */
export interface AgentCode {
  kind: 'fact' | 'external-fact' | 'provider' | 'type' | 'function' | 'library';
  facts: string[];
  types: string[];
  /** These run on an agent only where a catalog defers them. */
  functions: string[];
  /** As far as can be told, only functions and other parts of the server load it. */
  isServerCode: boolean;
}

/** All that is known of an edited file before any node is compiled. Plain data. */
export interface Edit extends FileChange, Dissection {
  role: FileRole;
  agentCode?: AgentCode;
  /** The pin that brought this version of the file, if that moved. */
  pin?: Place;
  /** The modules whose pins this file moves, but whose pinned code is not at hand on one side. */
  unseenModules?: string[];
  /** The line of its first error, if it is Puppet code that the new side cannot parse. */
  syntaxErrorAt?: number;
  /** It is the Hiera file of this node, which is not among the known ones. */
  unknownNode?: string;
}

/** What one node makes of the edits. */
export interface NodeUse {
  /** That of the side which got less far. */
  status: NodeStatus;
  /** The edited files that either side read, each with the indexes of its parts that ran. */
  read: Map<string, number[]>;
  reordering: string[];
  /** The edited programs that its compile would run on the server. */
  commands: string[];
  /** Set if its facts are made up: those that it asks for and lacks. */
  madeUpFacts?: { absent: string[] };
  /** By edited file: the code that reads its fact, declares its type or defers its function. */
  dependents: Map<string, Place[]>;
}
