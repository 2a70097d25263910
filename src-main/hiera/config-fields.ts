import type { Span } from '../language';
import { isArray, isHash, PuppetHash, puppetLiteral, type Value } from '../values';
import { HieraError } from './error';
import type { Document } from './formats/document';

const isText = (value: Value): value is string => typeof value === 'string' && value !== '';

/** One hash of a hiera.yaml, read with checks whose errors point at the line. */
export class Fields {
  constructor(
    private readonly document: Document,
    readonly hash: PuppetHash,
    private readonly parentSpan: Span | undefined,
  ) {}

  span(key: Value = this.hash.keys()[0] ?? null): Span | undefined {
    return this.document.keySpan(this.hash, key) ?? this.parentSpan;
  }

  fault(message: string, key?: Value): HieraError {
    return new HieraError('hiera-config', message, this.span(key));
  }

  allowOnly(keys: readonly string[]): void {
    const stray = this.hash.keys().find((key) => typeof key !== 'string' || !keys.includes(key));
    if (stray === undefined) return;
    throw this.fault(
      `hiera.yaml has an unrecognized key ${puppetLiteral(stray)}; expected one of ${keys.join(', ')}`,
      stray,
    );
  }

  /** Which of `keys` is there, if any. */
  oneOf<K extends string>(keys: readonly K[]): K | undefined {
    const [first, second] = keys.filter((key) => this.hash.has(key));
    if (second) throw this.fault(`Only one of '${first}' and '${second}' can be given for one level`, second);
    return first;
  }

  text(key: string): string | undefined {
    const value = this.hash.get(key);
    if (value === undefined || isText(value)) return value;
    throw this.fault(`'${key}' must be a string that is not empty`, key);
  }

  requiredText(key: string): string {
    const value = this.text(key);
    if (value === undefined) throw this.fault(`Each level of the hierarchy needs '${key}'`);
    return value;
  }

  texts(key: string, single: 'allowed' | 'refused' = 'refused'): readonly string[] | undefined {
    const value = this.hash.get(key);
    if (value === undefined || (value === null && single === 'allowed')) return undefined;
    if (single === 'allowed' && isText(value)) return [value];
    if (isArray(value) && value.every(isText)) return value;
    throw this.fault(`'${key}' must be a list of strings`, key);
  }

  section(key: string): Fields | undefined {
    const value = this.hash.get(key) ?? null;
    if (value === null) return undefined;
    if (!isHash(value)) throw this.fault(`'${key}' must be a hash`, key);
    return new Fields(this.document, value, this.span(key));
  }

  sections(key: string): Fields[] | undefined {
    const value = this.hash.get(key) ?? null;
    if (value === null) return undefined;
    if (!isArray(value) || !value.every(isHash)) throw this.fault(`'${key}' must be a list of hashes`, key);
    return value.map((item) => new Fields(this.document, item, this.span(key)));
  }

  /** Stands in for a section that was left out. */
  implied(fields: Record<string, Value>): Fields {
    return new Fields(this.document, PuppetHash.of(fields), this.parentSpan);
  }
}
