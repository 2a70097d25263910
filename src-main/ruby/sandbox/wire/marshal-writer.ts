import { bytesOfString } from '../../../source';
import { isArray, PuppetHash, type Rich, type Value } from '../../../values';
import { SandboxFault } from '../errors';
import { RUBY_LIMITS } from '../limits';
import { FIXNUM_LIMIT, MARSHAL_VERSION, TAGGED_CLASS, Code } from './marshal-format';

/** What is written in place of a value that Ruby's format has no form for. */
export type Tagged = readonly [tag: string, ...fields: (Value | Uint8Array)[]];

export interface Tagger {
  rich(value: Rich): Tagged;
  /** Undefined for an ordinary hash. */
  hash(value: PuppetHash): Tagged | undefined;
}

/** Writes Ruby's Marshal format, which the interpreter reads in C with no pass of ours over the result. */
export function writeMarshal(items: readonly (Value | Uint8Array)[], tagger: Tagger, depth = 0): Uint8Array {
  const writer = new MarshalWriter(tagger);
  writer.array(items, depth);
  return writer.result();
}

const SHORT_TEXT = 100;

class MarshalWriter {
  private buffer = Buffer.allocUnsafe(512);
  private length = 0;
  private readonly symbols: string[] = [];

  /** Ruby numbers all that it reads, except for symbols, small integers, nil, true and false. */
  private objectCount = 0;
  /** An array or hash that stands in two places is one object in Ruby too. */
  private readonly numbers = new Map<object, number>();

  constructor(private readonly tagger: Tagger) {
    for (const part of MARSHAL_VERSION) this.byte(part);
  }

  result(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  array(items: readonly (Value | Uint8Array)[], depth: number): void {
    if (this.link(items)) return;
    this.byte(Code.array);
    this.long(items.length);
    for (const item of items) this.value(item, depth + 1);
  }

  private value(value: Value | Uint8Array, depth: number): void {
    if (depth > RUBY_LIMITS.valueDepth)
      throw new SandboxFault('limit', `A value for Ruby is nested more than ${RUBY_LIMITS.valueDepth} deep.`);
    if (typeof value === 'string') this.string(value);
    else if (value === null) this.byte(Code.nil);
    else if (typeof value === 'boolean') this.byte(value ? Code.true : Code.false);
    else if (typeof value === 'bigint') this.integer(value);
    else if (typeof value === 'number') this.float(value);
    else if (value instanceof Uint8Array) this.sized(Code.string, value);
    else if (isArray(value)) this.array(value, depth);
    else if (value instanceof PuppetHash) this.hash(value, depth);
    else this.tagged(this.tagger.rich(value), depth);
  }

  private hash(hash: PuppetHash, depth: number): void {
    const tagged = this.tagger.hash(hash);
    if (tagged) return this.tagged(tagged, depth);
    if (this.link(hash)) return;
    this.byte(Code.hash);
    this.long(hash.size);
    for (const [key, value] of hash) {
      this.value(key, depth + 1);
      this.value(value, depth + 1);
    }
  }

  /** Writes a link if the collection has been written before, and otherwise numbers it. */
  private link(collection: object): boolean {
    const number = this.numbers.get(collection);
    if (number === undefined) {
      this.numbers.set(collection, this.objectCount);
      this.objectCount++;
      return false;
    }
    this.byte(Code.objectLink);
    this.long(number);
    return true;
  }

  private tagged(tagged: Tagged, depth: number): void {
    const payload = writeMarshal(tagged, this.tagger, depth);
    this.objectCount++;
    this.byte(Code.userDefined);
    this.symbol(TAGGED_CLASS);
    this.long(payload.length);
    this.bytes(payload);
  }

  private string(text: string): void {
    this.objectCount++;
    this.byte(Code.withVariables);
    this.text(Code.string, text);
    this.long(1);
    this.symbol('E');
    this.byte(Code.true);
  }

  private integer(value: bigint): void {
    if (value >= -FIXNUM_LIMIT && value < FIXNUM_LIMIT) {
      this.byte(Code.fixnum);
      return this.long(Number(value));
    }
    const hex = (value < 0n ? -value : value).toString(16);
    const digits = Buffer.from(hex.padStart(Math.ceil(hex.length / 4) * 4, '0'), 'hex').reverse();
    this.objectCount++;
    this.byte(Code.bignum);
    this.byte(value < 0n ? Code.minus : Code.plus);
    this.long(digits.length / 2);
    this.bytes(digits);
  }

  private float(value: number): void {
    const special = Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
    this.objectCount++;
    this.text(Code.float, Object.is(value, -0) ? '-0' : Number.isFinite(value) ? String(value) : special);
  }

  private symbol(name: string): void {
    const index = this.symbols.indexOf(name);
    if (index < 0) {
      this.symbols.push(name);
      return this.text(Code.symbol, name);
    }
    this.byte(Code.symbolLink);
    this.long(index);
  }

  private text(code: number, text: string): void {
    this.byte(code);
    if (this.shortAscii(text)) return;
    const bytes = bytesOfString(text);
    this.long(bytes.length);
    this.bytes(bytes);
  }

  /** Nearly all texts are such, and to make a buffer for each took most of the time. Writes nothing if it is not. */
  private shortAscii(text: string): boolean {
    if (text.length > SHORT_TEXT) return false;
    const start = this.length;
    this.long(text.length);
    this.reserve(text.length);
    let bits = 0;
    for (let at = 0; at < text.length; at++) bits |= this.buffer[this.length++] = text.charCodeAt(at);
    if (bits > 0x7f) this.length = start;
    return bits <= 0x7f;
  }

  private sized(code: number, bytes: Uint8Array): void {
    this.objectCount++;
    this.byte(code);
    this.long(bytes.length);
    this.bytes(bytes);
  }

  /** Small numbers take one byte, offset by 5. For the rest we always use the four-byte form. */
  private long(value: number): void {
    if (value >= 0 && value < 123) return this.byte(value === 0 ? 0 : value + 5);
    this.byte(value < 0 ? -4 : 4);
    this.reserve(4);
    this.length = this.buffer.writeInt32LE(value, this.length);
  }

  private byte(value: number): void {
    this.reserve(1);
    this.buffer[this.length++] = value;
  }

  private bytes(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  private reserve(count: number): void {
    const needed = this.length + count;
    if (needed <= this.buffer.length) return;
    if (needed > RUBY_LIMITS.messageBytes)
      throw new SandboxFault('limit', 'A value is too large to pass to Ruby.');
    const larger = Buffer.allocUnsafe(Math.min(needed * 2, RUBY_LIMITS.messageBytes));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}
