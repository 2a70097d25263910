import type { SourceFile, Span } from '../../language';
import type { PuppetHash, Value } from '../../values';
import { HieraError } from '../error';

/** A parsed data file, in any format. */
export interface Document {
  readonly value: Value;
  /** Where `key` of `hash`, a hash of this document, is written. */
  keySpan(hash: PuppetHash, key: Value): Span | undefined;
  /** Keys written twice in one hash: the later one wins. */
  readonly repeatedKeys: readonly RepeatedKey[];
  /** The first line of a rest of the file that Puppet does not read. */
  readonly ignored?: Span;
  /** The values that a YAML alias stands for. */
  readonly aliased?: readonly Span[];
  readonly shared?: readonly SharedScalar[];
}

/** A value that is written once, and that YAML aliases put under several of the top-level keys. */
export interface SharedScalar {
  readonly value: Value;
  readonly keys: ReadonlySet<Value>;
}

export interface RepeatedKey {
  readonly key: string;
  readonly earlier: Span;
  readonly later: Span;
}

/** Collects where each key is written while a document is parsed. */
export class KeyPlaces {
  private readonly spans = new WeakMap<PuppetHash, Map<Value, Span>>();
  private readonly repeatedKeys: RepeatedKey[] = [];

  get(hash: PuppetHash, key: Value): Span | undefined {
    return this.spans.get(hash)?.get(key);
  }

  set(hash: PuppetHash, key: Value, span: Span | undefined): void {
    if (!span) return;
    const spans = this.spans.get(hash) ?? new Map<Value, Span>();
    this.spans.set(hash, spans.set(key, span));
  }

  repeated(key: RepeatedKey): void {
    this.repeatedKeys.push(key);
  }

  document(value: Value): Document {
    return { value, keySpan: (hash, key) => this.get(hash, key), repeatedKeys: this.repeatedKeys };
  }
}

export const MAX_NESTING = 500;

export function syntaxError(source: SourceFile, offset: number, problem: string): HieraError {
  const start = Math.min(offset, source.text.length);
  const span = { source, start, end: Math.min(start + 1, source.text.length) };
  const message = `Unable to parse ${source.path}, line ${source.lineAt(start)}: ${problem}`;
  return new HieraError('data-syntax', message, span);
}
