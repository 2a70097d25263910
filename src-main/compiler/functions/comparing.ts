import {
  compareNumbers,
  compareText,
  isArray,
  isNumeric,
  leadingFloat,
  naturalOrder,
  orderOf,
  PuppetError,
  requireUtf8,
  rubyToS,
  typeNameOf,
  type Value,
} from '../../values';
import type { Block } from '../context';
import { comparator } from './collections';
import { builtin, overload, withBlock, type Builtin } from './declare';

/** Values with no order of their own are compared by their text, and as numbers if both look like one. */
function looseOrder(left: Value, right: Value): number {
  const [one, other] = [rubyToS(left), rubyToS(right)];
  const looksNumeric = [one, other].every((text) => /^-?\d+(?:[._eE]\d+)?$/.test(text));
  return looksNumeric ? compareNumbers(leadingFloat(one), leadingFloat(other)) : compareText(one, other);
}

/** `orderedTypes` names the types, besides numbers, whose own order is used. */
export function minAndMax(orderedTypes: readonly string[]): Builtin[] {
  const hasOwnOrder = (values: readonly Value[]): boolean =>
    values.every(isNumeric) ||
    orderedTypes.some((name) => values.every((value) => typeNameOf(value) === name));
  const extreme = (name: string, direction: 1 | -1, adjective: string): Builtin => {
    const pick = (block: Block | undefined, ...args: Value[]): Value => {
      const values = args.length === 1 && isArray(args[0]) ? args[0] : args;
      if (values.length === 0 && block) return null;
      if (values.length === 0) throw new PuppetError('bad-arguments', `'${name}' needs at least one value`);
      const order = block || hasOwnOrder(values) ? comparator(block) : looseOrder;
      return values.reduce((best, value) => (order(value, best) * direction > 0 ? value : best));
    };
    const doc = `Picks the ${adjective} of its arguments or of one array, optionally by a comparing lambda.`;
    return builtin(name, doc, [withBlock('(Any *$values, &block(2)?) >> Any', pick)]);
  };
  return [extreme('min', -1, 'smallest'), extreme('max', 1, 'largest')];
}

const piecesOf = (version: string): string[] => version.match(/[-.]|\d+|[^-.\d]+/g) ?? [];

function comparePieces(one: string, other: string): number {
  for (const separator of ['-', '.']) {
    if (one === separator || other === separator) return one === separator ? -1 : 1;
  }
  const areNumbers = /^[1-9]/.test(one) && /^[1-9]/.test(other);
  return areNumbers
    ? compareNumbers(BigInt(one), BigInt(other))
    : compareText(one.toUpperCase(), other.toUpperCase());
}

function versioncmp(left: string, right: string, ignoreTrailingZeros = false): bigint {
  const trimmed = (version: string): string =>
    ignoreTrailingZeros ? version.replace(/-+$/, '').replace(/^([^-]*?)[.0]+(?=-|$)/, '$1') : version;
  const [one, other] = [
    trimmed(requireUtf8(left, "'versioncmp'")),
    trimmed(requireUtf8(right, "'versioncmp'")),
  ];
  const theirs = piecesOf(other);
  for (const [index, piece] of piecesOf(one).entries()) {
    const counterpart = theirs[index] ?? piece;
    if (piece !== counterpart) return BigInt(comparePieces(piece, counterpart));
  }
  return BigInt(compareText(one, other));
}

export const VERSIONCMP = builtin(
  'versioncmp',
  'Gives -1, 0 or 1 as one version is before, the same as or after another.',
  [overload('(String $left, String $right, Boolean $ignore_trailing_zeroes?) >> Integer[-1, 1]', versioncmp)],
);

const ORDERED = 'Variant[Numeric, SemVer, Timespan, Timestamp]';

export const COMPARE = builtin(
  'compare',
  'Gives -1, 0 or 1 as one value is less than, equal to or more than another.',
  [
    overload(
      '(String $left, String $right, Boolean $ignore_case?) >> Integer[-1, 1]',
      (left: string, right: string, ignoreCase = true) =>
        BigInt(ignoreCase ? orderOf(left, right) : (naturalOrder(left, right) ?? 0)),
    ),
    overload(`(${ORDERED} $left, ${ORDERED} $right) >> Integer[-1, 1]`, (left: Value, right: Value) =>
      BigInt(orderOf(left, right)),
    ),
  ],
);
