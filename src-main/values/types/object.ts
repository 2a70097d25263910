import { strictEquals } from '../compare';
import { PuppetError } from '../error';
import { partsOfUri } from '../uri';
import { DEFAULT, Deferred, isArray, isHash, PuppetHash, PuppetObject, Uri, type Value } from '../value';
import { unaliased } from './alias';
import { isAssignable } from './assignable';
import { DEFERRED, ERROR, optional } from './core';
import { generalize, inferType } from './infer';
import { assertInstance } from './mismatch';
import { builtInType } from './parse-type';
import { isType, ObjectType, TypeSetType, type Attribute, type ObjectDefinition, type Type } from './type';

const MEMBER_NAME = 'Pattern[/\\A[a-z_]\\w*\\z/]';

const OBJECT_INITIALIZER = `Struct[{
  Optional[name] => String[1],
  Optional[parent] => Type,
  Optional[type_parameters] => Hash[${MEMBER_NAME}, Variant[Type, Hash]],
  Optional[attributes] => Hash[${MEMBER_NAME}, Variant[Type, Struct[{
    'type' => Type,
    Optional[final] => Boolean,
    Optional[override] => Boolean,
    Optional[kind] => Enum[constant, derived, given_or_derived, reference],
    value => Any,
    Optional[annotations] => Hash,
  }]]],
  Optional[constants] => Hash[${MEMBER_NAME}, Any],
  Optional[functions] => Hash[String, NotUndef],
  Optional[equality] => Variant[String, Array[String]],
  Optional[equality_include_type] => Boolean,
  Optional[checks] => Any,
  Optional[annotations] => Hash,
}]`;

const fault = (message: string): PuppetError => new PuppetError('bad-type', message);

function sectionOf(init: PuppetHash, key: string): [string, Value][] {
  const section = init.get(key);
  return isHash(section) ? section.entries().map(([name, held]) => [String(name), held]) : [];
}

/** `init` gives the hash between the brackets of `Object[...]`. It is asked for on first use. */
export function defineObjectType(name: string | null, init: () => PuppetHash): ObjectType {
  let defining = false;
  return new ObjectType(name, () => {
    if (defining) throw fault(`The Object type '${name}' inherits from itself`);
    defining = true;
    try {
      return readDefinition(name ?? 'Object', init());
    } finally {
      defining = false;
    }
  });
}

function readDefinition(label: string, init: PuppetHash): ObjectDefinition {
  assertInstance(`The definition of ${label}`, builtInType(OBJECT_INITIALIZER), init);
  const parent = parentOf(init);
  const inherited = parent?.definition;
  const attributes = new Map(inherited?.attributes.map((attribute) => [attribute.name, attribute]));
  const constants = sectionOf(init, 'constants').map(([name, value]): [string, Value] => {
    const type = generalize(inferType(value));
    return [name, PuppetHash.of({ type, value, kind: 'constant', override: attributes.has(name) })];
  });
  const own = [...sectionOf(init, 'attributes'), ...constants].map(([name, spec]) => {
    const attribute = readAttribute(`${label}[${name}]`, name, spec, attributes.get(name));
    attributes.set(name, attribute);
    return attribute;
  });
  const typeParameters = new Map(inherited?.typeParameters);
  for (const [name, spec] of sectionOf(init, 'type_parameters')) {
    const type = isHash(spec) ? spec.get('type') : spec;
    if (isType(type)) typeParameters.set(name, optional(type));
  }
  const equality = [...(inherited?.equality ?? []), ...readEquality(label, init, own, attributes)];
  return { parent, attributes: [...attributes.values()], equality, typeParameters };
}

function parentOf(init: PuppetHash): ObjectType | null {
  const given = init.get('parent');
  const parent = isType(given) ? unaliased(given) : null;
  if (parent?.kind === 'TypeReference') throw fault(`The parent type '${parent.text}' is unknown`);
  return parent?.kind === 'Object' ? parent : null;
}

const ATTRIBUTE_KINDS = ['constant', 'derived', 'given_or_derived', 'reference'] as const;

function readAttribute(
  label: string,
  name: string,
  spec: Value,
  inherited: Attribute | undefined,
): Attribute {
  const fields = isHash(spec) ? spec : PuppetHash.of({ type: spec });
  const type = fields.get('type');
  if (!isType(type)) throw fault(`The attribute ${label} needs a type`);
  const kind = ATTRIBUTE_KINDS.find((each) => each === fields.get('kind')) ?? null;
  const value = !isHash(spec) && type.kind === 'Optional' ? null : fields.get('value');
  if (value === undefined && kind === 'constant') throw fault(`The constant ${label} requires a value`);
  if (value !== undefined && kind?.endsWith('derived'))
    throw fault(`The derived attribute ${label} cannot have a value`);
  if (value !== undefined && value !== DEFAULT) assertInstance(`The value of ${label}`, type, value);
  const overrides = fields.get('override') === true;
  if (overrides !== (inherited !== undefined)) {
    throw fault(`The attribute ${label} ${overrides ? 'has nothing to override' : 'needs override => true'}`);
  }
  if (inherited?.final && !(kind === 'constant' && inherited.kind === 'constant')) {
    throw fault(`The attribute ${label} overrides one that is final`);
  }
  if (inherited && !isAssignable(inherited.type, type)) {
    throw fault(`The attribute ${label} has a type that does not match the one it overrides`);
  }
  return { name, type, kind, value, final: kind === 'constant' || fields.get('final') === true };
}

function readEquality(
  label: string,
  init: PuppetHash,
  own: readonly Attribute[],
  all: ReadonlyMap<string, Attribute>,
): string[] {
  const given = init.get('equality');
  if (given === undefined) return own.filter(({ kind }) => kind !== 'constant').map(({ name }) => name);
  const names = (isArray(given) ? given : [given]).map(String);
  const stray = names.find((name) => (all.has(name) ? all.get(name)?.kind === 'constant' : true));
  if (stray) throw fault(`The equality of ${label} names '${stray}', which is not one of its attributes`);
  return names;
}

/** The members of `types` must already be types. */
export function defineTypeSet(name: string | null, init: PuppetHash): TypeSetType {
  const members = sectionOf(init, 'types').map(([member, held]): [string, Type] => {
    if (isType(held)) return [member.toLowerCase(), held];
    if (!isHash(held)) throw fault(`The member '${member}' of a TypeSet must be a type`);
    return [member.toLowerCase(), defineObjectType(`${name}::${member}`, () => held)];
  });
  return new TypeSetType(name, new Map(members));
}

export const constrain = (type: ObjectType, constraints: PuppetHash | null): ObjectType =>
  new ObjectType(type.name, () => type.definition, constraints);

/** To the type system a Deferred is an object like any other. */
export function asObject(value: Deferred | PuppetObject): PuppetObject;
export function asObject(value: Value): PuppetObject | undefined;
export function asObject(value: Value): PuppetObject | undefined {
  if (!(value instanceof Deferred)) return value instanceof PuppetObject ? value : undefined;
  return new PuppetObject(
    DEFERRED,
    new Map(Object.entries({ name: value.name, arguments: value.givenArgs })),
  );
}

/** The attributes that are given when an instance is made. */
export const initAttributes = (type: ObjectType): Attribute[] =>
  type.definition.attributes.filter(({ kind }) => kind !== 'constant' && kind !== 'derived');

/** The attributes that do not have their default value. */
export function initHashOf({ type, attributes }: PuppetObject): PuppetHash {
  const init = new PuppetHash();
  for (const { name, value: fallback } of initAttributes(type)) {
    const value = attributes.get(name) ?? null;
    if (fallback === undefined || !strictEquals(value, fallback)) init.set(name, value);
  }
  return init;
}

/** What `$value.name` gives, or undefined where that is a function call instead. */
export function attributeOf(value: Value, name: string): Value | undefined {
  if (value instanceof Uri) return partsOfUri(value).get(name);
  const object = asObject(value);
  return object?.attributes.get(object.type === ERROR && name === 'message' ? 'msg' : name);
}
