/** What an agent makes of a resource before it applies any. */
import type { RelationshipKind } from '../../compiler/builtins';
import type { Value } from '../../values';
import type { AgentResource } from '../catalog';

export interface AgentView {
  /** Why the agent would refuse the resource, and with it the whole catalog. */
  readonly errors?: readonly AgentError[];
  /** The key attributes' values after munging, sorted by attribute name. Omit it if munging changes nothing. */
  readonly key?: readonly Value[];
  /** Further names that the type's code gives the resource. */
  readonly aliases?: readonly Value[];
  /** In the order in which the type declares them. Targets that are not in the catalog are ignored. */
  readonly automatic?: readonly AutomaticRelationship[];
  /** Resources that the agent adds on the evidence of the catalog alone, such as concat's File. */
  readonly generated?: readonly GeneratedResource[];
  /** It does something when notified. */
  readonly refreshable: boolean;
}

export interface AgentError {
  readonly message: string;
  /** The attribute at fault, if it is a single one. */
  readonly attribute?: string;
  /** Set if the type's code could not be run to its end. By default, `invalid-resource`. */
  readonly code?: 'unsupported' | 'ruby-syntax' | 'ruby-limit';
  /** The command names no folder, and the exec has no `path`. */
  readonly needsPath?: true;
}

export interface AutomaticRelationship {
  readonly kind: RelationshipKind;
  /** The other resource's type, in any case. */
  readonly type: string;
  /** Its title, alias or name. */
  readonly name: string;
  /** Completes "... because": `it is the file's owner`, where "it" is the other resource. */
  readonly reason?: string;
  /** The attribute whose value named the other resource. */
  readonly attribute?: string;
}

export interface GeneratedResource extends AgentResource {
  /** It is applied before the resource that generates it, not after (a type's `depthfirst?`). */
  readonly first?: boolean;
}
