import { isArray, PuppetHash, type Value } from '../../../values';
import { malformed } from './marshal-reader';

/** Takes the parts of a message from Ruby one by one, checking the shape of each. */
export class Fields {
  private next = 0;

  constructor(private readonly items: readonly Value[]) {}

  static of(value: Value): Fields {
    return new Fields([value]).record();
  }

  value(): Value {
    const value = this.items[this.next++];
    if (value === undefined) throw malformed('a field is missing');
    return value;
  }

  rest(): readonly Value[] {
    return this.items.slice(this.next);
  }

  string(): string {
    const value = this.value();
    if (typeof value !== 'string') throw malformed('a string was expected');
    return value;
  }

  integer(): bigint {
    const value = this.value();
    if (typeof value !== 'bigint') throw malformed('an integer was expected');
    return value;
  }

  /** Ruby's idea of truth. */
  flag(): boolean {
    const value = this.value();
    return value !== null && value !== false;
  }

  array(): readonly Value[] {
    const value = this.value();
    if (!isArray(value)) throw malformed('an array was expected');
    return value;
  }

  hash(): PuppetHash {
    const value = this.value();
    if (!(value instanceof PuppetHash)) throw malformed('a hash was expected');
    return value;
  }

  record(): Fields {
    return new Fields(this.array());
  }

  records(): Fields[] {
    return this.array().map(Fields.of);
  }

  strings(): string[] {
    const items = this.array();
    const fields = new Fields(items);
    return items.map(() => fields.string());
  }

  /** Undefined where Ruby sent nil. */
  optional<Kind extends 'string' | 'integer' | 'array' | 'record' | 'strings'>(
    kind: Kind,
  ): ReturnType<Fields[Kind]> | undefined {
    if (this.items[this.next] !== null) return this[kind]() as ReturnType<Fields[Kind]>;
    this.next++;
    return undefined;
  }
}
