import { compareNumbers, floorDivide, floorModulo, truncate } from '../numbers';
import { type ArithmeticOperator, divisionByZero } from '../operators';
import { isNumeric, Timespan, Timestamp, type Numeric, type Value } from '../value';

export type Time = Timespan | Timestamp;

export const SECOND = 1_000_000_000n;

export const isTime = (value: Value): value is Time =>
  value instanceof Timespan || value instanceof Timestamp;

export const wholeSeconds = ({ nanoseconds }: Time): bigint => floorDivide(nanoseconds, SECOND);

export const floatSeconds = ({ nanoseconds }: Time): number => Number(`${nanoseconds}e-9`);

const scale = (amount: bigint, factor: Numeric): bigint =>
  typeof factor === 'bigint' ? amount * factor : truncate(Number(amount) * factor);

export const secondsToNanoseconds = (seconds: Numeric): bigint => scale(SECOND, seconds);

/** A number counts seconds. Against an Integer, a time's fraction of a second is ignored. */
export function compareTimes(left: Value, right: Value): number | undefined {
  const secondsLike = (time: Time, other: Numeric): Numeric =>
    typeof other === 'bigint' ? wholeSeconds(time) : floatSeconds(time);
  if (isTime(left) && isNumeric(right)) return compareNumbers(secondsLike(left, right), right);
  if (isNumeric(left) && isTime(right)) return compareNumbers(left, secondsLike(right, left));
  if (!isTime(left) || !isTime(right) || left.kind !== right.kind) return undefined;
  return compareNumbers(left.nanoseconds, right.nanoseconds);
}

/** Undefined where the operator does not apply. At least one side is a time. */
export function timeArithmetic(
  operator: ArithmeticOperator,
  left: Time | Numeric,
  right: Time | Numeric,
): Value | undefined {
  const nanosecondsOf = (value: Time | Numeric): bigint =>
    isTime(value) ? value.nanoseconds : secondsToNanoseconds(value);
  const stamps = [left, right].filter((side) => side instanceof Timestamp).length;
  if (operator === '+') {
    const sum = nanosecondsOf(left) + nanosecondsOf(right);
    return [new Timespan(sum), new Timestamp(sum)][stamps];
  }
  if (operator === '-') {
    const difference = nanosecondsOf(left) - nanosecondsOf(right);
    if (stamps !== 1) return new Timespan(difference);
    return left instanceof Timestamp ? new Timestamp(difference) : undefined;
  }
  if (stamps > 0) return undefined;
  if (!isTime(left)) return operator === '*' ? timeArithmetic(operator, right, left) : undefined;
  if (isTime(right))
    return operator === '/' ? Number(left.nanoseconds) / Number(nonZero(right.nanoseconds)) : undefined;
  if (operator === '*') return new Timespan(scale(left.nanoseconds, right));
  if (operator === '%')
    return typeof right === 'bigint' ? floorModulo(wholeSeconds(left), nonZero(right)) : undefined;
  if (operator !== '/') return undefined;
  if (typeof right === 'bigint') return new Timespan(floorDivide(left.nanoseconds, nonZero(right)));
  return new Timespan(truncate(Math.floor(Number(left.nanoseconds) / nonZero(right))));
}

function nonZero<Divisor extends Numeric>(divisor: Divisor): Divisor {
  if (Number(divisor) === 0) throw divisionByZero();
  return divisor;
}
