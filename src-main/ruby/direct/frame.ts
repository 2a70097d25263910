/** What code is translated into, and what it runs in. */
import type { Node } from '@ruby/prism/src/nodes.js';
import type { Value } from '../../values';
import { decline, Declined, RubyObject } from './objects';
import type { LastMatch } from './patterns';
import type { Run } from './run';

export type OwnMethod = (run: Run, self: Instance, args: readonly Value[]) => Value;

/** A template or a 4.x function as `self`. */
export class Instance extends RubyObject {
  constructor(
    rubyClass: string,
    readonly methods: Map<string, OwnMethod>,
    /** By their names without the `@`. Those of a function would outlive the call, and so only a template has any. */
    readonly variables?: Map<string, Value>,
  ) {
    super(rubyClass);
  }
}

/** One call of a method, or a template's whole body. Its blocks share it. */
export interface Activation extends LastMatch {
  readonly run: Run;
  readonly self: Value;
}

/** The local variables of a method, or of one round of a block. */
export interface Frame {
  readonly activation: Activation;
  readonly outer: Frame | undefined;
  readonly locals: (Value | undefined)[];
}

export const methodFrame = (run: Run, self: Value): Frame => ({
  activation: { run, self, lastMatch: undefined },
  outer: undefined,
  locals: [],
});

/** A piece of Ruby, ready to run. */
export type Code = (frame: Frame) => Value;

/** Gives the value that it has stored. */
export type Store = (frame: Frame, value: Value) => Value;

export interface Variable {
  readonly read: Code;
  readonly write: Store;
}

type Translate = (node: Node, body: Body) => Code;

const NIL: Code = () => null;

/** A method or a block, while its code is translated. It gives each local variable a place in the frame. */
export class Body {
  private readonly names: string[] = [];

  constructor(
    private readonly translate: Translate,
    private readonly outer?: Body,
  ) {}

  ofBlock(): Body {
    return new Body(this.translate, this);
  }

  ofMethod(): Body {
    return new Body(this.translate);
  }

  /** Code that is absent, such as a missing `else`, gives nil. What is not known is declined only if it is reached. */
  code(node: Node | null): Code {
    try {
      return node ? this.translate(node, this) : NIL;
    } catch (thrown) {
      if (thrown instanceof Declined) return () => decline(thrown.reason);
      throw thrown;
    }
  }

  /** For code that may never run. */
  later(node: Node | null): Code {
    let code: Code | undefined;
    return node ? (frame) => (code ??= this.code(node))(frame) : NIL;
  }

  /** `depth` is how many blocks further out the variable is. */
  local(name: string, depth = 0): Variable {
    if (depth > 0)
      return ofOuterFrame((this.outer ?? decline('a variable of the file')).local(name, depth - 1));
    const known = this.names.indexOf(name);
    const slot = known < 0 ? this.names.push(name) - 1 : known;
    return {
      read: ({ locals }) => locals[slot] ?? null,
      write: ({ locals }, value) => (locals[slot] = value),
    };
  }
}

const ofOuterFrame = ({ read, write }: Variable): Variable => ({
  read: ({ outer }) => read(outer ?? decline('no outer frame')),
  write: ({ activation, outer }, value) => {
    activation.run.changes++;
    return write(outer ?? decline('no outer frame'), value);
  },
});

/** Thrown by `next`, `break` and `return`. */
export class Jump {
  constructor(
    readonly kind: 'next' | 'break' | 'return',
    readonly value: Value,
  ) {}
}

/** Code that gives the value of the jump, where `code` ends with one of this kind. */
export const until =
  (kind: Jump['kind'], code: Code): Code =>
  (frame) => {
    try {
      return code(frame);
    } catch (thrown) {
      if (!(thrown instanceof Jump)) throw thrown;
      if (thrown.kind === kind) return thrown.value;
      // No jump may lead out of a method.
      throw kind === 'return' ? new Declined('a stray jump') : thrown;
    }
  };

/** For a block that is called where a `break` or `return` in it would mean something else. */
export function withoutJumps(call: () => Value): Value {
  try {
    return call();
  } catch (thrown) {
    throw thrown instanceof Jump ? new Declined('a stray jump') : thrown;
  }
}
