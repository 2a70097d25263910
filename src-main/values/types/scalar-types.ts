import type { PuppetHash, PuppetRegexp, SemVerRange, Value } from '../value';
import { PuppetType, setParts, sizeParts, type Size } from './base-type';

/** The types that take no parameters. `Unit` is the element type of an empty collection. */
export class SimpleType extends PuppetType {
  constructor(
    readonly kind:
      | 'Any'
      | 'Undef'
      | 'Default'
      | 'Scalar'
      | 'ScalarData'
      | 'Binary'
      | 'SemVerRange'
      | 'CatalogEntry'
      | 'Unit',
  ) {
    super();
  }

  protected parts(): Value {
    return null;
  }
}

export class BooleanType extends PuppetType {
  readonly kind = 'Boolean';

  constructor(readonly value: boolean | null = null) {
    super();
  }

  protected parts(): Value {
    return this.value;
  }
}

/** An open end is an infinite `number`; JavaScript compares that with a `bigint` exactly. */
export class NumberType extends PuppetType {
  constructor(
    readonly kind: 'Numeric' | 'Integer' | 'Float',
    readonly from: bigint | number = -Infinity,
    readonly to: bigint | number = Infinity,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.from, this.to];
  }
}

/** Bounds are in nanoseconds, or infinite. */
export class TimeType extends PuppetType {
  constructor(
    readonly kind: 'Timestamp' | 'Timespan',
    readonly from: bigint | number = -Infinity,
    readonly to: bigint | number = Infinity,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.from, this.to];
  }
}

/** `value` is set in the inferred type of one particular string. */
export class StringType extends PuppetType {
  readonly kind = 'String';

  constructor(
    readonly size: Size | null = null,
    readonly value: string | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [sizeParts(this.size), this.value];
  }
}

export class EnumType extends PuppetType {
  readonly kind = 'Enum';
  /** Sorted and without repeats. */
  readonly values: readonly string[];

  constructor(
    values: readonly string[],
    readonly ignoresCase = false,
  ) {
    super();
    this.values = [...new Set(values)].sort();
  }

  protected parts(): Value {
    return [this.values, this.ignoresCase];
  }
}

export class PatternType extends PuppetType {
  readonly kind = 'Pattern';

  constructor(readonly patterns: readonly PuppetRegexp[]) {
    super();
  }

  protected parts(): Value {
    return setParts(this.patterns);
  }
}

export class RegexpType extends PuppetType {
  readonly kind = 'Regexp';

  constructor(readonly pattern: PuppetRegexp | null = null) {
    super();
  }

  protected parts(): Value {
    return this.pattern;
  }
}

export class SemVerType extends PuppetType {
  readonly kind = 'SemVer';

  constructor(readonly ranges: readonly SemVerRange[] = []) {
    super();
  }

  protected parts(): Value {
    return this.ranges;
  }
}

/** `constraints` maps the name of a part (`scheme`, `host`, ...) to a value, regexp or type. */
export class UriType extends PuppetType {
  readonly kind = 'URI';

  constructor(readonly constraints: PuppetHash | null = null) {
    super();
  }

  protected parts(): Value {
    return this.constraints;
  }
}
