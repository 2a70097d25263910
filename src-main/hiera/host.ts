/** What Hiera needs from the compiler. */
import type { PlainCode } from '../../src-shared/codes';
import type { Span } from '../language';
import type { SourceTree } from '../source';
import type { Value } from '../values';
import type { BackendContext } from './backend-context';

/** What stays the same throughout one compile. */
export interface HieraHost {
  readonly tree: SourceTree;
  readonly environmentRoot: string;
  readonly globalConfig: string | undefined;
  /** Where absolute folders of the server lie in the tree. */
  readonly serverPaths: Readonly<Record<string, string>>;
  /** Private keys as PEM text. */
  readonly eyamlKeys: readonly string[];
  /** Puppet's `strict = error`. */
  readonly strict: boolean;
  /** Whether `lookup_options` may have `convert_to`. */
  readonly converts: boolean;
  /** What an unquoted date in YAML makes unreadable. */
  readonly dateSpoils: 'key' | 'file';
  moduleRoot(name: string): string | undefined;
  /** The absolute path under which a backend function can read a file of the tree. */
  onServer(path: string): string;
  /** Told of each secret in plain text, so that it can be kept out of reports. */
  decrypted(key: string, text: string): void;
}

/** The code that asks a question. */
export interface Caller {
  /** Undefined if unset. */
  variable(name: string): Value | undefined;
  /** In lower case: the nearest class around the caller, if there is one. */
  className(): string | undefined;
  /** Calls a backend function with `context` as its last argument. Undefined if there is no such function. */
  callBackend(name: string, args: readonly Value[], context: BackendContext | undefined): Value | undefined;
  /** Puppet's `new`. The type may be given as text. */
  convert(type: Value, args: readonly Value[]): Value;
  warn(code: PlainCode | 'unknown-variable', message: string, span?: Span): void;
  /** The user's stub for something that cannot be known offline, or else the placeholder. */
  unknown(question: OpenQuestion, placeholder: Value): Value;
}

export interface OpenQuestion {
  readonly kind: 'secret' | 'server-file' | 'module';
  readonly key: string;
  readonly message: string;
}
