import type { Value } from '../../values';
import type { TypeCode } from './type-code';

/** A type implemented in Ruby on a real agent, as opposed to a `define`. */
export interface ResourceType {
  /** In lower case: `file`, `concat_fragment`. */
  readonly name: string;
  readonly doc: string;
  /** A core type always wins. A bundled one ships with the agent package and yields to a module's. */
  readonly origin: 'core' | 'bundled' | 'module';
  /** Its own parameters and properties, without the metaparameters. `name` is accepted even if absent here. */
  readonly attributes: ReadonlyMap<string, Attribute>;
  /** The namevars, in the order of their declaration. */
  readonly keyAttributes: readonly string[];
  /** Two resources with the same key attributes are the same thing, and so clash. */
  readonly isomorphic: boolean;
  /** The attributes that a title implies, or undefined if none of the type's title patterns matches it. */
  parseTitle(title: string): ReadonlyMap<string, Value> | undefined;
  /** For a module's type: its Ruby, which only an agent runs further. */
  readonly code?: TypeCode;
}

export interface Attribute {
  readonly name: string;
  readonly doc: string;
  /** The fixed words that it takes, for completion. Other values may be legal too. */
  readonly values?: readonly string[];
}
