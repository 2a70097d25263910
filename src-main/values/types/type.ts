import { identityOf } from '../hash';
import { RichValue } from '../rich-value';
import type { PuppetHash, PuppetRegexp, SemVerRange, Value } from '../value';

/** Every data type, told apart by `kind`. Types are plain data; the operations on them sit beside this file. */
export type Type =
  | SimpleType
  | BooleanType
  | NumberType
  | TimeType
  | StringType
  | EnumType
  | PatternType
  | RegexpType
  | SemVerType
  | UriType
  | CollectionType
  | ArrayType
  | HashType
  | TupleType
  | StructType
  | VariantType
  | WrapperType
  | CallableType
  | InitType
  | RuntimeType
  | ResourceType
  | ClassType
  | TypeReference
  | AliasType
  | ObjectType
  | TypeSetType;

export abstract class PuppetType extends RichValue {
  /** What tells this type from others of its kind. */
  protected abstract parts(): Value;

  identity(): string {
    return identityOf(this.parts());
  }
}

export const isType = (value: Value | undefined): value is Type => value instanceof PuppetType;

/** Bounds on a count of elements or characters; `max` may be `Infinity`. */
export interface Size {
  readonly min: number;
  readonly max: number;
}

const sizeParts = (size: Size | null): Value => size && [size.min, size.max];
const setParts = (members: readonly Value[]): Value => members.map(identityOf).sort();

/** The types that take no parameters. `Unit` is the element type of an empty collection. */
export class SimpleType extends PuppetType {
  constructor(
    readonly kind:
      | 'Any'
      | 'Undef'
      | 'Default'
      | 'Scalar'
      | 'ScalarData'
      | 'Binary'
      | 'SemVerRange'
      | 'CatalogEntry'
      | 'Unit',
  ) {
    super();
  }

  protected parts(): Value {
    return null;
  }
}

export class BooleanType extends PuppetType {
  readonly kind = 'Boolean';

  constructor(readonly value: boolean | null = null) {
    super();
  }

  protected parts(): Value {
    return this.value;
  }
}

/** An open end is an infinite `number`; JavaScript compares that with a `bigint` exactly. */
export class NumberType extends PuppetType {
  constructor(
    readonly kind: 'Numeric' | 'Integer' | 'Float',
    readonly from: bigint | number = -Infinity,
    readonly to: bigint | number = Infinity,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.from, this.to];
  }
}

/** Bounds are in nanoseconds, or infinite. */
export class TimeType extends PuppetType {
  constructor(
    readonly kind: 'Timestamp' | 'Timespan',
    readonly from: bigint | number = -Infinity,
    readonly to: bigint | number = Infinity,
  ) {
    super();
  }

  protected parts(): Value {
    return [this.from, this.to];
  }
}

/** `value` is set in the inferred type of one particular string. */
export class StringType extends PuppetType {
  readonly kind = 'String';

  constructor(
    readonly size: Size | null = null,
    readonly value: string | null = null,
  ) {
    super();
  }

  protected parts(): Value {
    return [sizeParts(this.size), this.value];
  }
}

export class EnumType extends PuppetType {
  readonly kind = 'Enum';
  /** Sorted and without repeats. */
  readonly values: readonly string[];

  constructor(
    values: readonly string[],
    readonly ignoresCase = false,
  ) {
    super();
    this.values = [...new Set(values)].sort();
  }

  protected parts(): Value {
    return [this.values, this.ignoresCase];
  }
}

export class PatternType extends PuppetType {
  readonly kind = 'Pattern';

  constructor(readonly patterns: readonly PuppetRegexp[]) {
    super();
  }

  protected parts(): Value {
    return setParts(this.patterns);
  }
}

export class RegexpType extends PuppetType {
  readonly kind = 'Regexp';

  constructor(readonly pattern: PuppetRegexp | null = null) {
    super();
  }

  protected parts(): Value {
    return this.pattern;
  }
}

export class SemVerType extends PuppetType {
  readonly kind = 'SemVer';

  constructor(readonly ranges: readonly SemVerRange[] = []) {
    super();
  }

  protected parts(): Value {
    return this.ranges;
  }
}

/** `constraints` maps the name of a part (`scheme`, `host`, ...) to a value, regexp or type. */
export class UriType extends PuppetType {
  readonly kind = 'URI';

  constructor(readonly constraints: PuppetHash | null = null) {
    super();
  }

  protected parts(): Value {
    return this.constraints;
  }
}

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

/** `apache::vhost` becomes `Apache::Vhost`. */
export function capitalizeSegments(name: string): string {
  return name.toLowerCase().replace(/(?<=^|::)./g, (initial) => initial.toUpperCase());
}

const withoutLeadingColons = (name: string): string => (name.startsWith('::') ? name.slice(2) : name);

/** `Resource`, a resource type (`File`) or, with a title, a reference (`File['/etc/motd']`). */
export class ResourceType extends PuppetType {
  readonly kind = 'Resource';
  /** Capitalised, with no leading `::`. */
  readonly typeName: string | null;

  constructor(
    typeName: string | null = null,
    readonly title: string | null = null,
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

  constructor(className: string | null = null) {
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
  private definition: Type | undefined;

  constructor(
    readonly name: string,
    private readonly define: () => Type,
  ) {
    super();
  }

  get aliased(): Type {
    return (this.definition ??= this.define());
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
