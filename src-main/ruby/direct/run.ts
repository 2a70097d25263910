import { isArray, isHash, type PuppetHash, type Value } from '../../values';
import { exported } from './crossing';
import { decline, RubyObject } from './objects';

/** The compiler's side of a run. */
export interface DirectHost {
  /** Takes the questions that CRuby asks, so that both leave the same origins and read the same files. */
  ask(question: string, fields: readonly Value[]): Value;
  /** Whether a call of this Puppet function is sure to leave nothing that could not be taken back. */
  isHarmless(name: string): boolean;
  /** Whether Ruby code has set this variable. CRuby would then give the object that it was set to. */
  wasAssigned(name: string): boolean;
  isFrozen(hash: PuppetHash): boolean;
  /** Undefined if the file at this path of the server is not one that can be run here. */
  legacyFunction(name: string, path: string): LegacyFunction | undefined;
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
  private depth = 0;
  private readonly units: Unit[] = [];
  /** The arrays and hashes that this run has made. It may change no others. */
  private readonly made = new WeakSet<object>();

  constructor(readonly host: DirectHost) {}

  spend(steps: number): void {
    if ((this.steps += steps) > MOST_STEPS) decline('a long run');
  }

  /** Runs a method or the body of a template. */
  within(unit: Unit, body: () => Value): Value {
    if (++this.depth > DEEPEST_CALL) decline('deep calls');
    if (!this.units.includes(unit)) this.units.push(unit);
    const result = body();
    this.depth--;
    return result;
  }

  own<Made extends Value>(value: Made): Made {
    if (isArray(value) || isHash(value)) this.made.add(value);
    return value;
  }

  owns(value: Value): boolean {
    return (isArray(value) || isHash(value)) && this.made.has(value);
  }

  /** Ruby has rules of its own for a collection that changes while it is gone through. */
  unchanged(collection: Value, iterate: () => Value): Value {
    if (!(isArray(collection) || isHash(collection)) || !this.made.delete(collection)) return iterate();
    try {
      return iterate();
    } finally {
      this.made.add(collection);
    }
  }

  ask(question: string, ...fields: Value[]): Value {
    try {
      return this.host.ask(question, fields);
    } catch (error) {
      throw new HostFailure(error);
    }
  }

  /** To decline after an effect costs a second compile, so code that is likely to does so before. */
  callPuppet(name: string, args: readonly Value[], { isTop }: Scope): Value {
    if (!this.host.isHarmless(name) && !this.units.every((unit) => unit.isAllKnown()))
      decline(`a call of ${name} from code that is only partly known`);
    return this.ask('call', isTop, name, this.export(args), null);
  }

  export(value: Value, given: ReadonlySet<Value> = new Set()): Value {
    return exported(value, (part) => given.has(part) || (isHash(part) && this.host.isFrozen(part)));
  }
}
