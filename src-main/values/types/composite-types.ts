import type { Value } from '../value';
import { PuppetType, setParts, sizeParts, type Size } from './base-type';
import type { Type } from './type';

export class CollectionType extends PuppetType {
  readonly kind = 'Collection';

  constructor(readonly size: Size | null = null) {
    super();
  }

  protected parts(): Value {
    return sizeParts(this.size);
  }
}

export class ArrayType extends PuppetType {
  readonly kind = 'Array';

  constructor(
    readonly element: Type,
    readonly size: Size | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.element, sizeParts(this.size)];
  }
}

export class HashType extends PuppetType {
  readonly kind = 'Hash';

  constructor(
    readonly key: Type,
    readonly value: Type,
    readonly size: Size | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.key, this.value, sizeParts(this.size)];
  }
}

/** With a `size` beyond its types, the last type repeats. */
export class TupleType extends PuppetType {
  readonly kind = 'Tuple';

  constructor(
    readonly types: readonly Type[],
    readonly size: Size | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.types, sizeParts(this.size)];
  }
}

export interface StructMember {
  readonly name: string;
  /** Whether the key may be left out. */
  readonly optional: boolean;
  readonly type: Type;
}

export class StructType extends PuppetType {
  readonly kind = 'Struct';

  constructor(readonly members: readonly StructMember[]) {
    super();
  }

  protected parts(): Value {
    return this.members.map(({ name, optional, type }) => [name, optional, type]);
  }
}

export class VariantType extends PuppetType {
  readonly kind = 'Variant';

  constructor(readonly types: readonly Type[]) {
    super();
  }

  protected parts(): Value {
    return setParts(this.types);
  }
}

/** The types whose only parameter is another type. */
export class WrapperType extends PuppetType {
  constructor(
    readonly kind: 'Optional' | 'NotUndef' | 'Type' | 'Sensitive' | 'Iterable' | 'Iterator',
    readonly type: Type | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return this.type;
  }
}

export class CallableType extends PuppetType {
  readonly kind = 'Callable';

  constructor(
    readonly parameters: TupleType | null = null,
    readonly block: Type | null = null,
    readonly returns: Type | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.parameters, this.block, this.returns];
  }
}

/** The values from which `type.new(value, *args)` can make an instance. */
export class InitType extends PuppetType {
  readonly kind = 'Init';

  constructor(
    readonly type: Type | null = null,
    readonly args: readonly Value[] = [],
  ) {
    super();
  }

  protected parts(): Value {
    return [this.type, this.args];
  }
}

export class RuntimeType extends PuppetType {
  readonly kind = 'Runtime';

  constructor(
    readonly runtime: string | null = null,
    readonly name: Value = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.runtime, this.name];
  }
}
