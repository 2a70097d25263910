import type { PuppetHash, Value } from '../value';
import { PuppetType } from './base-type';
import type { Type } from './type';

const CAPITALIZED = /^[A-Z][a-z\d_]*(?:::[A-Z][a-z\d_]*)*$/;

/** `apache::vhost` becomes `Apache::Vhost`. */
export const capitalizeSegments = (name: string): string =>
  CAPITALIZED.test(name)
    ? name
    : name.toLowerCase().replace(/(?<=^|::)./g, (initial) => initial.toUpperCase());

const withoutLeadingColons = (name: string): string => (name.startsWith('::') ? name.slice(2) : name);

/** `Resource`, a resource type (`File`) or, with a title, a reference (`File['/etc/motd']`). */
export class ResourceType extends PuppetType {
  readonly kind = 'Resource';
  /** Capitalised, with no leading `::`. */
  readonly typeName: string | null;

  constructor(
    typeName: string | null = null,
    readonly title: string | null = null,
    /** See `asPassed`. */
    readonly isPassed = false,
  ) {
    super();
    this.typeName = typeName === null ? null : capitalizeSegments(withoutLeadingColons(typeName));
  }

  protected parts(): Value {
    return [this.typeName, this.title];
  }
}

/** `Class` or, with a name, a reference (`Class['apache::mod']`). */
export class ClassType extends PuppetType {
  readonly kind = 'Class';
  /** In lower case, with no leading `::`. */
  readonly className: string | null;

  constructor(
    className: string | null = null,
    readonly isPassed = false,
  ) {
    super();
    this.className = className === null ? null : withoutLeadingColons(className).toLowerCase();
  }

  protected parts(): Value {
    return this.className;
  }
}

/** A name that no loader knows. Nothing is an instance of it. */
export class TypeReference extends PuppetType {
  readonly kind = 'TypeReference';

  constructor(readonly text: string) {
    super();
  }

  protected parts(): Value {
    return this.text;
  }
}

/** `type Name = ...`. The definition is evaluated on first use, so it may mention the alias itself. */
export class AliasType extends PuppetType {
  readonly kind = 'Alias';

  constructor(
    readonly name: string,
    /** The function is let go of once it has run, as it may hold a whole compile. */
    private definition: Type | (() => Type),
  ) {
    super();
  }

  get aliased(): Type {
    return typeof this.definition === 'function' ? (this.definition = this.definition()) : this.definition;
  }

  protected parts(): Value {
    return this.name;
  }
}

export interface Attribute {
  readonly name: string;
  readonly type: Type;
  readonly final: boolean;
  readonly kind: 'constant' | 'derived' | 'given_or_derived' | 'reference' | null;
  /** The default, or the constant; `undefined` where the attribute must be given. */
  readonly value: Value | undefined;
}

export interface ObjectDefinition {
  readonly parent: ObjectType | null;
  /** Inherited ones first. */
  readonly attributes: readonly Attribute[];
  /** The attributes that `==` compares. */
  readonly equality: readonly string[];
  /** What may follow the name in brackets, as in `Error['kind']`. */
  readonly typeParameters: ReadonlyMap<string, Type>;
}

/** A record type. Like an alias it is defined on first use, so an attribute may be of the type itself. */
export class ObjectType extends PuppetType {
  readonly kind = 'Object';
  private resolved: ObjectDefinition | undefined;

  constructor(
    readonly name: string | null,
    private readonly define: () => ObjectDefinition,
    /** Values or types that attributes must match, as in `Error['kind']`. */
    readonly constraints: PuppetHash | null = null,
  ) {
    super();
  }

  get definition(): ObjectDefinition {
    return (this.resolved ??= this.define());
  }

  get equality(): readonly string[] {
    return this.definition.equality;
  }

  protected parts(): Value {
    if (this.name !== null) return [this.name, this.constraints];
    const { parent, attributes } = this.definition;
    return [parent, attributes.map(({ name, type, value }) => [name, type, value ?? null])];
  }
}

/** A named group of types; `types` is keyed by lower-case simple name. */
export class TypeSetType extends PuppetType {
  readonly kind = 'TypeSet';

  constructor(
    readonly name: string | null = null,
    readonly types: ReadonlyMap<string, Type> = new Map(),
  ) {
    super();
  }

  protected parts(): Value {
    return this.name;
  }
}
