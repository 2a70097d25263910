import type { Parameter } from '../../language/ast';
import { walk, type SyntaxNode } from '../../language';
import type { Assignment, Binding, Declarable } from '../model';
import type { MutableResource } from '../catalog/resource';

/** `missing`: its turn has passed, and it has neither an argument nor a default. */
export type Pending = 'later' | 'missing';

export const pendingOf = (parameters: readonly Parameter[]): Map<string, Pending> =>
  new Map(parameters.map(({ name }) => [name.text, 'later']));

/** The variables of a lambda, function or template, or parameters whose defaults are being worked out. */
export interface Frame {
  readonly variables: Map<string, Binding>;
  readonly outer: Frame | undefined;
  /** Parameters that have no value yet. While this is set, nothing may be assigned. */
  pending?: Pick<Map<string, Pending>, 'get'> | undefined;
}

export type Captures = readonly (string | null)[];

/** The variables and resource defaults of one class, define or node, or of the main manifest. */
export class Scope {
  readonly variables = new Map<string, Binding>();
  /** Frames belong to the scope, as in Puppet: a class included from a node's lambda sees its variables. */
  frame: Frame | undefined;
  captures: Captures | undefined;
  /** Its parameters could not be bound, so none of its code ran. */
  neverRan = false;
  /** A subclass has begun to run, so its name leads to this scope's variables too. */
  isInherited = false;
  /** The nearest node scope, or top scope. Undefined for top scope itself. */
  readonly enclosing: Scope | undefined;
  private lost: Set<string> | undefined;
  private defaults: Map<string, Map<string, Assignment>> | undefined;

  constructor(
    readonly resource: MutableResource,
    readonly source: Declarable,
    /** The scope of the parent class or node if there is one, and otherwise the scope that declared this one. */
    readonly parent: Scope | undefined,
  ) {
    this.enclosing = parent && (parent.isGlobal ? parent : parent.enclosing);
    if (this.inherited) this.inherited.isInherited = true;
  }

  get isGlobal(): boolean {
    return !this.parent || this.source.kind === 'node';
  }

  get inherited(): Scope | undefined {
    return this.source.kind === 'class' && this.source.parent ? this.parent : undefined;
  }

  /** Where a variable is looked for when this scope lacks it. */
  get next(): Scope | undefined {
    return this.inherited ?? this.enclosing;
  }

  /** Looks in this scope alone. */
  own(name: string): Binding | Pending | undefined {
    for (let frame = this.frame; frame; frame = frame.outer) {
      const binding = frame.variables.get(name);
      if (binding) return binding;
      const pending = frame.pending?.get(name);
      if (pending) return pending;
    }
    return this.variables.get(name);
  }

  *ownBindings(): Iterable<Binding> {
    for (let frame = this.frame; frame; frame = frame.outer) yield* frame.variables.values();
    yield* this.variables.values();
  }

  lose(name: string): void {
    (this.lost ??= new Set()).add(name);
  }

  /** For a statement that was left unfinished. */
  loseVariablesOf(statement: SyntaxNode): void {
    walk(statement, (node) => {
      if (node.kind !== 'assignment') return;
      walk(node.target, (target) => {
        if (target.kind === 'variable') this.lose(target.name);
      });
    });
  }

  /** Whether code that would have set the variable may have been left out. */
  hasLost(name: string): boolean {
    return this.neverRan || !!this.lost?.has(name);
  }

  /** The table that an assignment writes to. */
  get innermost(): Map<string, Binding> {
    return this.frame?.variables ?? this.variables;
  }

  /** The defaults that this scope itself sets for a type. */
  ownDefaults(type: string): Map<string, Assignment> {
    this.defaults ??= new Map();
    const table = this.defaults.get(type) ?? new Map<string, Assignment>();
    this.defaults.set(type, table);
    return table;
  }

  /** Unlike variables, defaults follow the chain of includes. The outermost come first. */
  defaultLayers(type: string): ReadonlyMap<string, Assignment>[] {
    const layers = [];
    for (const scope of chainFrom(this)) {
      const table = scope.defaults?.get(type);
      if (table) layers.unshift(table);
    }
    return layers;
  }

  defaultsFor(type: string): ReadonlyMap<string, Assignment> | undefined {
    const layers = this.defaultLayers(type);
    return layers.length > 1 ? new Map(layers.flatMap((layer) => [...layer])) : layers[0];
  }
}

/** A scope and all that led to it. */
export function chainFrom(start: Scope): Scope[] {
  const chain = [];
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) chain.push(scope);
  return chain;
}
