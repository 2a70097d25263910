import type { Diagnostic, Fix, Ref } from '../../src-shared/diagnostic';
import type { Arrow, Assignment, Compilation, Inclusion, ProblemDetail, Resource } from '../compiler/model';
import type { AgentError, Cycle, Mention, OrderGraph, OrderNode } from '../agent';
import type { Absence } from './explain/absence-kinds';
import type { Ownership } from './ownership';

/** What every explanation works from. */
export interface Evidence {
  readonly compilation: Compilation;
  readonly graph: OrderGraph;
  readonly ownership: Ownership;
}

/** A diagnostic, with the facts that a fix needs. */
export interface Finding {
  readonly diagnostic: Diagnostic;
  /** The same for the same problem after an edit has moved its lines. */
  readonly key: string;
  /** For an error: whether Puppet would still produce a catalog. */
  readonly foundBy: 'compiler' | 'agent';
  readonly subject?: Subject | undefined;
}

export type Subject =
  | ProblemDetail
  | { kind: 'repairs'; repairs: readonly Fix[] }
  | { kind: 'cycle'; cycle: Cycle }
  | MissingDependency
  | { kind: 'rejection'; node: OrderNode; error: AgentError }
  | { kind: 'replaced-relationship'; assignment: Assignment }
  | { kind: 'uncontained'; inclusions: readonly Inclusion[] }
  | {
      kind: 'account';
      type: 'User' | 'Group';
      name: string;
      needy: OrderNode;
      creator: Resource | undefined;
    };

export interface MissingDependency {
  readonly kind: 'missing-dependency';
  readonly reference: Ref;
  readonly absence: Absence;
  /** One line of code may run many times, and so stand for many of these. */
  readonly mentions: readonly Mention[];
  readonly arrow: Arrow | undefined;
}

export function warning(diagnostic: Diagnostic, about: string, subject?: Subject): Finding {
  return { diagnostic, key: `${diagnostic.code} ${about}`, foundBy: 'agent', subject };
}
