import type { ArithmeticOperator, FloatLiteral, IntegerLiteral } from '../../language/ast';
import {
  access,
  arithmetic,
  caseMatch,
  compareOp,
  equals,
  interpolate,
  isArray,
  isIn,
  isTruthy,
  matchOp,
  negate,
  type Matched,
  type Value,
} from '../../values';

export type OrderingOperator = '<' | '<=' | '>' | '>=';

/** Told when a string is taken as a number. */
export type OnCoercion = (text: string) => void;

/** What the operators do. Each of a dialect's two kinds of `values` has one of these. */
export interface ValueRules {
  number(literal: IntegerLiteral | FloatLiteral): Value;
  isTrue(value: Value): boolean;
  toText(value: Value): string;
  equals(left: Value, right: Value): boolean;
  compare(operator: OrderingOperator, left: Value, right: Value): boolean;
  arithmetic(operator: ArithmeticOperator, left: Value, right: Value, onCoercion: OnCoercion): Value;
  negate(value: Value, onCoercion: OnCoercion): Value;
  isIn(needle: Value, haystack: Value): Matched;
  /** `=~`. */
  match(value: Value, pattern: Value): Matched;
  /** An option of a `case` or selector. */
  caseMatch(value: Value, pattern: Value): Matched;
  access(target: Value, keys: readonly Value[], onCoercion: OnCoercion): Value;
  /** A collector's `==`, which also looks inside a parameter that is an array, and the opposite of its `!=`. */
  queryFinds(parameter: Value, wanted: Value): boolean;
  queryEquals(parameter: Value, wanted: Value): boolean;
  /** What a function receives for an argument. */
  argument(value: Value): Value;
  /** Takes in a value that a cache may hold too, such as Hiera data. */
  adopt(value: Value): Value;
}

export const TYPED_RULES: ValueRules = {
  number: (literal) => literal.value,
  isTrue: isTruthy,
  toText: interpolate,
  equals,
  compare: compareOp,
  arithmetic,
  negate,
  isIn,
  match: matchOp,
  caseMatch,
  access,
  queryFinds: (parameter, wanted) =>
    isArray(parameter) ? Boolean(isIn(wanted, parameter)) : equals(parameter, wanted),
  queryEquals: equals,
  argument: (value) => value,
  adopt: (value) => value,
};
