import type { Node } from '@ruby/prism/src/nodes.js';
import type { Value } from '../../values';
import { decline } from './objects';
import type { LastMatch } from './patterns';
import type { Run } from './run';

/** One call of a method, or a template's whole body. Its blocks share it. */
export interface Activation extends LastMatch {
  readonly run: Run;
  readonly self: Value;
  /** By their names with the `@`. Those of a function would outlive the call, and so only a template has any. */
  readonly instanceVariables?: Map<string, Value>;
  readonly evaluate: (node: Node, frame: Frame) => Value;
}

/** Thrown by `next`, `break` and `return`. */
export class Jump {
  constructor(
    readonly kind: 'next' | 'break' | 'return',
    readonly value: Value,
  ) {}
}

/** Gives the value of the jump, if `body` ends with one of this kind. */
export function until(kind: Jump['kind'], body: () => Value): Value {
  try {
    return body();
  } catch (thrown) {
    if (thrown instanceof Jump && thrown.kind === kind) return thrown.value;
    throw thrown;
  }
}

/** Runs the body of a method, out of which no jump may lead. */
export function asMethod(body: () => Value): Value {
  try {
    return body();
  } catch (thrown) {
    if (thrown instanceof Jump) return thrown.kind === 'return' ? thrown.value : decline('a stray jump');
    throw thrown;
  }
}

/** The local variables of a method, or of one round of a block. */
export class Frame {
  readonly locals = new Map<string, Value>();

  constructor(
    readonly activation: Activation,
    private readonly outer?: Frame,
  ) {}

  get run(): Run {
    return this.activation.run;
  }

  get instanceVariables(): Map<string, Value> {
    return this.activation.instanceVariables ?? decline("a function's instance variable");
  }

  /** Code that is absent, such as a missing `else`, gives nil. */
  evaluate(node: Node | null): Value {
    return node && this.activation.evaluate(node, this);
  }

  /** The variables of the frame that is `depth` blocks further out. */
  localsAt(depth: number): Map<string, Value> {
    return depth === 0 ? this.locals : (this.outer ?? decline('a variable of the file')).localsAt(depth - 1);
  }
}
