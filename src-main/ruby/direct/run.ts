import { isArray, isHash, type PuppetRegexp, type Value } from '../../values';
import type { Copies } from './copies';
import { admit, exported } from './crossing';
import { decline, Declined, RubyObject } from './objects';
import { patternOf } from './patterns';

/** The compiler's side of a run. */
export interface DirectHost {
  /** Keeps the patterns that code has made from text. */
  readonly patterns: {
    get(key: string): PuppetRegexp | undefined;
    set(key: string, made: PuppetRegexp): void;
  };
  /** Takes the questions that CRuby asks, so that both leave the same origins and read the same files. */
  ask(question: string, fields: readonly Value[]): Value;
  /** Whether CRuby has set this variable. It would then give the object that it was set to. */
  wasAssigned(name: string): boolean;
  /** Sets a variable, which is unset again if the run is declined. `object` is what `value` was made from. */
  assign(isTop: boolean, name: string, value: Value, object: Value): void;
  isFrozen(value: Value): boolean;
  /** Loads a module's resource type, and says whether there is one. */
  loadType(name: string): boolean;
  /** Null if no module has a 3.x function of this name, and undefined if it cannot be run here. */
  legacyFunction(name: string): LegacyFunction | null | undefined;
}

/** A template, or the file of a function. */
export interface Unit {
  /** False if it names a method, constant or construct that is not known here, other than to raise an error. */
  readonly isAllKnown: () => boolean;
}

export interface LegacyFunction extends Unit {
  readonly returnsValue: boolean;
  /** What `function_NAME(args)` does. */
  readonly call: (run: Run, scope: Scope, args: readonly Value[]) => Value;
}

export class Scope extends RubyObject {
  constructor(readonly isTop: boolean) {
    super('Scope');
  }
}

export const TOP_SCOPE = new Scope(true);
export const CALLING_SCOPE = new Scope(false);

/** What the compiler threw while it answered. It passes through the run, unless a `rescue` is in its way. */
export class HostFailure {
  constructor(readonly error: unknown) {}
}

/** Past either of these, the sandbox's limits decide. */
const MOST_STEPS = 1_000_000;
const DEEPEST_CALL = 40;

/** One rendering of a template, or one call of a function from Puppet code. */
export class Run {
  steps = 0;
  /** Counts the assignments, changes and questions whose order could be seen outside a block. */
  changes = 0;
  /** It has done something that cannot be taken back. */
  hasHadEffect = false;
  /** It was declined for what it could do on copies. */
  needsCopies = false;
  private depth = 0;
  private readonly units: Unit[] = [];
  /** The arrays and hashes that this run has made. It may change no others. */
  private readonly owned: Set<Value>;

  constructor(
    readonly host: DirectHost,
    private readonly copies?: Copies,
  ) {
    this.owned = copies?.owned ?? new Set();
  }

  spend(steps: number): void {
    if ((this.steps += steps) > MOST_STEPS) decline('a long run');
  }

  enter(unit: Unit): void {
    if (!this.units.includes(unit)) this.units.push(unit);
  }

  /** Runs a method or a proc. */
  deeper<Given>(code: (given: Given) => Value, given: Given): Value {
    if (++this.depth > DEEPEST_CALL) decline('deep calls');
    try {
      return code(given);
    } finally {
      this.depth--;
    }
  }

  own<Made extends Value>(value: Made): Made {
    if (isArray(value) || isHash(value)) this.owned.add(value);
    return value;
  }

  owns(value: Value): boolean {
    return this.owned.has(value);
  }

  /** A variable's value, as the code is to hold it. */
  borrow(value: Value): Value {
    return this.copies ? this.copies.of(admit(value)) : admit(value);
  }

  onCopies(): Copies {
    this.needsCopies = !this.copies;
    return this.copies ?? decline('a change to the manifest');
  }

  beforeChange(collection: Value): void {
    this.changes++;
    if (this.owned.has(collection)) return;
    this.onCopies();
    decline("a change to a value that is not the code's own");
  }

  /**
   * To decline after an effect costs a second compile, so code that is likely to does so before.
   * And other code would not see what has been done to copies.
   */
  beforeEffect(): void {
    if (this.copies) decline('an effect of code that runs on copies');
    if (!this.hasHadEffect && !this.units.every((unit) => unit.isAllKnown()))
      decline('an effect of code that is only partly known');
  }

  /** Ruby has rules of its own for a collection that changes while it is gone through. */
  unchanged(collection: Value, iterate: () => Value): Value {
    if (!this.owned.delete(collection)) return iterate();
    try {
      return iterate();
    } finally {
      this.owned.add(collection);
    }
  }

  pattern(source: string, options = ''): PuppetRegexp {
    const { patterns } = this.host;
    const key = `${options}/${source}`;
    let pattern = patterns.get(key);
    if (!pattern) patterns.set(key, (pattern = patternOf(source, options)));
    return pattern;
  }

  withHost<Answer>(question: (host: DirectHost) => Answer): Answer {
    this.changes++;
    try {
      return question(this.host);
    } catch (error) {
      throw error instanceof Declined ? error : new HostFailure(error);
    }
  }

  ask(question: string, ...fields: Value[]): Value {
    return this.withHost((host) => host.ask(question, fields));
  }

  export(value: Value, given?: ReadonlySet<Value>): Value {
    return exported(value, (part) => !!given?.has(part) || this.host.isFrozen(part));
  }
}
