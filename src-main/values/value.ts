import { identityOf, PuppetHash } from './hash';
import { RichValue, serialOf } from './rich-value';
import type { ObjectType, Type } from './types/type';

export { PuppetHash, type Entry } from './hash';

/** Everything an expression can give. `null` is undef, `bigint` an Integer and `number` a Float. */
export type Value = null | boolean | bigint | number | string | readonly Value[] | PuppetHash | Rich;

/** Told apart by `kind`, or with `instanceof`. */
export type Rich =
  | Default
  | Sensitive
  | PuppetRegexp
  | Binary
  | Deferred
  | Timestamp
  | Timespan
  | SemVer
  | SemVerRange
  | Uri
  | PuppetObject
  | PuppetIterator
  | Type;

export type Numeric = bigint | number;

export class Default extends RichValue {
  readonly kind = 'default';

  /** To Ruby it is a symbol of this name. */
  constructor(readonly symbol = 'default') {
    super();
  }

  identity(): string {
    return '';
  }
}

/** The literal `default`. */
export const DEFAULT = new Default();

/** Only for what formats values as Ruby does. No manifest sees it. */
export const UNDEF_SYMBOL = new Default('undef');

export class Sensitive extends RichValue {
  readonly kind = 'sensitive';

  constructor(readonly value: Value) {
    super();
  }

  identity(): string {
    return identityOf(this.value);
  }
}

/** `source` is in Ruby's syntax, without the slashes. */
export class PuppetRegexp extends RichValue {
  readonly kind = 'regexp';

  constructor(readonly source: string) {
    super();
  }

  identity(): string {
    return this.source;
  }
}

export class Binary extends RichValue {
  readonly kind = 'binary';

  constructor(readonly bytes: Uint8Array) {
    super();
  }

  identity(): string {
    return Buffer.from(this.bytes).toString('base64');
  }
}

/** A function call that the agent makes when it applies the catalog. */
export class Deferred extends RichValue {
  readonly kind = 'deferred';

  constructor(
    readonly name: string,
    /** Null where none were given, which a catalog tells from an empty list. */
    readonly givenArgs: readonly Value[] | null = null,
  ) {
    super();
  }

  get args(): readonly Value[] {
    return this.givenArgs ?? [];
  }

  identity(): string {
    return identityOf([this.name, this.givenArgs]);
  }
}

export class Timestamp extends RichValue {
  readonly kind = 'timestamp';

  /** Counted from the start of 1970, UTC. */
  constructor(readonly nanoseconds: bigint) {
    super();
  }

  identity(): string {
    return String(this.nanoseconds);
  }
}

export class Timespan extends RichValue {
  readonly kind = 'timespan';

  constructor(readonly nanoseconds: bigint) {
    super();
  }

  identity(): string {
    return String(this.nanoseconds);
  }
}

export class SemVer extends RichValue {
  readonly kind = 'semver';

  constructor(
    readonly major: bigint,
    readonly minor: bigint,
    readonly patch: bigint,
    readonly prerelease: readonly string[] | null = null,
    readonly build: readonly string[] | null = null,
  ) {
    super();
  }

  /** Also how the version is written. */
  identity(): string {
    const prerelease = this.prerelease?.length ? `-${this.prerelease.join('.')}` : '';
    const build = this.build?.length ? `+${this.build.join('.')}` : '';
    return `${this.major}.${this.minor}.${this.patch}${prerelease}${build}`;
  }
}

export interface VersionBound {
  readonly version: SemVer;
  readonly inclusive: boolean;
}

/** A null bound leaves that end open. */
export interface VersionInterval {
  readonly lower: VersionBound | null;
  readonly upper: VersionBound | null;
}

export class SemVerRange extends RichValue {
  readonly kind = 'semver-range';

  constructor(
    /** As it was written. */
    readonly text: string,
    readonly intervals: readonly VersionInterval[],
  ) {
    super();
  }

  identity(): string {
    const bound = (end: VersionBound | null): string =>
      end ? `${end.version.identity()}${end.inclusive ? '=' : ''}` : '';
    return this.intervals.map(({ lower, upper }) => `${bound(lower)} ${bound(upper)}`).join('|');
  }
}

export class Uri extends RichValue {
  readonly kind = 'uri';

  constructor(readonly text: string) {
    super();
  }

  identity(): string {
    return this.text;
  }
}

/** An instance of an `Object` type, such as an `Error`. `attributes` has every attribute, defaults too. */
export class PuppetObject extends RichValue {
  readonly kind = 'object';

  constructor(
    readonly type: ObjectType,
    readonly attributes: ReadonlyMap<string, Value>,
  ) {
    super();
  }

  identity(): string {
    const compared = this.type.equality.map((name) => this.attributes.get(name) ?? null);
    return `${this.type.identity()}${identityOf(compared)}`;
  }
}

/** What `reverse_each`, `step` and `tree_each` give without a block. */
export class PuppetIterator extends RichValue {
  readonly kind = 'iterator';

  constructor(
    readonly elementType: Type,
    /** Starts a fresh pass. */
    readonly elements: () => Iterable<Value>,
    /** Puppet goes through a range of Integers by rules of its own. */
    readonly range?: 'ascending' | 'descending',
    /** The size that Puppet takes it to have, where that is not the number of its elements. */
    readonly claimedSize?: () => number,
  ) {
    super();
  }

  identity(): string {
    return serialOf(this);
  }
}

export const isArray = (value: Value | undefined): value is readonly Value[] => Array.isArray(value);

export const isHash = (value: Value | undefined): value is PuppetHash => value instanceof PuppetHash;

export const isRich = (value: Value | undefined): value is Rich => value instanceof RichValue;

export const isNumeric = (value: Value | undefined): value is Numeric =>
  typeof value === 'bigint' || typeof value === 'number';

/** Only undef and false are false. */
export const isTruthy = (value: Value): boolean => value !== null && value !== false;
