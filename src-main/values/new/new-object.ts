import { PuppetError } from '../error';
import { isInstance } from '../types/instance';
import { assertInstance } from '../types/mismatch';
import { constrain, initAttributes } from '../types/object';
import { describeSize, fitsSize } from '../types/size';
import { StructType, type ObjectType } from '../types/type';
import { Deferred, isArray, isHash, PuppetHash, PuppetObject, type Value } from '../value';

/** The attributes come in one hash, or in order with the required ones first. */
export function newObject(type: ObjectType, args: readonly Value[]): Value {
  const given = namedArguments(type, args);
  const attributes = new Map(
    type.definition.attributes.map(({ name, value }) => [
      name,
      (given.has(name) ? given.get(name) : value) ?? null,
    ]),
  );
  if (type.name !== 'Deferred')
    return new PuppetObject(type.constraints ? constrain(type, null) : type, attributes);
  const deferredArgs = attributes.get('arguments');
  return new Deferred(String(attributes.get('name')), isArray(deferredArgs) ? deferredArgs : null);
}

function namedArguments(type: ObjectType, args: readonly Value[]): PuppetHash {
  const subject = `'${type.name ?? 'Object'}.new'`;
  const members = initAttributes(type).map(({ name, type, value }) => ({
    name,
    type,
    optional: value !== undefined,
  }));
  const struct = new StructType(members);
  const required = members.filter(({ optional }) => !optional);
  const ordered = [...required, ...members.filter(({ optional }) => optional)];
  const [first] = args;
  if (args.length === 1 && isHash(first)) {
    const couldBePositional =
      required.length <= 1 && ordered[0] !== undefined && isInstance(ordered[0].type, first);
    if (!couldBePositional) assertInstance(subject, struct, first);
    if (isInstance(struct, first)) return first;
  }
  const arity = { min: required.length, max: members.length };
  if (!fitsSize(arity, args.length)) {
    throw new PuppetError(
      'bad-arguments',
      `${subject} expects ${describeSize(arity)} arguments, got ${args.length}`,
    );
  }
  return new PuppetHash(
    ordered.slice(0, args.length).map(({ name, type }, index) => {
      assertInstance(`${subject} parameter '${name}'`, type, args[index] ?? null, name);
      return [name, args[index] ?? null];
    }),
  );
}
