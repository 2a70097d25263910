import type { Expression, FunctionDefinition } from '../../language/ast';
import type { Span } from '../../language';
import type { CallContext, PuppetFunction } from '../context';
import type { Environment } from '../environment';
import type { ProblemLog } from '../evaluation/problems';
import type { History } from '../model';

/** What the loaders need of the compile that they load for. */
export interface LoaderHost extends Environment {
  readonly log: ProblemLog;
  readonly history: Pick<History, 'definitions'>;
  /** For code that belongs to no class, such as a type alias. */
  topScopeAt(span: Span): CallContext;
  /** Evaluates a parameter's type in top scope, and throws if it is not one. */
  checkType(node: Expression): void;
  /** Makes a function that is written in Puppet callable. */
  functionOf(definition: FunctionDefinition): PuppetFunction;
}
