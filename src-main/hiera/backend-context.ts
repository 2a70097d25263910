import type { PuppetHash, Value } from '../values';
import type { DataFormat } from './data-file';

/** What a backend function throws to say that it has no value. It is no Error, so that nothing catches it on the way. */
export class NotFound {
  readonly reason = 'not_found';
}

/** What Hiera offers a backend function: Puppet's `Puppet::LookupContext`. */
export interface BackendContext {
  readonly moduleName: string | undefined;
  /** Kept for one location, for one compile. */
  readonly cache: PuppetHash;
  /** What the backend has made of each file, for as long. */
  readonly fileData: Map<string, Value>;
  /** Undefined unless the lookup is being explained. */
  readonly explain: ((text: string) => void) | undefined;
  interpolate(value: Value): Value;
  /** The work of `yaml_data` and its kin, for a backend that builds on them. */
  readHash(path: string, format: DataFormat): Value;
  /** The work of `eyaml_lookup_key`. */
  readSecret(key: string, path: string, options: PuppetHash): Value;
}
