import {
  assertInstance,
  formatTimespan,
  formatTimestamp,
  generalize,
  inferDetailedType,
  inferType,
  isInstance,
  newInstance,
  parseType,
  Timestamp,
  unaliased,
  type Type,
  type Value,
} from '../../values';
import type { Block, CallContext } from '../context';
import { passTo } from './blocks';
import { builtin, contextual, contextualWithBlock, overload, type Builtin } from './declare';
import { admitInString } from './inspection';

const now = ({ clock }: CallContext): Timestamp =>
  new Timestamp(BigInt(Math.round(clock.now())) * 1_000_000n);

function create(context: CallContext, type: Type, args: readonly Value[]): Value {
  if (unaliased(type).kind === 'String') admitInString(context, args);
  const isNow = args.length === 0 && unaliased(type).kind === 'Timestamp';
  return newInstance(type, isNow ? [now(context)] : args, (name) => context.code.resolveType(name));
}

function callNew(context: CallContext, block: Block | undefined, type: Type, ...args: Value[]): Value {
  const made = create(context, type, args);
  // Puppet skips the lambda when there was nothing to convert.
  return args.length === 1 && made === args[0] ? made : passTo(block, made);
}

function assertType(
  context: CallContext,
  block: Block | undefined,
  expected: Type | string,
  value: Value,
): Value {
  const type =
    typeof expected === 'string'
      ? parseType(expected, (name) => context.code.resolveDataType(name))
      : expected;
  if (block && !isInstance(type, value)) return block.call([type, inferDetailedType(value)]);
  assertInstance('assert_type():', type, value);
  return value;
}

function typeOf(value: Value, detail = 'detailed'): Type {
  if (detail === 'detailed') return inferDetailedType(value);
  return detail === 'reduced' ? inferType(value) : generalize(inferType(value));
}

export const TYPE_FUNCTIONS: readonly Builtin[] = [
  builtin(
    'new',
    "Makes a value of a type from other values; Integer('42') is short for new(Integer, '42').",
    [contextualWithBlock('(Type $type, Any *$arguments, &block?) >> Any', callNew)],
  ),
  builtin('convert_to', 'Converts a value to a type, as new does, in a form that suits a chain of calls.', [
    contextualWithBlock(
      '(Any $value, Type $type, Any *$arguments, &block(1)?) >> Any',
      (context, block: Block | undefined, value: Value, type: Type, ...args: Value[]) =>
        passTo(block, create(context, type, [value, ...args])),
    ),
  ]),
  builtin('type', 'Gives the type of a value, in more or less detail.', [
    overload('(Any $value, Enum[detailed, reduced, generalized] $detail?) >> Type', typeOf),
  ]),
  builtin(
    'assert_type',
    'Gives a value back if it is of a type. Otherwise it fails, or gives what a lambda does.',
    [contextualWithBlock('(Variant[Type, String] $type, Any $value, &block(2)?) >> Any', assertType)],
  ),
  builtin('strftime', 'Writes a Timestamp, a Timespan or the present time in a format.', [
    overload('(Timespan $time, String $format) >> String', formatTimespan),
    overload('(Timestamp $time, String $format, String $timezone?) >> String', formatTimestamp),
    contextual('(String $format, String $timezone?) >> String', (context, format: string, zone?: string) =>
      formatTimestamp(now(context), format, zone),
    ),
  ]),
];
