import type { Code } from '../../../src-shared/codes';
import type { Value } from '../../values/value';

/** A type implemented in Ruby on a real agent, as opposed to a `define`. */
export interface ResourceType {
  /** In lower case: `file`, `concat_fragment`. */
  readonly name: string;
  readonly doc: string;
  /** A core type always wins. A bundled one ships with the agent package and yields to a module's. */
  readonly origin: 'core' | 'bundled' | 'module';
  /** Its own parameters and properties, without the metaparameters. `name` is accepted even if absent here. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** The namevars, in the order of their declaration. */
  readonly keyAttributes: readonly string[];
  /** Two resources with the same key attributes are the same thing, and so clash. */
  readonly isomorphic: boolean;
  /** The attributes that a title implies, or undefined if none of the type's title patterns matches it. */
  parseTitle(title: string): ReadonlyMap<string, Value> | undefined;
  /** `AgentView.key`, for a type that can tell it before anything is inspected. */
  mungedKey?(resource: AgentResource, catalog: AgentCatalog): readonly Value[] | undefined;
  /** Types that share this object have their resources inspected in one call. */
  readonly agent: Agent;
}

export interface Attribute {
  readonly name: string;
  readonly doc: string;
  /** The fixed words that it takes, for completion. Other values may be legal too. */
  readonly values?: readonly string[];
}

/** What an agent makes of resources before it applies any of them. */
export interface Agent {
  /** One answer for each of `resources`, in their order. All of them are in `catalog`. */
  inspect(resources: readonly AgentResource[], catalog: AgentCatalog): AgentView[];
}

export interface AgentResource {
  /** As in the catalog: `File`, `Concat::Fragment`. */
  readonly type: string;
  readonly title: string;
  /** Final values, metaparameters included. None is undef. */
  readonly parameters: ReadonlyMap<string, Value>;
  readonly tags: Iterable<string>;
}

/** The answer to a question that the code at hand does not settle. */
export interface Undecided {
  readonly because: string;
}

export interface AgentCatalog {
  /** Everything that the agent receives, containers too, in the catalog's order. */
  readonly resources: readonly AgentResource[];
  /** Finds a resource by title, alias or name, as a reference does. `type` may be in any case. */
  find(type: string, name: string): AgentResource | undefined;
  /** The node's `os.family` fact, in lower case. */
  readonly osFamily: string;
  /** Whether the agent has a native type of that name. */
  hasType(name: string): boolean | Undecided;
  /** Whether a module on the path adds a provider of that name to a type. */
  hasModuleProvider(type: string, provider: string): boolean | Undecided;
}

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
  /** `unsupported` if Catwalk could not run the type's code. By default, `invalid-resource`. */
  readonly code?: Code;
}

export type RelationshipKind = 'require' | 'subscribe' | 'before' | 'notify';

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
