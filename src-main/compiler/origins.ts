/**
 * Resources, and where their values come from. The two are defined together because each refers to the other.
 * Origins form a graph without cycles: each lists what was read to compute it and the condition under which it
 * ran. Explanations and the causes of a diff are walks over it.
 */
import type * as Syntax from '../language/ast';
import type { Place, Ref } from '../../src-shared/diagnostic';
import type { Span } from '../language';
import type { Value } from '../values';
import type { ResourceType } from './resource-types';

/** A class, define or node definition. The main manifest is the class with the name `''`. */
export interface Declarable {
  readonly kind: 'class' | 'define' | 'node';
  /** In lower case. */
  readonly name: string;
  readonly moduleName: string | undefined;
  readonly syntax: Syntax.ClassDefinition | Syntax.DefineDefinition | Syntax.NodeDefinition | undefined;
  readonly parameters: readonly Syntax.Parameter[];
  /** Set once the class or node has been declared. */
  parent?: Declarable;
}

export interface Resource {
  /** As in the catalog: `File`, `Apache::Vhost`, `Class`. */
  readonly type: string;
  readonly title: string;
  /** What `$title` is. `create_resources` lets it be a number, and Puppet 3 even undef. */
  readonly titleValue: Value;
  readonly ref: Ref;
  /** Exactly one of these two is set. */
  readonly nativeType: ResourceType | undefined;
  readonly definition: Declarable | undefined;
  /** Not realised. An exported resource is virtual until it is collected. */
  virtual: boolean;
  readonly exported: boolean;
  /** The latest assignment of each; `previous` leads back through the earlier ones. */
  readonly parameters: Map<string, Assignment>;
  readonly tags: Set<string>;
  readonly declaration: Declaration;
  /** Every override aimed at it, also those that were refused. */
  readonly overrides: Override[];
  /** What made it real, if it began virtual. */
  realizedBy?: Collection;
  /** Set on a second declaration, which Puppet refuses. Such a class or define is not evaluated. */
  duplicateOf?: Resource;
  /** The strings in its parameters that are in Ruby's binary encoding. */
  binaryStrings?: ReadonlySet<string>;
}

export type DeclarationForm =
  | 'resource'
  | 'create_resources'
  | 'include'
  | 'contain'
  | 'require'
  /** As the parent of another class or node. */
  | 'inherits'
  | 'node'
  | 'classifier'
  /** Collected from another node's exports. */
  | 'import'
  | 'built-in';

export interface Declaration {
  readonly form: DeclarationForm;
  /** The resource expression or the call; for a node, its definition. */
  readonly span: Span | undefined;
  readonly syntax?: { readonly expression: Syntax.ResourceDeclaration; readonly body: Syntax.ResourceBody };
  /** The class, define or node that was being evaluated. Following these gives the chain of includes. */
  readonly container: Resource | undefined;
  /** The definition that owns the resource, for the rules on overrides. */
  readonly source: Declarable;
  /** What the title, or the arguments of the call, were computed from. */
  readonly inputs: readonly Origin[];
  readonly guard: Branch | undefined;
  /** For `inherits`: where the subclass was asked for. */
  readonly subclassRequest?: Span | undefined;
  /** For `import`. */
  readonly exporter?: Place & { readonly node: string };
}

export interface Override {
  readonly target: Ref;
  readonly syntax: Syntax.ResourceOverride | Syntax.Collector;
  readonly source: Declarable;
  readonly container: Resource;
  readonly assignments: readonly Assignment[];
  readonly collection?: Collection;
}

/** One run of a collector, or of `realize`. */
export interface Collection {
  /** Undefined for `realize`. */
  readonly syntax: Syntax.Collector | undefined;
  readonly span: Span;
  /** As in the catalog. Undefined for `realize`. */
  readonly type: string | undefined;
  readonly container: Resource;
  readonly matched: ReadonlySet<Resource>;
}

/** A reference as text, or the collector whose matches it stands for. */
export type Operand = Ref | Collection;

/** One run of one arrow. */
export interface Arrow {
  readonly syntax: Syntax.Relationship;
  readonly sources: readonly Operand[];
  readonly targets: readonly Operand[];
  readonly refresh: boolean;
  readonly container: Resource;
}

export type Origin = Binding | Assignment | Branch | DataOrigin | FileOrigin | UnknownOrigin | Operation;

interface Derived {
  /** In the order in which they were read; one may appear more than once. */
  readonly inputs: readonly Origin[];
  /** The innermost branch that the code stood in, within its class or define. */
  readonly guard?: Branch | undefined;
}

/** A variable. One with no span comes from the node: a fact, `$trusted`, a classifier's parameter. */
export interface Binding extends Derived {
  readonly origin: 'variable';
  readonly name: string;
  readonly value: Value;
  /** The whole assignment, or the parameter in its list. */
  readonly span: Syntax.Assignment | Span | undefined;
}

/** One run of an `if`, `unless`, `case` or selector. Its inputs are those of the condition and patterns. */
export interface Branch extends Derived {
  readonly origin: 'branch';
  readonly node: Syntax.If | Syntax.Case | Syntax.Selector;
  /** The value of the condition or subject. */
  readonly value: Value;
  /** The block, `elsif` or selector value that ran, if any did. */
  readonly taken: Span | undefined;
  readonly container: Resource;
}

export type AssignmentCause =
  /** Written in the resource's declaration, or passed to `create_resources`. */
  | 'declaration'
  /** `File { ... }`. */
  | 'default'
  /** Hiera's answer for a class parameter; the inputs hold its `DataOrigin`s. */
  | 'data'
  /** The default in the parameter list of the class or define. */
  | 'parameter-default'
  /** `File['a'] { ... }`. */
  | 'override'
  | 'collector'
  /** Made by the first arrow that added to a parameter that held no array. */
  | 'arrow'
  | 'require-function'
  /** A metaparameter passed down by a container, or the stage of the including class. The input is theirs. */
  | 'inherited'
  /** From a node classifier, or from another node's export. */
  | 'external';

/**
 * A value given to a parameter. Resources with one declaration, default or collector share the object.
 * That is how Puppet behaves, too: an arrow on one of them adds to the array that all of them hold.
 */
export interface Assignment extends Derived {
  readonly origin: 'assignment';
  readonly cause: AssignmentCause;
  readonly name: string;
  /** The parameter's whole value, with what it appends to and what arrows added. May be undef or Sensitive. */
  value: Value;
  /** What this assignment itself gave. */
  readonly own: Value;
  /** Adds to `previous` rather than replacing it: `+>`, an arrow, `require`. */
  readonly appends: boolean;
  readonly previous?: Assignment | undefined;
  readonly span: Span | undefined;
  /** The `name => value` or `* => hash`, if it was written as one. */
  readonly syntax?: Syntax.AttributeOperation | undefined;
  /** The class, define or node whose code made it. */
  readonly source: Declarable;
  readonly collection?: Collection;
  /** For `before` and `notify`: the references that arrows added. */
  arrows?: { readonly arrow: Arrow; readonly targets: readonly string[] }[];
}

/** The line of a Hiera file that gave, or added to, an answer. */
export interface DataOrigin extends Place {
  readonly origin: 'data';
  readonly key: string;
  /** The name of the hierarchy level. */
  readonly level?: string;
}

/** A whole file that a value was made from: a template, a function, the text behind `file()`. */
export interface FileOrigin {
  readonly origin: 'file';
  readonly role: 'template' | 'function' | 'content';
  readonly file: string;
}

/** A placeholder or stub. */
export interface UnknownOrigin {
  readonly origin: 'unknown';
  readonly key: string;
}

/**
 * One run of a function or operator. It stands beside what it read, not in its place, so only the walk that
 * follows secrets looks into it.
 */
export interface Operation {
  readonly origin: 'operation';
  /**
   * `copies`: the result holds only whole values that it was given, or that other operations made.
   * `looks-up`: the same, from Hiera; the arguments are the key, and then those that the answer rests on.
   * `computes`: it may have done anything.
   */
  readonly kind: 'copies' | 'looks-up' | 'computes';
  readonly args: readonly Value[];
  /** The origins of the arguments. */
  readonly given: readonly Origin[];
  /** What it read as it ran: a template's file and variables, a lambda's results. */
  read: readonly Origin[];
  result: Value;
  /** The message of the error that ended it. */
  failure: string | undefined;
  /** Parts of the result that are secret without being Sensitive: decrypted, or secret on their own node. */
  readonly secrets: readonly string[] | undefined;
}

export const NO_INPUTS: readonly Origin[] = [];
