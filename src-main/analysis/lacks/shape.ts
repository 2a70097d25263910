import type { Type, Value } from '../../values';

/** `digits` is a number in a string. */
export type Kind = 'hash' | 'array' | 'path' | 'number' | 'digits' | 'version' | 'boolean' | 'text';

/** What code expects of a value, gathered from the places that use it. The nearest use comes first in each list. */
export class Shape {
  readonly types: Type[] = [];
  readonly kinds: Kind[] = [];
  /** Values that a `case`, a selector or a list of valid ones has a place for. */
  readonly options: Value[] = [];
  /** Values that it is merely compared with. */
  readonly compared: Value[] = [];
  /** Regular expressions that it is matched against. */
  readonly patterns: string[] = [];
  /** Those of the variables, parameters and types that it goes into. */
  readonly names: string[] = [];
  /** The keys that are read from it. A number is an index. */
  readonly parts = new Map<string | number, Shape>();

  part(key: string | number): Shape {
    const shape = this.parts.get(key) ?? new Shape();
    this.parts.set(key, shape);
    return shape;
  }
}
