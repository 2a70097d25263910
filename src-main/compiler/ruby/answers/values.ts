/** Questions about values and data types, which only the compiler understands. */
import { parseHocon } from '../../../hiera';
import { SourceFile } from '../../../language';
import type { Fields } from '../../../ruby/sandbox';
import {
  describeMismatch,
  initAttributes,
  isAssignable,
  isIn,
  isInstance,
  isType,
  newInstance,
  orderOf,
  parseType,
  PuppetError,
  rubyToS,
  serialOf,
  strictEquals,
  toOrderedJson,
  typeNameOf,
  type Type,
} from '../../../values';
import { writeOrderedJson } from '../../../../src-shared/json';
import { backendOf, lookupContextMethod } from '../../lookup/backend-object';
import type { Answers } from '../bridge';
import { rubyBlock } from './scope';

function typeIn(fields: Fields): Type {
  const value = fields.value();
  if (!isType(value))
    throw new PuppetError('ruby-error', `A data type was expected, not ${typeNameOf(value)}.`);
  return value;
}

export const VALUE_ANSWERS: Answers = {
  same: (fields) => fields.value(),
  text: (fields) => rubyToS(fields.value()),
  json: (fields) => writeOrderedJson(toOrderedJson(fields.value())),
  'parse-hocon': (fields) => parseHocon(new SourceFile('', fields.string())).value,
  'equal?': (fields) => strictEquals(fields.value(), fields.value()),
  compare: (fields) => BigInt(Math.sign(orderOf(fields.value(), fields.value()))),
  /** Providers ask this as they load. As a `call` it would keep their session from being replayed. */
  versioncmp: (fields, { context }) => context.call('versioncmp', fields.array()),
  'in?': (fields) => Boolean(isIn(fields.value(), fields.value())),
  new: (fields) => newInstance(parseType(fields.string()), fields.array()),

  'parse-type': (fields, { context }) => parseType(fields.string(), (name) => context.code.resolveType(name)),
  'instance?': (fields) => isInstance(typeIn(fields), fields.value()),
  'assignable?': (fields) => isAssignable(typeIn(fields), typeIn(fields)),
  mismatch: (fields) => describeMismatch(typeIn(fields), fields.value()),
  'attribute-names'(fields, { context }) {
    const type = context.code.resolveType(fields.string());
    return type?.kind === 'Object' ? initAttributes(type).map(({ name }) => name) : [];
  },
  /** The same for every lookup context that shares one cache. */
  'cache-number'(fields) {
    const backend = backendOf(fields.value());
    return backend ? serialOf(backend.cache) : null;
  },
  'call-method'(fields, bridge) {
    const [receiver, name] = [fields.value(), fields.string()];
    const method = lookupContextMethod(receiver, name);
    if (!method)
      throw new PuppetError(
        'unsupported',
        `Catwalk has no stand-in for '${name}' on ${typeNameOf(receiver)}.`,
      );
    return method.call(bridge.context, fields.array(), rubyBlock(fields, bridge));
  },
};
