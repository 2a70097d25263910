/** The result of a compile, with every origin. It stays in the thread that made it. */
import type { Fix, Place, Ref, Related, Severity } from '../../src-shared/diagnostic';
import type { UnknownKind } from '../../src-shared/unknowns';
import type { Clock } from './clock';
import type { Contribution } from '../hiera';
import type { Span } from '../language';
import type { Caches, ReadSet, SourceTree } from '../source';
import type { ErrorFacts, Value } from '../values';
import type { Dialect } from './dialects/dialect';
import type { LoadPaths } from './environment';
import type {
  Arrow,
  Assignment,
  Branch,
  Collection,
  Declarable,
  Declaration,
  Operation,
  Override,
  Resource,
} from './origins';
import type { CompileSettings, NodeInput, Question, RowSource } from './settings';
import type { VariableReads } from './sightings';

export { isReference, parseReference, referenceText } from './catalog/references';
export type * from './origins';

export interface Compilation {
  readonly tree: SourceTree;
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  readonly dialect: Dialect;
  /** The work that it counted, in seconds' worth. */
  readonly workSeconds: number;
  /** In the order of declaration, with virtual resources and second declarations. See `isInCatalog`. */
  readonly resources: readonly Resource[];
  /** Between resources of any form. */
  readonly containment: readonly Containment[];
  readonly classes: readonly string[];
  readonly tags: ReadonlySet<string>;
  /** In the order in which they arose, so the first error is the one that Puppet gives. */
  readonly problems: readonly Problem[];
  /** Some code did not run, after an error or for want of a module, so a resource may be absent for that reason. */
  readonly skippedCode: boolean;
  readonly unknowns: readonly Unknown[];
  readonly readSet: ReadSet;
  /** Whether the code asked for the time or for chance. */
  readonly clock: Clock;
  readonly history: History;
  /** By title, alias or name, as a reference finds it. `type` may be in any case. May give a virtual resource. */
  find(type: string, title: string): Resource | undefined;
  /** The same for a text such as `File[/a]`. */
  findReference(reference: string): Resource | undefined;
  /**
   * The files and modules as the compile saw them. Unlike with `tree`, whatever is read through it joins
   * `readSet`, so that a result which depends on it is not reused after it changes.
   */
  readonly environment: LoadPaths;
  readonly hiera: HieraUsage;
  readonly nodeScope: NodeScope;
  /** For what later stages work out from it. In a `WeakMap`, that would keep the whole compile from dying young. */
  readonly derived: Caches;
}

/** Stands for the node's scope at the end of the compile. Only the functions in `node-scope.ts` can use it. */
export interface NodeScope {
  readonly node: string;
}

/** What a compile asked of Hiera. */
export interface HieraUsage {
  readonly askedKeys: ReadonlySet<string>;
  /** Every place in the data that gave an answer, or part of one. */
  readonly contributions: readonly Contribution[];
  /** The plain text of every eyaml value that was decrypted, by its key. */
  readonly secrets: ReadonlyMap<string, ReadonlySet<string>>;
  /** Keys that a function needed and did not find. */
  readonly missingKeys: readonly { readonly key: string; readonly place: Place }[];
}

export interface Containment {
  readonly container: Resource;
  readonly member: Resource;
  /** For `stage`, the member's `stage` parameter says whether it was given or inherited; without one it is main. */
  readonly cause: 'declaration' | 'contain' | 'stage';
  readonly span: Span | undefined;
}

/** A use of `include`, `contain`, `require` or `inherits`, whether or not it was the first for its class. */
export interface Inclusion {
  readonly resource: Resource;
  readonly declaration: Declaration;
}

export interface History {
  readonly inclusions: Inclusion[];
  readonly collections: Collection[];
  readonly arrows: Arrow[];
  readonly branches: Branch[];
  /** The bodies of lambdas and functions, and the defaults of parameters, that were evaluated. */
  readonly optionalCode: Set<Span>;
  readonly operations: Operation[];
  /** Calls of `defined()` that found no such resource. */
  readonly failedGuards: { readonly ref: Ref; readonly span: Span; readonly container: Resource }[];
  readonly renderings: Rendering[];
  readonly queries: Query[];
  /** Every class and define that was loaded, whether or not it ran. */
  readonly definitions: Declarable[];
  /** So that a hover needs no compile of its own. */
  readonly reads: VariableReads;
}

/** A question to PuppetDB, answered or not. */
export interface Query {
  readonly question: Question;
  /** See `Unknown`. */
  readonly key: string;
  readonly place: Place;
  /** The very value that is the result of its operation. */
  readonly value: Value;
  /** That of its answer, if it got one. */
  readonly digest: string | undefined;
  readonly sources: readonly RowSource[];
}

export interface Rendering {
  readonly file: string;
  readonly span: Span;
  readonly output: Value;
  readonly container: Resource;
}

/** Something that cannot be known offline. */
export interface Unknown {
  readonly kind: UnknownKind;
  /** The same for the same question on any node, such as `generate('/bin/id')`. A stub is filed under it. */
  readonly key: string;
  readonly message: string;
  readonly place: Place;
  readonly stubbed: boolean;
  /** A folder outside the codebase that has the answer, if the user allows reading it. */
  readonly folder?: string | undefined;
}

export type Problem = ProblemFacts & {
  readonly severity: Severity;
  /** For people. Code that needs to know something reads the facts. */
  readonly message: string;
  /** See `Diagnostic`. */
  readonly puppetFailsToo?: true;
  readonly place: Place;
  readonly related: readonly Related[];
  /** The class, define or node that was being evaluated. */
  readonly container?: Resource | undefined;
  /** The parser's guesses at what was meant. They have not been checked. */
  readonly repairs?: readonly Fix[] | undefined;
};

/** What the compiler knows of a problem. `headline.ts` words those that have no message among their facts. */
export type ProblemFacts = Readonly<
  | (ErrorFacts & { message: string })
  /** `key` is the name or alias that they share, where their titles differ. */
  | { code: 'duplicate-declaration'; first: Resource; second: Resource; key?: readonly Value[] }
  | ({ code: 'invalid-override'; override: Override } & OverrideObstacle)
  | { code: 'missing-dependency'; arrow: Arrow; reference: Ref }
  | { code: 'unrealized-resource'; reference: Ref; collection: Collection }
  | ({ code: 'unknown-variable'; readBy: 'code'; span: Span; unevaluatedClass?: string } & UnknownName)
  | { code: 'unknown-variable'; readBy: 'hiera'; message: string }
  | ({ code: 'unknown-class'; isDefine?: boolean; parentOf?: string } & UnknownName)
  | ({ code: 'unknown-type'; isClass?: boolean; mayBeDataType?: boolean } & UnknownName)
  | ({ code: 'unknown-function' } & UnknownName)
  /** A template's parameter has no `resource`. */
  | ({ code: 'unknown-parameter'; resource?: Resource; assignment?: Assignment } & UnknownName)
  | { code: 'bare-name-in-template'; name: string }
  /** `key` is that of the `Unknown`. */
  | { code: 'unknown-offline'; key: string; message: string }
>;

export type FactsOf<Some extends ProblemFacts['code']> = Extract<ProblemFacts, { code: Some }>;

type OverrideObstacle =
  | { because: 'no-target' }
  | { because: 'not-a-subclass'; resource: Resource }
  | { because: 'already-set'; resource: Resource; current: Assignment; attempt: Assignment };

export interface UnknownName {
  readonly name: string;
  /** A known name that is nearly the same. */
  readonly suggestion?: string | undefined;
  /** A sentence, if the name is in a module that Puppet ignores. */
  readonly whyIgnored?: string | undefined;
}

/** Whether the agent would receive it. */
export const isInCatalog = (resource: Resource): boolean => !resource.virtual && !resource.duplicateOf;

/** The parameter's value, or undef. */
export const valueOf = (resource: Resource, name: string): Value =>
  resource.parameters.get(name)?.value ?? null;
