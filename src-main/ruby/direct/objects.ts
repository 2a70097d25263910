/** Ruby's objects are Catwalk's own values, and a few more that never leave this folder. */
import {
  compareText,
  Default,
  identityOf,
  isArray,
  isHash,
  isNumeric,
  isRich,
  isPassedReference,
  isType,
  referenceText,
  joinWithinLimit,
  type PuppetHash,
  PuppetRegexp,
  rubyInspect,
  rubyToS,
  Sensitive,
  strictEquals,
  typeToString,
  type Value,
} from '../../values';

/** Ends a run, whose code is then left to CRuby. */
export class Declined {
  constructor(readonly reason: string) {}
}

export function decline(reason: string): never {
  throw new Declined(reason);
}

/** `default` is a symbol in Ruby. As its kin, these can be held by Catwalk's arrays and hashes. */
export class RubyObject extends Default {
  constructor(
    /** The row of the table that has its methods. */
    readonly rubyClass: string,
    readonly name = '',
  ) {
    super();
  }

  override identity(): string {
    return `${this.rubyClass} ${this.name}`;
  }
}

export class RubySymbol extends RubyObject {
  constructor(name: string) {
    super('Symbol', name);
  }
}

/** A class or module. Its own methods are those of `NAME.`. */
export class Constant extends RubyObject {
  constructor(name: string) {
    super(`${name}.`, name);
  }
}

export class Range extends RubyObject {
  constructor(
    readonly first: bigint,
    readonly last: bigint,
    readonly excludesLast: boolean,
  ) {
    super('Range');
  }
}

export const REFERENCE = 'Puppet::Resource';

/** Its name is its text, such as `File[/etc/motd]`. */
export class Reference extends RubyObject {
  constructor(
    readonly type: string,
    readonly title: string,
    rubyClass = REFERENCE,
  ) {
    super(rubyClass, `${type}[${title}]`);
  }
}

/** False for the objects whose class, equality and conversions are not followed here. Some stand for a string. */
export const isPlain = (value: Value): boolean =>
  !(value instanceof RubyObject) ||
  value instanceof RubySymbol ||
  value instanceof Reference ||
  value instanceof Constant;

export const SENSITIVE = 'Puppet::Pops::Types::PSensitiveType::Sensitive';

export function classOf(value: Value): string {
  switch (typeof value) {
    case 'string':
      return 'String';
    case 'bigint':
      return 'Integer';
    case 'number':
      return 'Float';
    case 'boolean':
      return value ? 'TrueClass' : 'FalseClass';
  }
  if (value === null) return 'NilClass';
  if (isArray(value)) return 'Array';
  if (isHash(value)) return 'Hash';
  if (value instanceof RubyObject) return value.rubyClass;
  if (value instanceof Sensitive) return SENSITIVE;
  return value.kind === 'regexp' ? 'Regexp' : 'Type';
}

/** The classes that `is_a?` may be asked about. No object here belongs to a subclass, except of `Numeric` and `REFERENCE`. */
export const CLASSES: ReadonlySet<string> = new Set([
  ...'String Symbol Integer Float Numeric TrueClass FalseClass NilClass Array Hash Regexp'.split(' '),
  SENSITIVE,
  REFERENCE,
]);

export function isA(value: Value, { name }: Constant): boolean {
  if (!CLASSES.has(name) || !isPlain(value)) decline(`${classOf(value)} as a ${name}`);
  if (name === REFERENCE) return value instanceof Reference;
  return name === 'Numeric' ? isNumeric(value) : classOf(value) === name;
}

const ORDINARY = /^[\t\n\r -~]*$/;

/** For methods whose rules for other letters and for control characters are left to Ruby. */
export const ascii = (text: string): string => (ORDINARY.test(text) ? text : decline('text beyond ASCII'));

export function toS(value: Value): string {
  if (typeof value === 'string') return value;
  if (isArray(value) || isHash(value)) return inspect(value);
  if (value instanceof RubySymbol || value instanceof Reference) return value.name;
  if (value instanceof Constant && CLASSES.has(value.name)) return value.name;
  if (!isRich(value) || value instanceof Sensitive) return rubyToS(value);
  if (isPassedReference(value)) return referenceText(value);
  return isType(value) ? typeToString(value) : decline(`${classOf(value)}#to_s`);
}

export function inspect(value: Value): string {
  if (isArray(value)) return `[${joinWithinLimit(value, ', ', inspect)}]`;
  if (isHash(value))
    return `{${joinWithinLimit(value, ', ', ([key, item]) => `${inspect(key)}=>${inspect(item)}`)}}`;
  if (value instanceof RubySymbol && /^[a-z_]\w*$/i.test(value.name)) return `:${value.name}`;
  if (value instanceof Reference) return ascii(value.name);
  if (isRich(value) && !(value instanceof Sensitive)) decline(`${classOf(value)}#inspect`);
  return rubyInspect(typeof value === 'string' ? ascii(value) : value);
}

/** Ruby's `==`. */
export function equal(left: Value, right: Value): boolean {
  if (typeof left === 'string' && typeof right === 'string') return left === right;
  if (isArray(left) && isArray(right)) {
    if (left.length !== right.length) return false;
    return left.every((item, index) => equal(item, right[index] ?? null));
  }
  if (isHash(left) && isHash(right)) {
    if (left.size !== right.size) return false;
    return left.entries().every(([key, item]) => right.has(key) && equal(item, right.get(key) ?? null));
  }
  if (left instanceof Sensitive && right instanceof Sensitive) return equal(left.value, right.value);
  if (left instanceof Reference && right instanceof Reference) return left.name === right.name;
  if (left === null || right === null) return left === right;
  if (!isPlain(left) || !isPlain(right) || (left instanceof PuppetRegexp && right instanceof PuppetRegexp))
    decline(`${classOf(left)}#==`);
  return strictEquals(left, right);
}

/** Ruby's `<=>`, for the values that are sure to have an order. */
export function order(left: Value, right: Value): number {
  if (typeof left === 'string' && typeof right === 'string') return compareText(left, right);
  if (typeof left === 'bigint' && typeof right === 'bigint') return left < right ? -1 : left > right ? 1 : 0;
  if (!isArray(left) || !isArray(right)) decline(`${classOf(left)} <=> ${classOf(right)}`);
  for (let index = 0; index < Math.min(left.length, right.length); index++) {
    const found = order(left[index] ?? null, right[index] ?? null);
    if (found !== 0) return found;
  }
  return Math.sign(left.length - right.length);
}

/** No hash here has another kind of key: none that could change, and none with subtle rules for `eql?`. */
export function asKey(value: Value): Value {
  const isSimple =
    typeof value === 'object' ? value === null || value instanceof RubySymbol : typeof value !== 'number';
  return isSimple ? value : decline(`${classOf(value)} as a key`);
}

/** Each key with its value, as an array that is no other's. */
export const pairsOf = (hash: PuppetHash): Value[] => Array.from(hash, ([key, item]) => [key, item]);

/** The same text exactly when `eql?` holds. */
export const sameness = (value: Value): string =>
  isArray(value) ? `[${joinWithinLimit(value, ',', sameness)}]` : identityOf(asKey(value));

const LARGEST_INTEGER = 2n ** 62n;

export const small = (value: bigint): bigint =>
  value < LARGEST_INTEGER && value > -LARGEST_INTEGER ? value : decline('a large integer');

/** An index or a count, which is a 32-bit `long` in the sandbox. */
export const asIndex = (value: bigint): number =>
  value < 1_000_000n && value > -1_000_000n ? Number(value) : decline('a large index');

/** The bounds that `[start, count]` or `[range]` stand for, or undefined where Ruby gives nil. */
export function bounds(size: number, at: bigint | Range, count = 0n): [number, number] | undefined {
  const fromEnd = (index: bigint): number => asIndex(index) + (index < 0n ? size : 0);
  const start = fromEnd(at instanceof Range ? at.first : at);
  if (start < 0 || start > size || count < 0n) return undefined;
  const end = at instanceof Range ? fromEnd(at.last) + (at.excludesLast ? 0 : 1) : start + asIndex(count);
  return [start, Math.max(start, end)];
}
