import { PuppetError } from '../error';
import { excerpt } from '../text';
import { DEFAULT, isHash, type PuppetHash, type Value } from '../value';
import { nameOfType } from './core';
import { typeNameOf } from './infer';
import { describeSize, fitsSize } from './size';
import { isType, TupleType, type Size, type Type } from './type';

/** The values between the brackets of one type, with the checks that all types share. */
export class Parameters {
  constructor(
    private readonly base: Type,
    readonly values: readonly Value[],
  ) {}

  fault(problem: string): PuppetError {
    return new PuppetError('bad-type', `${nameOfType(this.base)}[] ${problem}`);
  }

  wrong(expected: string, given: Value): PuppetError {
    return this.fault(`expects ${expected}, got ${typeNameOf(given)}`);
  }

  counted(min: number, max = min): this {
    if (fitsSize({ min, max }, this.values.length)) return this;
    throw this.fault(
      `takes ${describeSize({ min, max })} parameter${max === 1 ? '' : 's'}, got ${this.values.length}`,
    );
  }

  slice(start: number, end?: number): Parameters {
    return new Parameters(this.base, this.values.slice(start, end));
  }

  at(index: number): Value {
    return this.values.at(index) ?? null;
  }

  only(): Value {
    return this.counted(1).at(0);
  }

  type(value: Value): Type {
    if (!isType(value)) throw this.wrong('a type', value);
    return value;
  }

  types(): Type[] {
    return this.values.map((value) => this.type(value));
  }

  strings(): string[] {
    return this.values.map((value) => {
      if (typeof value !== 'string') throw this.wrong('a String', value);
      return value;
    });
  }

  hash(): PuppetHash {
    const value = this.only();
    if (!isHash(value)) throw this.wrong('a Hash', value);
    return value;
  }

  /** One or two bounds, either of which may be `default`. */
  range(read: (bound: Value) => bigint | number): [bigint | number, bigint | number] {
    const [lower = DEFAULT, upper = DEFAULT] = this.counted(1, 2).values;
    const from = lower === DEFAULT ? -Infinity : read(lower);
    const to = upper === DEFAULT ? Infinity : read(upper);
    if (from > to)
      throw this.fault(`has its lower bound ${excerpt(lower)} above its upper bound ${excerpt(upper)}`);
    return [from, to];
  }

  integerRange(): [bigint | number, bigint | number] {
    return this.range((bound) => {
      if (typeof bound !== 'bigint') throw this.wrong('an Integer or default', bound);
      return bound;
    });
  }

  size(): Size | null {
    if (this.values.length === 0) return null;
    const first = this.at(0);
    const isRangeType = this.values.length === 1 && isType(first) && first.kind === 'Integer';
    const [min, max] = isRangeType ? [first.from, first.to] : this.integerRange();
    return { min: Math.max(0, Number(min)), max: Math.max(0, Number(max)) };
  }

  /** Types followed by up to two bounds. */
  tuple(): TupleType {
    const isBound = (value: Value): boolean => typeof value === 'bigint' || value === DEFAULT;
    const end = Math.max(this.values.findLastIndex((value) => !isBound(value)) + 1, this.values.length - 2);
    return new TupleType(this.slice(0, end).types(), this.slice(end).size());
  }
}
