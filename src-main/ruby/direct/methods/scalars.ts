/** What every value can do, and the methods of numbers, symbols and nil. */
import { floorDivide, floorModulo, isArray, isHash, type Sensitive, type Value } from '../../../values';
import { withoutJumps } from '../frame';
import {
  ascii,
  asIndex,
  CLASSES,
  classOf,
  Constant,
  decline,
  equal,
  inspect,
  isA,
  pairsOf,
  type Range,
  REFERENCE,
  RubyObject,
  RubySymbol,
  sameness,
  SENSITIVE,
  small,
  toS,
} from '../objects';
import { type Block, type Call, type Method, methodsOf } from './declare';

const ALL = `String Symbol Integer Float TrueClass FalseClass NilClass Array Hash Regexp Type ${SENSITIVE}`;

const RESOURCES = `${REFERENCE} Puppet::Parser::Resource`;

/** Of the classes in `ALL`, those that have each method. */
const RESPONDING: ReadonlyMap<string, readonly string[]> = new Map([
  ['each', ['Array', 'Hash']],
  ['empty?', ['String', 'Symbol', 'Array', 'Hash']],
  ['join', ['Array']],
  ['keys', ['Hash']],
  ['unwrap', [SENSITIVE]],
]);

const asClass = (value: Value): Constant =>
  value instanceof Constant ? value : decline('a class that is none');

const divisor = (value: bigint): bigint => value || decline('division by zero');

/** Whether there is only one object with this value. */
const isUnique = (value: Value): boolean =>
  value === null || typeof value === 'boolean' || value instanceof RubySymbol;

export function integersIn({ first, last, excludesLast }: Range, { run }: Call): bigint[] {
  const length = Math.max(0, asIndex(last - first) + (excludesLast ? 0 : 1));
  run.spend(length);
  return Array.from({ length }, (_, index) => first + BigInt(index));
}

export class Proc extends RubyObject {
  constructor(readonly block: Block) {
    super('Proc');
  }
}

export const scalarMethods = (): Method[] => [
  ...methodsOf(`${ALL} ${RESOURCES} MatchData`, {
    reading: {
      'nil?': (self: Value) => self === null,
      '!': (self: Value) => self === null || self === false,
      '==(Any)': (self: Value, other: Value) => equal(self, other),
      '!=(Any)': (self: Value, other: Value) => !equal(self, other),
    },
  }),
  ...methodsOf(`${ALL} ${RESOURCES}`, {
    reading: {
      'is_a? kind_of?(Any)': (self: Value, kind: Value) => isA(self, asClass(kind)),
      'instance_of?(Any)': (self: Value, kind: Value) =>
        isA(self, asClass(kind)) && toS(kind) === classOf(self),
      'eql?(Any)': (self: Value, other: Value) =>
        isUnique(self) || isUnique(other) ? equal(self, other) : sameness(self) === sameness(other),
    },
  }),
  ...methodsOf(ALL, {
    reading: {
      class: (self: Value) =>
        CLASSES.has(classOf(self)) ? new Constant(classOf(self)) : decline('Type#class'),
      to_s: (self: Value) => toS(self),
      inspect: (self: Value) => inspect(self),
      'equal?(Any)': (self: Value, other: Value) =>
        isUnique(self) || isUnique(other) ? equal(self, other) : decline('equal?'),
      'respond_to?(String|Symbol)': (self: Value, name: Value) =>
        RESPONDING.get(toS(name))?.includes(classOf(self)) ?? decline('respond_to?'),
    },
  }),
  ...methodsOf([...CLASSES].map((name) => `${name}.`).join(' '), {
    reading: {
      'to_s name': (self: Constant) => self.name,
      '==(Any)': (self: Value, other: Value) => equal(self, other),
      '!=(Any)': (self: Value, other: Value) => !equal(self, other),
    },
  }),
  ...methodsOf('Integer Float TrueClass FalseClass NilClass Array Hash', {
    reading: { '=~(Regexp)': () => null, '!~(Regexp)': () => true },
  }),
  ...methodsOf('NilClass', { reading: { to_i: () => 0n, to_f: () => 0 }, making: { to_a: () => [] } }),
  ...methodsOf('Symbol', { reading: { to_sym: (self: Value) => self } }),
  ...methodsOf(SENSITIVE, { reading: { unwrap: (self: Sensitive) => self.value } }),
  ...methodsOf('Integer Float', {
    reading: {
      '<(Integer|Float)': (self: number, other: number) => self < other,
      '<=(Integer|Float)': (self: number, other: number) => self <= other,
      '>(Integer|Float)': (self: number, other: number) => self > other,
      '>=(Integer|Float)': (self: number, other: number) => self >= other,
      to_i: (self: bigint | number) => small(typeof self === 'number' ? BigInt(Math.trunc(self)) : self),
    },
  }),
  ...methodsOf('Integer', {
    reading: {
      '+(Integer)': (self: bigint, other: bigint) => small(self + other),
      '-(Integer)': (self: bigint, other: bigint) => small(self - other),
      '*(Integer)': (self: bigint, other: bigint) => small(self * other),
      '/(Integer)': (self: bigint, other: bigint) => small(floorDivide(self, divisor(other))),
      '%(Integer)': (self: bigint, other: bigint) => floorModulo(self, divisor(other)),
      '<<(Integer)': (self: bigint, bits: bigint) =>
        bits > -64n && bits < 64n ? small(self << bits) : decline('a long shift'),
      abs: (self: bigint) => small(self < 0n ? -self : self),
      'zero?': (self: bigint) => self === 0n,
      'times{}': (self: bigint, { block }: Call) => {
        for (let index = 0n; index < self; index++) block(index);
        return self;
      },
    },
  }),
  ...methodsOf('Proc', {
    reading: {
      'call(*)': ({ block }: Proc, args: readonly Value[], { run }: Call) =>
        run.deeper(withoutJumps, () => block(...args)),
    },
  }),
  ...methodsOf('Kernel', {
    reading: {
      'proc{}': (_: Value, { block }: Call) => new Proc(block),
      'String(Any)': (_: Value, value: Value) => toS(value),
      'Integer(Integer|String)': (_: Value, value: bigint | string) =>
        /^(?:0|-?[1-9]\d{0,17})$/.test(ascii(String(value))) ? BigInt(value) : decline('Integer()'),
      'Array(Any)': (_: Value, value: Value, { run }: Call) => {
        if (isArray(value)) return value;
        if (isHash(value)) return run.own(pairsOf(value));
        const isSingle = ALL.split(' ').includes(classOf(value));
        return isSingle ? run.own(value === null ? [] : [value]) : decline('Array()');
      },
      '_(Any)': (_: Value, text: Value) => text,
    },
  }),
];
