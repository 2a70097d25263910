/**
 * Questions about a node that only evaluation can answer, since they may load a type or run a Hiera backend.
 * They are asked in the node's scope after its compile, so the variables that site.pp sets count.
 */
import type { Place } from '../../src-shared/diagnostic';
import type { Contribution, Trace } from '../hiera';
import type { Expression } from '../language/ast';
import { interpretType, PuppetError, type Type, type Value } from '../values';
import { PlacedError } from './context';
import { CallSite } from './evaluation/call-site';
import type { Evaluator } from './evaluation/evaluator';
import { EvaluationError, Skip } from './evaluation/problems';
import { CompilerLookup } from './lookup';
import type { Compilation, NodeScope, Unknown } from './model';

/** Not exported, so that nothing else can get at the evaluator through a compilation. */
class EvaluatedScope implements NodeScope {
  constructor(
    readonly node: string,
    readonly site: CallSite,
  ) {}
}

export const nodeScopeOf = (evaluator: Evaluator): NodeScope =>
  new EvaluatedScope(
    evaluator.node.name,
    new CallSite(evaluator, evaluator.nodeScope, evaluator.mainManifest),
  );

function contextOf({ nodeScope }: Compilation): CallSite {
  if (nodeScope instanceof EvaluatedScope) return nodeScope.site;
  throw new Error(`The compilation of ${nodeScope.node} was not made by compile().`);
}

/** Takes `x`, `::x` or `a::x`. Undefined if it is unset. */
export const variableValueIn = (compilation: Compilation, name: string): Value | undefined =>
  contextOf(compilation).variables.get(name);

/** Whether the name is a core type, an alias or a resource type. */
export const hasType = (compilation: Compilation, name: string): boolean =>
  contextOf(compilation).code.resolveType(name) !== undefined;

/** A type as written in a parameter list. Undefined if it needs a variable, or cannot be loaded. */
export function typeWrittenAs(compilation: Compilation, syntax: Expression): Type | undefined {
  const { code } = contextOf(compilation);
  try {
    return interpretType(syntax, (name) => code.resolveType(name));
  } catch (error) {
    if ([PuppetError, PlacedError, EvaluationError, Skip].some((kind) => error instanceof kind))
      return undefined;
    throw error;
  }
}

export interface TracedLookup {
  /** Undefined if no level has the key, or after an error. */
  readonly value?: Value | undefined;
  readonly error?: Place & { readonly message: string };
  readonly trace: Trace;
  /** The places that gave the answer, or were interpolated into it. */
  readonly contributions: readonly Contribution[];
  /** The plain text of the eyaml values that this lookup decrypted. */
  readonly decrypted: readonly string[];
  /** What could not be known offline, in the compile or in lookups since. */
  readonly unknowns: readonly Unknown[];
}

/** Looks a key up with a fresh Hiera. With `merge` undef, `lookup_options` choose the strategy. */
export function traceLookup(compilation: Compilation, key: string, merge: Value): TracedLookup {
  const context = contextOf(compilation);
  const hiera = new CompilerLookup(context);
  const trace: Trace = { strategy: 'first', attempts: [] };
  const outcome = outcomeOf(() => hiera.lookup(context, key, merge, { trace }));
  const decrypted = [...hiera.secrets.values()].flatMap((texts) => [...texts]);
  const { contributions } = hiera;
  return { ...outcome, trace, contributions, decrypted, unknowns: [...context.evaluator.unknowns] };
}

function outcomeOf(lookup: () => Value | undefined): Pick<TracedLookup, 'value' | 'error'> {
  try {
    return { value: lookup() };
  } catch (error) {
    if (error instanceof PlacedError) return { error: { ...error.place, message: error.message } };
    if (error instanceof PuppetError) return { error: { message: error.message } };
    throw error;
  }
}
