/** Ruby's `inspect` of a type or a time shows the object's address and fields, which Catwalk cannot know. */
import { isArray, isHash, isRich, isType, partsOf, type Value } from '../../values';
import type { CallContext } from '../context';
import { inexactAt } from '../inexact';
import { flatten } from '../catalog/references';
import type { Builtin } from './declare';

const isTime = (value: Value): boolean =>
  isRich(value) && (value.kind === 'timestamp' || value.kind === 'timespan');

function admitInspection(
  context: CallContext,
  values: readonly Value[],
  test: (part: Value) => boolean,
): void {
  if (values.length > 0 && [...partsOf(values)].some(test))
    context.unknown(inexactAt(context.span, "This prints a type or a time with Ruby's inspect"), null);
}

const isCollection = (value: Value): boolean => isArray(value) || isHash(value);

/** For `String(value, format)`, which has rules of its own for types. */
export function admitInString(context: CallContext, [value = null, format]: readonly Value[]): void {
  if (isCollection(value) || (typeof format === 'string' && format.endsWith('p')))
    admitInspection(context, [value], isTime);
}

const admitting =
  (inspected: (args: readonly Value[]) => readonly Value[], test: (part: Value) => boolean) =>
  (declared: Builtin): Builtin => ({
    ...declared,
    call(context, args, block) {
      admitInspection(context, inspected(args), test);
      return declared.call(context, args, block);
    },
  });

/** Times reach `sprintf` as text. */
export const admittingInSprintf = admitting(([format, ...args]) => {
  if (typeof format !== 'string') return [];
  const [first] = args;
  const values = isHash(first) && /%[^a-z%]*[<{]/i.test(format) ? [...first.values()] : args;
  return /%[^a-z%]*p/i.test(format) ? values : values.filter(isCollection);
}, isType);

export const admittingInJoin = admitting(
  ([values]) => (isArray(values) ? flatten(values).filter(isHash) : []),
  (part) => isType(part) || isTime(part),
);
