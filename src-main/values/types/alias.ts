import { PuppetError } from '../error';
import { normalize } from './normalize';
import { TypeReference, type AliasType, type Type } from './type';

const definitions = new WeakMap<AliasType, Type>();

/** The right-hand side of an alias, simplified as Puppet simplifies it. */
export function definitionOf(alias: AliasType): Type {
  const known = definitions.get(alias);
  if (known) return known;
  // Evaluating and simplifying may both ask about this very alias.
  definitions.set(alias, new TypeReference(alias.name));
  try {
    const definition = normalize(alias.aliased);
    definitions.set(alias, definition);
    return definition;
  } catch (error) {
    definitions.delete(alias);
    throw error;
  }
}

const endless = (alias: AliasType): PuppetError =>
  new PuppetError(
    'bad-type',
    `Type alias '${alias.name}' cannot be resolved to a real type: it is defined only in terms of itself`,
  );

/** Follows aliases until it reaches another kind of type. */
export function unaliased(type: Type): Exclude<Type, AliasType> {
  const seen: Type[] = [];
  let current = type;
  while (current.kind === 'Alias') {
    if (seen.includes(current)) throw endless(current);
    seen.push(current);
    current = definitionOf(current);
  }
  return current;
}

/** Evaluates the definition now, and rejects one such as `type A = Variant[A]`. */
export function checkAlias(alias: AliasType): void {
  const seen = new Set<Type>();
  const reachesRealType = (type: Type): boolean => {
    if (seen.has(type)) return false;
    seen.add(type);
    if (type.kind === 'Alias') return reachesRealType(definitionOf(type));
    return type.kind !== 'Variant' || type.types.some(reachesRealType);
  };
  if (!reachesRealType(alias)) throw endless(alias);
}
