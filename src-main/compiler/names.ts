/** What names mean, by the compiler's own loaders, with no node and none of the code being run. */
import type { Span } from '../language';
import type { SourceTree } from '../source';
import { URI_PARTS } from '../values';
import { Evaluator } from './evaluation/evaluator';
import { Abort, EvaluationError, located, Skip } from './evaluation/problems';
import type { LoadedDefinition } from './loading/loaded-definition';
import { loadSoleDefinition } from './loading/programs';
import { LOOKUP_CONTEXT_METHODS } from './lookup/backend-object';
import type { Declarable, Problem } from './model';
import type { ResourceType } from './resource-types';
import type { CompileSettings } from './settings';
import { Attempt } from './attempt';

/** The file that would define the name is there and cannot be loaded, so nothing is known of it. */
export const UNLOADABLE = 'unloadable';

type Found<Thing> = Thing | typeof UNLOADABLE | undefined;

/** The class or define in whose code a name is written. Only Puppet 3 cares. */
export type NameUser = Pick<Declarable, 'kind' | 'name'> | undefined;

const ATTRIBUTES_OF_ERROR_AND_DEFERRED = [
  'msg',
  'message',
  'kind',
  'issue_code',
  'details',
  'name',
  'arguments',
];

export class Names {
  /** What loading the main manifest has against it, such as a node that is defined twice. */
  readonly mainProblems: readonly Problem[];
  private readonly evaluator: Evaluator;

  constructor(tree: SourceTree, settings: CompileSettings) {
    this.evaluator = new Evaluator(
      tree,
      { name: 'no-node', facts: {} },
      settings,
      { keepsEveryError: true, loadsEveryModule: true },
      new Attempt('direct', false),
    );
    this.load(() => this.evaluator.definitions.loadMainManifest());
    this.mainProblems = [...this.evaluator.log.problems];
  }

  findClass(name: string, user: NameUser): Found<Declarable> {
    return this.whole(this.load(() => this.evaluator.definitions.findClass(name, this.sourceOf(user))));
  }

  findDefine(name: string, user: NameUser): Found<Declarable> {
    return this.whole(this.load(() => this.evaluator.definitions.findDefine(name, this.sourceOf(user))));
  }

  /** A module's type is loaded in the Ruby sandbox, since only that tells its attributes. */
  findNativeType(name: string, span: Span): Found<ResourceType> {
    return this.load(() => this.evaluator.nativeTypes.find(name, this.evaluator.topScopeAt(span)));
  }

  /** A data type or a resource type. */
  hasType(name: string, span: Span): boolean {
    const { nativeTypes, dataTypes } = this.evaluator;
    if (nativeTypes.exists(name)) return true;
    return this.load(() => dataTypes.find(name, this.evaluator.topScopeAt(span))) !== undefined;
  }

  hasFunction(name: string): boolean {
    return this.evaluator.functions.exists(name);
  }

  /** Whether `$value.name` means something for one of Puppet's own kinds of object. */
  isMemberOfValues(name: string): boolean {
    return [...URI_PARTS, ...ATTRIBUTES_OF_ERROR_AND_DEFERRED, ...LOOKUP_CONTEXT_METHODS].includes(name);
  }

  /** Candidates for what an unknown name was meant to be. */
  alternativesTo(name: string, kind: 'class' | 'resource-type' | 'data-type' | 'function'): string[] {
    const { definitions, nativeTypes, dataTypes, functions } = this.evaluator;
    if (kind === 'function') return functions.names(name);
    const defined = definitions.names(name);
    if (kind === 'data-type') return dataTypes.names(name, defined);
    return kind === 'class' ? defined : [...nativeTypes.names(), ...defined];
  }

  /** Why a file in a module's `functions` or `types` is not the definition of `name` alone. */
  faultOfSoleDefinition(path: string, kind: 'function' | 'type-alias', name: string): Problem | undefined {
    try {
      loadSoleDefinition(this.evaluator, path, kind, name);
      return undefined;
    } catch (thrown) {
      const error = located(thrown, undefined);
      return error instanceof EvaluationError ? error.problem : undefined;
    }
  }

  private sourceOf(user: NameUser): Declarable {
    return {
      ...this.evaluator.definitions.main,
      ...(user && { kind: user.kind, name: user.name.toLowerCase() }),
    };
  }

  /** A syntax error may have swallowed some of a definition's parameters. */
  private whole(found: Found<LoadedDefinition>): Found<Declarable> {
    const path = typeof found === 'object' ? found.syntax?.source.path : undefined;
    return path !== undefined && this.evaluator.definitions.isBroken(path) ? UNLOADABLE : found;
  }

  private load<Thing>(find: () => Thing): Thing | typeof UNLOADABLE {
    const { work, settings } = this.evaluator;
    work.allow(settings.timeLimitSeconds);
    try {
      return find();
    } catch (thrown) {
      const error = located(thrown, undefined);
      if (error instanceof EvaluationError || error instanceof Skip || error instanceof Abort)
        return UNLOADABLE;
      throw error;
    }
  }
}
