import { once } from '../../../src-shared/once';
import { PuppetError } from '../error';
import { parseSignature, selectOverload } from '../signature';
import { unaliased } from '../types/alias';
import { RICH_DATA } from '../types/core';
import { isInstance } from '../types/instance';
import { assertInstance } from '../types/mismatch';
import { parseType, type TypeResolver } from '../types/parse-type';
import { fitsSize } from '../types/size';
import { TupleType, type InitType, type Type } from '../types/type';
import { typeToString } from '../types/type-text';
import { isArray, isHash, type Value } from '../value';
import { collectionConstructors } from './collection-constructors';
import { cannotConvert, type Constructor } from './constructor';
import { newObject } from './new-object';
import { numberConstructors } from './number-constructors';
import { richConstructors } from './rich-constructors';

const constructorsByKind = once((): Readonly<Record<string, readonly Constructor[]>> => ({
  ...numberConstructors(),
  ...collectionConstructors(),
  ...richConstructors(),
}));

function constructorsOf(type: Type): readonly Constructor[] {
  const found = constructorsByKind()[unaliased(type).kind];
  if (found) return found;
  throw new PuppetError(
    'bad-conversion',
    `Creation of new instance of type '${typeToString(type)}' is not supported`,
  );
}

/** `type.new(...args)`. `resolve` finds the names in `Type('My::Alias')`. */
export function newInstance(type: Type, args: readonly Value[], resolve?: TypeResolver): Value {
  const [first = null] = args;
  if (type.kind === 'Init' && type.type)
    return newInstance(type.type, initArguments(type, type.type, args), resolve);
  if (args.length === 1 && isInstance(type, first)) return first;
  const made = construct(type, args, resolve);
  assertInstance(`The converted value from ${typeToString(type)}.new()`, type, made);
  return made;
}

function construct(given: Type, args: readonly Value[], resolve: TypeResolver | undefined): Value {
  const type = unaliased(given);
  const [first = null] = args;
  if ((type.kind === 'Optional' || type.kind === 'NotUndef') && type.type)
    return construct(type.type, args, resolve);
  if (type.kind === 'Object') return newObject(type, args);
  const constructors: readonly Constructor[] =
    type.kind === 'Type'
      ? [{ signature: '(String[1] $text)', make: (text: string) => parseType(text, resolve) }]
      : constructorsOf(type);
  const takesFirst = constructors.some(({ signature }) => {
    const [parameter] = parseSignature(signature).parameters;
    return parameter !== undefined && isInstance(parameter.type, first);
  });
  if (args.length > 0 && !takesFirst && !isHash(first)) throw cannotConvert(first, type.kind);
  return selectOverload(`${type.kind}.new`, constructors, args).make(...(args as never[]));
}

/** An array stands for the whole argument list, unless it is fit to be the only argument. */
function initArguments(init: InitType, target: Type, args: readonly Value[]): readonly Value[] {
  const [value] = args;
  if (value === undefined || args.length > 1)
    throw new PuppetError('bad-arguments', "'Init.new' expects 1 argument");
  if (init.args.length > 0) return [value, ...init.args];
  const isSingle = initAlternatives(init).some((type) => type.kind !== 'Tuple' && isInstance(type, value));
  return isArray(value) && !isSingle ? value : [value];
}

/** The types whose instances are instances of an Init type: first arguments, and whole argument lists. */
export function initAlternatives({ type, args }: InitType): Type[] {
  if (!type) return [RICH_DATA];
  const signatures = constructorsOf(type).map(({ signature }) => parseSignature(signature));
  const alternatives = signatures.flatMap(({ parameters, arity }) => {
    const types = parameters.map((parameter) => parameter.type);
    const takesOthers =
      fitsSize(arity, args.length + 1) && isInstance(new TupleType(types.slice(1, args.length + 1)), args);
    const lists = args.length === 0 && arity.max > 1 ? [new TupleType(types, arity)] : [];
    return [...(takesOthers ? types.slice(0, 1) : []), ...lists];
  });
  return [type, ...alternatives];
}
