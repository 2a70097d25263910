/** Types that refer to nothing of the compile that made them, so that later compiles can use the same objects. */
import { CORE_TYPES } from './core';
import type { TypeResolver } from './parse-type';
import { ResourceType, type Type } from './type';

const lasting = new WeakSet<Type>(CORE_TYPES);

export const isLasting = (type: Type): boolean => type instanceof ResourceType || lasting.has(type);

const isSame = (one: Type | undefined, other: Type | undefined): boolean =>
  one === other ||
  (one instanceof ResourceType && other instanceof ResourceType && one.typeName === other.typeName);

/** What was made from literals and the names of types. It holds wherever those names mean the same. */
export class MadeFromTypes<Made> {
  private constructor(
    readonly made: Made,
    private readonly meanings: ReadonlyMap<string, Type | undefined>,
  ) {}

  /** Undefined unless all the meanings are lasting. `made` must not call its resolver any more. */
  static of<Made>(
    made: Made,
    meanings: ReadonlyMap<string, Type | undefined>,
  ): MadeFromTypes<Made> | undefined {
    for (const type of meanings.values()) if (type && !isLasting(type)) return undefined;
    return new MadeFromTypes(made, meanings);
  }

  /** The same, for a type. */
  static ofType(
    type: Type,
    meanings: ReadonlyMap<string, Type | undefined>,
  ): MadeFromTypes<Type> | undefined {
    const kept = MadeFromTypes.of(type, meanings);
    if (kept) lasting.add(type);
    return kept;
  }

  /** Asks for the names in the order in which making it did, and no further than the first that differs. */
  holdsFor(resolve: TypeResolver): boolean {
    for (const [name, type] of this.meanings) if (!isSame(type, resolve(name))) return false;
    return true;
  }
}

/** A resolver that notes its answers in `meanings`. */
export const noting =
  (resolve: TypeResolver, meanings: Map<string, Type | undefined>): TypeResolver =>
  (name) => {
    const type = resolve(name);
    meanings.set(name, type);
    return type;
  };
