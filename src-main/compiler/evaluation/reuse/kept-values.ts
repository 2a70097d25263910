/**
 * Values never change, so a passage keeps those that it made. But it matters which object a variable holds: Ruby may
 * change one in place, and a collector is known by its value. So what came from outside is swapped for its counterpart.
 */
import {
  ClassType,
  isArray,
  isHash,
  isLasting,
  isRich,
  isType,
  PuppetHash,
  PuppetRegexp,
  ResourceType,
  Sensitive,
  type Value,
} from '../../../values';
import { isReference } from '../../catalog/references';
import type { ModuleRuby } from '../../context';

type Facts = Pick<ModuleRuby, 'isFrozen'>;

/** These may hold a function, and with it the whole compile. */
const UNKEPT = ['iterator', 'object', 'deferred'];

/** A size counts small objects. This many characters are worth one. */
const CHARACTERS_PER_OBJECT = 100;

/** Undefined for a value that has none. */
function partsOf(value: Value): readonly Value[] | undefined {
  if (isArray(value)) return value;
  if (isHash(value)) return value.entries().flat();
  return value instanceof Sensitive ? [value.value] : undefined;
}

function rebuilt(value: Value, renew: (part: Value) => Value): Value {
  if (isArray(value)) return value.map(renew);
  if (isHash(value)) return new PuppetHash(value.entries().map(([key, item]) => [renew(key), renew(item)]));
  return value instanceof Sensitive ? new Sensitive(renew(value.value)) : value;
}

/** For two values without parts that are not the same object. */
function areAlike(one: Value, other: Value): boolean {
  if (one instanceof PuppetRegexp) return other instanceof PuppetRegexp && one.source === other.source;
  if (one instanceof ClassType)
    return other instanceof ClassType && one.className === other.className && one.isPassed === other.isPassed;
  return (
    one instanceof ResourceType &&
    other instanceof ResourceType &&
    one.typeName === other.typeName &&
    one.title === other.title &&
    one.isPassed === other.isPassed
  );
}

export interface KeptValues {
  /** Those that came from outside, and those that hold one. */
  readonly borrowed: ReadonlySet<Value>;
  readonly frozen: ReadonlySet<Value>;
  readonly size: number;
}

/** Takes all that came from outside first, and then what was made. */
export class ValueKeeper {
  readonly kept = { borrowed: new Set<Value>(), frozen: new Set<Value>(), size: 0 };
  isKeepable = true;
  private readonly seen = new Set<Value>();

  constructor(
    private readonly facts: Facts,
    /** For elements and entries from outside, each of which every reuse has to compare. */
    private room: number,
  ) {}

  keep<Kept extends Value>(value: Kept, isFromOutside = false): Kept {
    const { kept, seen } = this;
    if (typeof value === 'string') kept.size += value.length / CHARACTERS_PER_OBJECT;
    if (typeof value !== 'object' || value === null || seen.has(value)) return value;
    seen.add(value);
    if (isFromOutside) this.room -= isArray(value) ? value.length : isHash(value) ? value.size : 0;
    if (this.room < 0) this.isKeepable = false;
    if (!this.isKeepable) return value;
    if (isRich(value))
      this.isKeepable &&= isType(value)
        ? isReference(value) || isLasting(value)
        : !UNKEPT.includes(value.kind);
    let isBorrowed = isFromOutside;
    for (const part of partsOf(value) ?? [])
      isBorrowed = kept.borrowed.has(this.keep(part, isFromOutside)) || isBorrowed;
    if (isBorrowed) kept.borrowed.add(value);
    if (this.facts.isFrozen(value)) kept.frozen.add(value);
    kept.size += isHash(value) ? value.size + 2 : 1;
    return value;
  }
}

/** Pairs the values that a passage once read with those that it would read now. */
export class Counterparts {
  private readonly pairs = new Map<Value, Value>();
  private readonly taken = new Set<Value>();

  constructor(
    private readonly kept: KeptValues,
    private readonly facts: Facts,
  ) {}

  /** Whether no code could tell the two apart: they are equal, in the same order, and share the same parts. */
  match(then: Value, now: Value): boolean {
    if (typeof then !== 'object' || then === null) return Object.is(then, now);
    if (this.pairs.has(then)) return this.pairs.get(then) === now;
    if (this.taken.has(now)) return false;
    this.pairs.set(then, now);
    this.taken.add(now);
    if (isArray(then))
      return (
        isArray(now) &&
        then.length === now.length &&
        then.every((item, at) => this.match(item, now[at] ?? null))
      );
    if (isHash(then)) return isHash(now) && this.matchHashes(then, now);
    if (then instanceof Sensitive) return now instanceof Sensitive && this.match(then.value, now.value);
    return then === now || areAlike(then, now);
  }

  /** What the code would have made now. */
  readonly renew = <Kept extends Value>(value: Kept): Kept => {
    if (typeof value !== 'object' || !this.kept.borrowed.has(value)) return value;
    if (!this.pairs.has(value)) this.pairs.set(value, rebuilt(value, this.renew));
    return this.pairs.get(value) as Kept;
  };

  private matchHashes(then: PuppetHash, now: PuppetHash): boolean {
    if (then.size !== now.size || this.kept.frozen.has(then) !== this.facts.isFrozen(now)) return false;
    const entries = now.entries();
    return then
      .entries()
      .every(
        ([key, item], at) =>
          this.match(key, entries[at]?.[0] ?? null) && this.match(item, entries[at]?.[1] ?? null),
      );
  }
}
